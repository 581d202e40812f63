#include <algorithm>
#include <filesystem>

#include "cli/reports.hpp"
#include "cli/subcommand.hpp"
#include "cli/subcommands.hpp"
#include "cli/trend.hpp"
#include "core/io/file.hpp"
#include "core/io/text.hpp"
#include "report/batch/forms.hpp"
#include "report/batch/merge.hpp"

namespace redoubt::cli {
namespace {

namespace fs = std::filesystem;

constexpr Option kResults{
    "RESULT", "",
    "A saved result, the shards of a batch or the points of a trend; a folder stands for its .json files",
    Option::Count::at_least_one};
constexpr Option kPartial{"--partial", "",
                          "Report on a batch although shards are missing or were interrupted"};
constexpr Option kTrend{"--trend", "",
                        "Plot measurements by their dates, and show where a figure stepped or drifted"};

/// Whether an earlier `report` wrote it. An output among the shards is passed over only then.
bool holds_merged_result(const std::string& path) {
    const Result<report::StoredResult> result = read_result(path);
    return result && result->root()["command"].raw() == "report";
}

/// CI services unpack the files of each job into a folder of its own, so the search goes all the way down.
Result<std::vector<std::string>> results_in(const std::string& folder, const Invocation& call) {
    const std::vector<std::string> outputs = call.outputs(".json");
    std::vector<std::string> paths;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error); !error && entry != fs::end(entry);
         entry.increment(error)) {
        const std::string path = entry->path();
        const auto is_it = [&](const std::string& output) { return is_same_file(path, output); };
        std::error_code ignored;
        if (extension_of(path) != ".json" || entry->is_directory(ignored)) continue;
        if (std::ranges::none_of(outputs, is_it) || !holds_merged_result(path)) paths.push_back(path);
    }
    if (error)
        return Diagnostic{"cannot-read", "cannot search this folder: " + to_lower(error.message()), {folder}};
    if (paths.empty()) return Diagnostic{"no-results", "there are no .json files in this folder", {folder}};
    std::ranges::sort(paths);
    return paths;
}

Result<std::vector<std::string>> find_results(Invocation& call) {
    std::vector<std::string> paths;
    for (const std::string& path : call.arguments().all(kResults)) call.files().note_input(path);
    for (const std::string& path : call.arguments().all(kResults)) {
        std::error_code ignored;
        std::vector<std::string> found{path};
        if (fs::is_directory(path, ignored)) {
            REDOUBT_TRY_ASSIGN(found, results_in(path, call));
        }
        for (const std::string& each : found) call.files().note_input(paths.emplace_back(each));
    }
    return paths;
}

Result<std::vector<report::StoredResult>> read_results(std::span<const std::string> paths) {
    std::vector<report::StoredResult> results;
    for (const std::string& path : paths) {
        REDOUBT_TRY_ASSIGN(report::StoredResult result, read_result(path));
        results.push_back(std::move(result));
    }
    return results;
}

Result<report::Batch> merge(const Arguments& arguments, std::span<const report::StoredResult> results) {
    if (is_measurement(results.front()))
        return Diagnostic{
            "not-a-shard", "measurements cannot be merged; --trend plots them", {results.front().name()}};
    if (arguments.has(kPartial)) return report::merge_some_shards(results);
    Result<report::Batch> batch = report::merge_shards(results);
    if (batch || (batch.error().code != "missing-shard" && batch.error().code != "interrupted-shard"))
        return batch;
    Diagnostic error = batch.error();
    error.message += "; --partial reports on what there is";
    return error;
}

ExitCode exit_code_if(bool is_ok) { return is_ok ? ExitCode::ok : ExitCode::check_failed; }

Result<> check_options(const Arguments& arguments) {
    const bool is_trend = arguments.has(kTrend);
    for (const Option& option : {kThreshold, kTimeThreshold}) {
        if (arguments.has(option) && !is_trend)
            return usage_error(std::string(option.name()) + " goes with --trend");
    }
    for (const Option& option : {kPartial, kTrace, kFolded, kActionBenchmark}) {
        if (arguments.has(option) && is_trend)
            return usage_error(std::string(option.name()) + " cannot go with --trend");
    }
    return {};
}

Result<report::Forms> reopen_report(const report::StoredResult& stored) {
    return stored.json().find("trend") ? cli::reopen_trend(stored) : report::reopen_batch(stored);
}

Result<ExitCode> show_one(Invocation& call, const report::StoredResult& stored) {
    REDOUBT_TRY(report::check_result(stored));
    REDOUBT_TRY_ASSIGN(const report::ResultHeader header, stored.read<report::ResultHeader>());
    const std::vector<Subcommand> subcommands = all_subcommands();
    const auto writer = std::ranges::find(subcommands, header.command, &Subcommand::name);
    if (writer == subcommands.end())
        return Diagnostic{"bad-result",
                          fmt::format("there is no text for a result of {}", quote(header.command))};
    REDOUBT_TRY_ASSIGN(const report::Forms forms, writer->reopen(stored));
    REDOUBT_TRY(check_exports(call.arguments(), forms));
    REDOUBT_TRY(call.reserve_outputs());
    return call.repeat(header, forms, stored.text());
}

Result<ExitCode> show_results(Invocation& call) {
    REDOUBT_TRY(check_options(call.arguments()));
    REDOUBT_TRY_ASSIGN(const std::vector<std::string> paths, find_results(call));
    if (call.arguments().has(kTrend)) return show_trend(call, paths);
    REDOUBT_TRY_ASSIGN(std::vector<report::StoredResult> results, read_results(paths));
    const report::Node first = results.front().root();
    if (results.size() == 1 && !is_batch(first)) {
        if (call.arguments().has(kPartial)) return usage_error("--partial goes with the shards of a batch");
        return show_one(call, results.front());
    }
    REDOUBT_TRY(check_exports(call.arguments(), {}));
    REDOUBT_TRY_ASSIGN(const report::Batch batch, merge(call.arguments(), results));
    REDOUBT_TRY(report::check_something_fits(batch));
    REDOUBT_TRY(call.reserve_outputs());
    call.credit_build(std::string(first["build"].raw()));
    results.clear();
    return call.answer(exit_code_if(report::is_ok(batch)),
                       [&](json::Writer& out) { report::write_batch(out, batch); });
}

}  // namespace

Subcommand report_command() {
    return {"report",
            "Show a saved result, merge the shards of a batch, or plot a trend",
            "redoubt report shards/ --junit out/junit.xml -o out/report.html",
            {{"Options", {kResults, kJunit, kTrace, kFolded, kActionBenchmark, kPartial}},
             {"Trend", {kTrend, kThreshold, kTimeThreshold}}},
            show_results,
            reopen_report,
            {".html", ".md"}};
}

}  // namespace redoubt::cli
