#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/invocation.hpp"
#include "cli/shrink/shrinker.hpp"

namespace redoubt::cli {

/// The failures of one cause.
struct FuzzFinding {
    std::int64_t first_run;
    Symptom symptom;
    std::int64_t count = 0;
    std::optional<Failing> shrunk{};
    std::string file{};  ///< Empty until it is saved.
    bool is_new = true;  ///< False if an earlier campaign's file still shows it.
};

/// Saves the game of a finding in `folder` as it is, unless a file there already fails in the same way.
Result<> save_finding(Invocation& call, Pool& pool, const std::string& folder, Repro game,
                      FuzzFinding& finding);

/// Shrinks the game of a saved finding, and puts the result in the place of the file that was saved for it.
Result<> shrink_finding(Pool& pool, Repro game, FuzzFinding& finding);

}  // namespace redoubt::cli
