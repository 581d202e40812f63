#include "cli/reports.hpp"

#include <cstdio>
#include <filesystem>
#include <fstream>

#include <unistd.h>

#include "cli/junit_files.hpp"
#include "core/io/environment.hpp"
#include "core/io/file.hpp"
#include "core/io/text.hpp"
#include "report/escape.hpp"
#include "sim/interface/wording.hpp"
#include "sim/tools/logs.hpp"

namespace redoubt::cli {
namespace {

namespace fs = std::filesystem;

report::TestSuite as_one_test(const ResultHeader& header, const report::Forms& forms) {
    const std::string file = printable(forms.file);
    report::TestCase test{.name = file.empty() ? header.command : file, .file = file};
    if (!header.ok) {
        test.verdict = report::TestCase::Verdict::failure;
        if (!forms.verdict.passed()) test.type = to_string(forms.verdict.status);
        if (forms.verdict.failure) test.message = printable(forms.verdict.failure->message);
        test.details = report::to_text(header, forms);
    }
    return {"redoubt." + header.command, header.build, 0, {test}};
}

std::string junit_of(ToolContext& context, const std::string& path, const ResultHeader& header,
                     const report::Forms& forms) {
    report::TestSuite suite = forms.tests ? forms.tests(header) : as_one_test(header, forms);
    if (suite.owns_pictures) save_test_pictures(context, path, suite);
    suite.notes = report::game_notes(header);
    return report::to_junit(suite);
}

void append_step_summary(const std::string& path, const ResultHeader& header, const report::Forms& forms) {
    // GitHub drops the whole of a summary that is too large, so what is there already counts.
    std::error_code absent;
    const std::uintmax_t size = fs::file_size(path, absent);
    const std::string_view gap = absent || size == 0 ? "" : "\n\n";
    const std::uintmax_t taken = (absent ? 0 : size) + gap.size() + 1;
    const std::string markdown = forms.markdown(
        header, report::kMostMarkdownBytes - std::min<std::uintmax_t>(taken, report::kMostMarkdownBytes));
    if (markdown.empty())
        kCliLog(log::Level::warning, "the step summary in $GITHUB_STEP_SUMMARY is full");
    else if (!(std::ofstream(path, std::ios::binary | std::ios::app) << gap << markdown << std::flush))
        kCliLog(log::Level::warning, "cannot add to the step summary in $GITHUB_STEP_SUMMARY");
}

}  // namespace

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

Result<> check_exports(const Arguments& arguments, const report::Forms& forms) {
    for (const Option& option : {kTrace, kFolded}) {
        if (arguments.has(option) && !forms.chrome_trace)
            return about_flag(option.name(),
                              usage_error("only a result of 'profile' can be written in this form"));
    }
    if (arguments.has(kActionBenchmark) && !forms.action_benchmark)
        return about_flag(kActionBenchmark.name(),
                          usage_error("only a result of 'bench', 'profile' or 'memory' has figures"));
    return {};
}

Result<std::string> render_report(ToolContext& context, const Report& report, const ResultHeader& header,
                                  const report::Forms& forms, std::string_view json) {
    const FileKind kind = report.kind;
    if (kind == FileKind::junit) return junit_of(context, report.path, header, forms);
    if (kind == FileKind::markdown)
        return forms.markdown ? forms.markdown(header, report::kMostMarkdownBytes)
                              : report::markdown_block(report::to_text(header, forms));
    if (kind == FileKind::page && forms.page) return report::to_html(forms.page(header), json);
    if (kind == FileKind::trace && forms.chrome_trace) return forms.chrome_trace();
    if (kind == FileKind::folded_stacks && forms.folded_stacks) return forms.folded_stacks();
    if (kind == FileKind::benchmark_figures && forms.action_benchmark) return forms.action_benchmark();
    return Diagnostic{
        "no-page",
        fmt::format(
            "a result of {} has no HTML page; batch, profile, memory, bench, balance and a trend have one",
            quote(header.command))};
}

Result<> print_text(const ResultHeader& header, const report::Forms& forms) {
    const bool is_coloured =
        isatty(STDOUT_FILENO) != 0 && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
    return print(report::to_text(header, forms, is_coloured ? report::Colours::on : report::Colours::off));
}

bool is_under_github() {
    return !environment("GITHUB_STEP_SUMMARY").empty() || environment("GITHUB_ACTIONS") == "true";
}

void tell_github(const Arguments& arguments, const ResultHeader& header, const report::Forms& forms) {
    if (const std::string path = environment("GITHUB_STEP_SUMMARY"); !path.empty() && forms.markdown)
        append_step_summary(path, header, forms);
    if (!forms.github_annotations || environment("GITHUB_ACTIONS") != "true") return;
    const std::string lines = forms.github_annotations();
    std::FILE* const stream = arguments.has(kJson) ? stderr : stdout;
    std::fwrite(lines.data(), 1, lines.size(), stream);
    std::fflush(stream);
}

}  // namespace redoubt::cli
