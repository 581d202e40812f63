#pragma once

#include <span>
#include <string>

#include "cli/invocation.hpp"
#include "cli/measure_options.hpp"

// What `redoubt report` does with measurements.
namespace redoubt::cli {

/// Whether `bench`, `profile` or `memory` wrote it.
bool is_measurement(const StoredResult& stored);

/// Answers with the trend of the measurements in these files.
Result<ExitCode> show_trend(Invocation& call, std::span<const std::string> paths);

/// Reads a saved trend back.
Result<report::Forms> reopen_trend(const StoredResult& stored);

}  // namespace redoubt::cli
