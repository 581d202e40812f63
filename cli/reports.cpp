#include "cli/reports.hpp"

#include <cstdio>
#include <filesystem>
#include <fstream>

#include <unistd.h>

#include "cli/batch/junit_files.hpp"
#include "cli/logs.hpp"
#include "core/io/environment.hpp"
#include "core/io/file.hpp"
#include "report/balance_text.hpp"
#include "report/batch/github.hpp"
#include "report/batch/markdown.hpp"
#include "report/error.hpp"
#include "report/escape.hpp"
#include "report/gate/action_benchmark.hpp"
#include "report/gate/figures.hpp"
#include "report/gate/writers.hpp"
#include "report/html.hpp"
#include "report/markdown.hpp"
#include "report/profile/exports.hpp"
#include "report/text.hpp"
#include "report/trend/writers.hpp"

namespace redoubt::cli {
namespace {

namespace fs = std::filesystem;

/// Whether it has Markdown of its own, which is worth a place in the summary of a CI step.
bool has_summary(report::Node result) {
    return is_error(result) || is_batch(result) || is_measurement(result) || result["trend"];
}

std::string summary_of(report::Node result, std::size_t most_bytes) {
    if (is_error(result)) return report::markdown_within(most_bytes, report::error_markdown(result), {});
    if (is_batch(result)) return report::batch_markdown(result, most_bytes);
    if (result["trend"]) return report::trend_markdown(result, most_bytes);
    return report::measurement_markdown(result, *report::to_text(result), most_bytes);
}

Result<> write_markdown(Invocation& call, const std::string& path, report::Node result) {
    if (has_summary(result)) return call.files().write(path, summary_of(result, report::kMostMarkdownBytes));
    REDOUBT_TRY_ASSIGN(const std::string text, report::to_text(result));
    return call.files().write(path, report::markdown_block(text));
}

/// Any result but a batch, a measurement or a balance report is one test.
Result<report::TestSuite> tests_of(Invocation& call, const std::string& path, report::Node result) {
    if (is_batch(result)) return batch_tests_with_pictures(call, path, result);
    if (is_measurement(result)) return report::measurement_tests(result);
    const std::string command = result["command"].text();
    if (command == "balance") return report::balance_tests(result);
    report::TestCase test{.name = result["file"] ? result["file"].text() : command,
                          .file = result["file"].text()};
    if (!result["ok"]) {
        test.verdict = report::TestCase::Verdict::failure;
        test.type = result["status"].text();
        test.message = result["failure"]["message"].text();
        REDOUBT_TRY_ASSIGN(test.details, report::to_text(result));
    }
    return report::TestSuite{"redoubt." + command, result["build"].text(), 0, {test}};
}

Result<> write_junit(Invocation& call, const std::string& path, report::Node result) {
    REDOUBT_TRY_ASSIGN(report::TestSuite suite, tests_of(call, path, result));
    suite.notes = report::game_notes(result);
    return call.files().write(path, report::to_junit(suite));
}

void append_step_summary(const std::string& path, report::Node result) {
    // GitHub drops the whole of a summary that is too large, so what is there already counts.
    std::error_code absent;
    const std::uintmax_t size = fs::file_size(path, absent);
    const std::string_view gap = absent || size == 0 ? "" : "\n\n";
    const std::uintmax_t taken = (absent ? 0 : size) + gap.size() + 1;
    const std::string markdown = summary_of(
        result, report::kMostMarkdownBytes - std::min<std::uintmax_t>(taken, report::kMostMarkdownBytes));
    if (markdown.empty())
        kCliLog(log::Level::warning, "the step summary in $GITHUB_STEP_SUMMARY is full");
    else if (!(std::ofstream(path, std::ios::binary | std::ios::app) << gap << markdown << std::flush))
        kCliLog(log::Level::warning, "cannot add to the step summary in $GITHUB_STEP_SUMMARY");
}

}  // namespace

Result<report::Parsed> read_result(const std::string& path) {
    REDOUBT_TRY_ASSIGN(std::string text, read_file(path, kMostResultBytes));
    return report::Parsed::of(path, std::move(text));
}

std::vector<Report> reports_of(const Invocation& call) {
    if (!call.has_reports()) return {};
    std::vector<Report> reports;
    const auto add = [&](std::span<const std::string> paths, FileKind kind) {
        for (const std::string& path : paths) reports.push_back({path, kind});
    };
    add(call.outputs(".html"), FileKind::page);
    add(call.outputs(".md"), FileKind::markdown);
    add(call.arguments().all(kJunit), FileKind::junit);
    add(call.arguments().all(kTrace), FileKind::trace);
    add(call.arguments().all(kFolded), FileKind::folded_stacks);
    add(call.arguments().all(kActionBenchmark), FileKind::benchmark_figures);
    return reports;
}

Result<> check_exports(const Arguments& arguments, report::Node result) {
    for (const Option& option : {kTrace, kFolded}) {
        if (arguments.has(option) && result["command"].raw() != "profile")
            return Arguments::about(option,
                                    usage_error("only a result of 'profile' can be written in this form"));
    }
    if (arguments.has(kActionBenchmark) && !is_measurement(result))
        return Arguments::about(kActionBenchmark,
                                usage_error("only a result of 'bench', 'profile' or 'memory' has figures"));
    return {};
}

Result<> write_report(Invocation& call, const Report& report, const report::Parsed& result) {
    const auto& [path, kind] = report;
    if (kind == FileKind::markdown) return write_markdown(call, path, result.root());
    if (kind == FileKind::junit) return write_junit(call, path, result.root());
    if (kind == FileKind::trace) return call.files().write(path, report::to_chrome_trace(result.root()));
    if (kind == FileKind::folded_stacks) return call.files().write(path, report::to_folded(result.root()));
    if (kind == FileKind::benchmark_figures)
        return call.files().write(path, report::to_action_benchmark(result.root()));
    REDOUBT_TRY_ASSIGN(const std::string page, report::to_html(result));
    return call.files().write(path, page);
}

std::optional<std::string> failing_report(FileKind kind, const report::Parsed& result) {
    if (kind == FileKind::page) return *report::to_html(result);
    if (kind == FileKind::markdown) return report::error_markdown(result.root());
    if (kind == FileKind::junit) return report::to_junit(report::error_tests(result.root()));
    return std::nullopt;
}

Result<> print_text(report::Node result) {
    const bool is_coloured =
        isatty(STDOUT_FILENO) != 0 && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
    REDOUBT_TRY_ASSIGN(const std::string text,
                       report::to_text(result, is_coloured ? report::Colours::on : report::Colours::off));
    return print(text);
}

bool is_under_github() {
    return !environment("GITHUB_STEP_SUMMARY").empty() || environment("GITHUB_ACTIONS") == "true";
}

void tell_github(const Invocation& call, report::Node result) {
    if (!has_summary(result)) return;
    if (const std::string path = environment("GITHUB_STEP_SUMMARY"); !path.empty())
        append_step_summary(path, result);
    if (is_error(result) || !is_batch(result) || environment("GITHUB_ACTIONS") != "true") return;
    const std::string lines = report::github_annotations(result);
    std::FILE* const stream = call.arguments().has(kJson) ? stderr : stdout;
    std::fwrite(lines.data(), 1, lines.size(), stream);
    std::fflush(stream);
}

}  // namespace redoubt::cli
