#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/invocation.hpp"
#include "report/result.hpp"

namespace redoubt::cli {

inline constexpr Option kTrace{"--trace", "FILE", "Write a profile as Chrome trace JSON"};
inline constexpr Option kFolded{"--folded", "FILE", "Write a profile as folded stacks"};

inline constexpr Option kActionBenchmark{"--action-benchmark", "FILE",
                                         "Write the figures for github-action-benchmark"};

inline constexpr std::size_t kMostResultBytes = std::size_t{1} << 30;

/// Reads a file that should hold a result. `report::check_result` says whether it does.
Result<report::Parsed> read_result(const std::string& path);

/// The reports that -o, --junit and the exports ask for.
std::vector<Report> reports_of(const Invocation& call);

/// An error if --trace, --folded or --action-benchmark asks for what this result cannot give.
Result<> check_exports(const Arguments& arguments, report::Node result);

Result<> write_report(Invocation& call, const Report& report, const report::Parsed& result);

/// The text of a report on a command that could not run. An export has no way to say so, and gets none.
std::optional<std::string> failing_report(FileKind kind, const report::Parsed& result);

/// Prints a result as text, in colour if standard output is a terminal that wants it.
Result<> print_text(report::Node result);

/// Whether `tell_github` has anywhere to report to.
bool is_under_github();

/// Under GitHub Actions, adds a batch, a measurement, a trend or an error to the step's summary, and
/// annotates a batch's failures. That is a courtesy, so a failure is only a warning.
void tell_github(const Invocation& call, report::Node result);

}  // namespace redoubt::cli
