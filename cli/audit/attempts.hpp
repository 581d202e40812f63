#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "cli/arguments.hpp"
#include "cli/audit/ways.hpp"
#include "core/io/json_writer.hpp"
#include "core/process/pool.hpp"
#include "sim/analysis/audit.hpp"
#include "sim/legacy/run_spec.hpp"

namespace redoubt::cli {

/// How one way came out.
struct Attempt {
    std::string_view name;
    std::string detail{};
    std::optional<Departure> finding = Departure{Status::skipped, std::nullopt, "it was not reached"};
    std::optional<JobEnd> death{};
    std::optional<State> expected{};  ///< The first play's state at the finding's tick.

    Status status() const { return finding ? finding->status : Status::passed; }
    bool has_failed() const { return finding && finding->status != Status::skipped; }

    /// Returns whether the job lived to answer.
    bool survived(const JobEnd& end);
};

/// Plays the ordinary way, and fills in the course that the others are held to. Even this play is a worker's,
/// so that the ways all start from a process that has played nothing.
Result<Attempt> play_first(Pool& pool, const RunSpec& spec, bool judges_expectations, Course& course);

/// Each way fills in the attempt with its own index.
Result<> try_ways(Pool& pool, const Arguments& arguments, const Course& course, std::span<const Way> ways,
                  std::span<Attempt> attempts);

/// Plays the ordinary way again up to a finding, for the other half of its fields.
Result<> fetch_expected(Pool& pool, const RunSpec& spec, const Course& course, Attempt& attempt);

/// Writes the members of one of a result's `ways`.
void write_attempt(json::Writer& out, const Game& game, const Attempt& attempt);

}  // namespace redoubt::cli
