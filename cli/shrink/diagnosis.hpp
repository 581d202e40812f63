#pragma once

#include <string>

#include "cli/arguments.hpp"
#include "cli/shrink/trials.hpp"
#include "sim/legacy/run_spec.hpp"

namespace redoubt::cli {

// Finding out how a replay fails, before it is shrunk.

inline constexpr Option kTest{
    "--test", "COMMAND",
    "Shrink while this shell command, given a replay at {} or at its end, exits as it does now"};
inline constexpr Option kInvariantsFirst{
    "--invariants", "", "Shrink a broken invariant even if a later failure would be found without"};

/// The trial that a play fails, and how.
struct Diagnosis {
    Trial trial;
    Symptom symptom;
};

Diagnostic nothing_to_shrink(const std::string& path, std::string message);

/// The play that the search starts from. The spec must have a recording.
Repro repro_of(const RunSpec& spec);

/// Tries it as the command line asks. Files for other programs go into `folder`.
Result<Diagnosis> find_failure(Pool& pool, const Arguments& arguments, const Repro& repro,
                               const std::string& folder);

/// What to tell the user of a replay in which no failure was found.
Diagnostic explain_passing(Pool& pool, const std::string& path, const RunSpec& spec);

}  // namespace redoubt::cli
