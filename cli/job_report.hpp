#pragma once

#include "cli/arguments.hpp"
#include "core/io/json_writer.hpp"
#include "core/process/pool.hpp"
#include "sim/tools/verdict.hpp"

namespace redoubt::cli {

/// Writes the `status` and `failure` of a job that did not return.
void write_death(json::Writer& out, const JobEnd& end);

/// The command that plays a replay again.
/// What ended its worker from outside needs a batch, with the same limits.
std::vector<std::string> rerun_words(const std::string& path, Status status, bool has_stack,
                                     const Arguments& arguments);

}  // namespace redoubt::cli
