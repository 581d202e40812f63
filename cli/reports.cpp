#include "cli/reports.hpp"

#include <cstdio>
#include <filesystem>
#include <fstream>

#include <unistd.h>

#include "cli/logs.hpp"
#include "core/io/environment.hpp"
#include "core/io/file.hpp"
#include "core/io/pending_file.hpp"
#include "report/balance_text.hpp"
#include "report/batch/github.hpp"
#include "report/batch/junit.hpp"
#include "report/batch/markdown.hpp"
#include "report/escape.hpp"
#include "report/gate/action_benchmark.hpp"
#include "report/gate/figures.hpp"
#include "report/gate/writers.hpp"
#include "report/html.hpp"
#include "report/profile/exports.hpp"
#include "report/text.hpp"
#include "report/trend/writers.hpp"

namespace redoubt::cli {
namespace {

namespace fs = std::filesystem;

Result<> write_page(Invocation& call, const std::string& path, const report::Parsed& result) {
    REDOUBT_TRY_ASSIGN(const std::string page, report::to_html(result));
    return call.write_output(path, page);
}

/// Whether it has Markdown of its own, which is worth a place in the summary of a CI step.
bool has_summary(report::Node result) {
    return is_batch(result) || is_measurement(result) || result["trend"];
}

std::string summary_of(report::Node result, std::size_t most_bytes) {
    if (is_batch(result)) return report::batch_markdown(result, most_bytes);
    if (result["trend"]) return report::trend_markdown(result, most_bytes);
    return report::measurement_markdown(result, *report::to_text(result), most_bytes);
}

Result<> write_markdown(Invocation& call, const std::string& path, report::Node result) {
    if (has_summary(result)) return call.write_output(path, summary_of(result, report::kMostMarkdownBytes));
    REDOUBT_TRY_ASSIGN(const std::string text, report::to_text(result));
    return call.write_output(path, report::markdown_block(text));
}

/// GitLab and Jenkins look for an attachment from the root of the checkout, wherever the job has gone since.
std::string attachment_path(const fs::path& picture) {
    for (const char* variable : {"CI_PROJECT_DIR", "WORKSPACE"}) {
        const std::string root = environment(variable);
        if (root.empty()) continue;
        std::error_code error;
        const fs::path within = fs::relative(fs::absolute(picture, error), root, error);
        if (!within.empty() && *within.begin() != "..") return within;
    }
    return picture.lexically_normal();
}

/// Removes the pictures of an earlier run. Those of this one cannot be claimed again, and nor can an input.
void remove_stale_pictures(Invocation& call, const fs::path& folder) {
    std::error_code error;
    std::vector<fs::path> stale;
    for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
         entry.increment(error)) {
        if (report::is_picture_name(entry->path().filename().string()) && call.claim_output(entry->path()))
            stale.push_back(entry->path());
    }
    for (const fs::path& path : stale) fs::remove(path, error);

    // This fails, as it should, unless the folder is empty.
    if (!stale.empty()) rmdir(folder.c_str());
}

Result<> write_batch_junit(Invocation& call, const std::string& path, report::Node batch) {
    const bool has_folder = !is_stream(path);
    const fs::path folder = fs::path(path).replace_extension().concat("-pictures");
    Result<> saved;
    const report::TestSuite suite =
        report::batch_tests(batch, [&](const std::string& name, std::string_view png) {
            if (has_folder && saved) saved = call.write_output(folder / name, png);
            return has_folder && saved ? attachment_path(folder / name) : "";
        });
    REDOUBT_TRY(call.write_output(path, report::to_junit(suite)));
    if (has_folder) remove_stale_pictures(call, folder);
    return saved;
}

/// Any other result is one test.
Result<> write_junit(Invocation& call, const std::string& path, report::Node result) {
    if (is_batch(result)) return write_batch_junit(call, path, result);
    if (is_measurement(result))
        return call.write_output(path, report::to_junit(report::measurement_tests(result)));
    const std::string command = result["command"].text();
    if (command == "balance") return call.write_output(path, report::to_junit(report::balance_tests(result)));
    report::TestCase test{.name = result["file"] ? result["file"].text() : command,
                          .file = result["file"].text()};
    if (!result["ok"]) {
        test.verdict = report::TestCase::Verdict::failure;
        test.type = result["status"].text();
        test.message = result["failure"]["message"].text();
        REDOUBT_TRY_ASSIGN(test.details, report::to_text(result));
    }
    return call.write_output(path,
                             report::to_junit({"redoubt." + command, result["build"].text(), 0, {test}}));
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

std::vector<std::string> report_paths(const Invocation& call) {
    std::vector<std::string> paths = call.outputs(".html");
    for (const std::string& path : call.outputs(".md")) paths.push_back(path);
    for (const Option& option : {kJunit, kTrace, kFolded, kActionBenchmark}) {
        for (const std::string& path : call.arguments().all(option)) paths.push_back(path);
    }
    return paths;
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

std::vector<Diagnostic> write_reports(Invocation& call, const report::Parsed& result) {
    std::vector<Diagnostic> errors;
    const auto note = [&](const Result<>& written) {
        if (!written) errors.push_back(written.error());
    };
    for (const std::string& path : call.outputs(".html")) note(write_page(call, path, result));
    for (const std::string& path : call.outputs(".md")) note(write_markdown(call, path, result.root()));
    for (const std::string& path : call.arguments().all(kJunit)) note(write_junit(call, path, result.root()));
    for (const std::string& path : call.arguments().all(kTrace))
        note(call.write_output(path, report::to_chrome_trace(result.root())));
    for (const std::string& path : call.arguments().all(kFolded))
        note(call.write_output(path, report::to_folded(result.root())));
    for (const std::string& path : call.arguments().all(kActionBenchmark))
        note(call.write_output(path, report::to_action_benchmark(result.root())));
    return errors;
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
    if (!is_batch(result) || environment("GITHUB_ACTIONS") != "true") return;
    const std::string lines = report::github_annotations(result);
    std::FILE* const stream = call.arguments().has(kJson) ? stderr : stdout;
    std::fwrite(lines.data(), 1, lines.size(), stream);
    std::fflush(stream);
}

}  // namespace redoubt::cli
