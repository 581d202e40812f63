#pragma once

#include <string>
#include <vector>

#include "cli/invocation.hpp"
#include "sim/tools/stored_result.hpp"

namespace redoubt::cli {

inline constexpr Option kTrace{"--trace", "FILE", "Export a profile as Chrome trace JSON"};
inline constexpr Option kFolded{"--folded", "FILE", "Export a profile as folded stacks"};

inline constexpr Option kActionBenchmark{"--action-benchmark", "FILE",
                                         "Export the measurements for github-action-benchmark"};

/// The reports that -o, --junit and the exports ask for.
std::vector<Report> reports_of(const Invocation& call);

/// An error if --trace, --folded or --action-benchmark asks for a form that a result lacks.
Result<> check_exports(const Arguments& arguments, const report::Forms& forms);

/// The text of one report on a result, whose JSON is given too. The pictures of JUnit are written here.
Result<std::string> render_report(ToolContext& context, const Report& report, const ResultHeader& header,
                                  const report::Forms& forms, std::string_view json);

/// Whether `tell_github` has anywhere to report to.
bool is_under_github();

/// Under GitHub Actions, adds a result's Markdown to the step's summary, and prints its annotations. That is
/// a courtesy, so a failure is only a warning.
void tell_github(const Arguments& arguments, const ResultHeader& header, const report::Forms& forms);

}  // namespace redoubt::cli
