#include <algorithm>

#include <fmt/format.h>

#include "cli/measure_options.hpp"
#include "cli/reports.hpp"
#include "cli/subcommand.hpp"
#include "core/io/text.hpp"
#include "report/batch/forms.hpp"
#include "report/measure/forms.hpp"
#include "sim/tools/batch/merge.hpp"
#include "sim/tools/trend/trend.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kResults{
    "RESULT", "", "Saved results, or folders of .json files: one result, the shards of a batch, or a history",
    Option::Count::at_least_one};
constexpr Option kPartial{"--partial", "",
                          "Report on a batch although shards are missing or were interrupted"};
constexpr Option kTrend{"--trend", "", "Plot measurements by date, and show what got worse or better"};

Result<ExitCode> show_one(Invocation& call, const StoredResult& stored) {
    REDOUBT_TRY(check_result(stored));
    REDOUBT_TRY_ASSIGN(const ResultHeader header, stored.read<ResultHeader>());
    const std::vector<Subcommand> subcommands = all_subcommands();
    const auto writer = std::ranges::find(subcommands, header.command, &Subcommand::name);
    if (writer == subcommands.end() || writer->reopen == nullptr)
        return Diagnostic{"bad-result",
                          fmt::format("there is no text for a result of {}", quote(header.command))};
    REDOUBT_TRY_ASSIGN(const report::Forms forms, writer->reopen(stored));
    if (header.ok && !forms.verdict.passed())
        return Diagnostic{
            "bad-result", "this result is damaged: 'ok' is true, but its play failed", {stored.name()}};
    REDOUBT_TRY(check_exports(call.arguments(), forms));
    REDOUBT_TRY(call.reserve_outputs());
    return call.deliver(exit_code_for(header.ok), header, forms, stored.text());
}

Result<ExitCode> show_merged(Invocation& call, const StoredResult& first,
                             std::span<const std::string> other_paths) {
    REDOUBT_TRY(check_exports(call.arguments(), {}));
    if (const auto header = first.read<ResultHeader>(); header && measure::has_figures(header->command))
        return Diagnostic{"not-a-shard", "measurements cannot be merged; --trend plots them", {first.name()}};
    std::vector<SavedBatch> shards(1);
    REDOUBT_TRY_ASSIGN(shards.front(), read_saved_batch(first));
    for (const std::string& path : other_paths) {
        REDOUBT_TRY_ASSIGN(const StoredResult stored, read_result(path));
        REDOUBT_TRY_ASSIGN(shards.emplace_back(), read_saved_batch(stored));
    }
    const ResultHeader header = shards.front().header;
    const MissingShards missing =
        call.arguments().has(kPartial) ? MissingShards::allow : MissingShards::refuse;
    REDOUBT_TRY_ASSIGN(const BatchResult batch, merge_shards(std::move(shards), missing));
    REDOUBT_TRY(check_something_fits(batch));
    REDOUBT_TRY(call.reserve_outputs());
    call.credited_build = header.build;
    call.tick_rate = header.tick_rate();
    call.overrides = header.overrides;
    call.context().ignored_keys = ignored_keys_of(batch);
    return call.answer(exit_code_for(batch.is_ok()), report::forms_of(batch));
}

Result<ExitCode> show_trend(Invocation& call, const std::vector<std::string>& paths) {
    const Arguments& arguments = call.arguments();
    REDOUBT_TRY_ASSIGN(const measure::Thresholds thresholds, parse_thresholds(arguments));
    const measure::TrendOptions options{paths, thresholds, arguments.has(kThreshold),
                                        arguments.has(kTimeThreshold)};
    REDOUBT_TRY_ASSIGN(const measure::TrendResult result, follow_trend(options, call.context()));
    return call.answer(exit_code_for(result.passed()), report::forms_of(result));
}

Result<ExitCode> show_results(Invocation& call) {
    const Arguments& arguments = call.arguments();
    const bool is_trend = arguments.has(kTrend);
    REDOUBT_TRY(arguments.refuse_if(!is_trend, {kThreshold, kTimeThreshold}, "needs --trend"));
    REDOUBT_TRY(arguments.refuse_if(is_trend, {kPartial, kTrace, kFolded, kActionBenchmark},
                                    "cannot be used with --trend"));
    REDOUBT_TRY_ASSIGN(const std::vector<std::string> paths,
                       find_results(arguments.all(kResults), call.outputs(".json"), call.files()));
    if (is_trend) return show_trend(call, paths);
    REDOUBT_TRY_ASSIGN(const StoredResult first, read_result(paths.front()));
    if (paths.size() > 1 || is_batch(first)) return show_merged(call, first, std::span(paths).subspan(1));
    if (arguments.has(kPartial)) return usage_error("--partial is only for the shards of a batch");
    return show_one(call, first);
}

}  // namespace

Subcommand report_command() {
    return {"report",
            "Show a saved result, merge the shards of a batch, or plot a trend",
            "redoubt report shards/ --junit out/junit.xml -o out/report.html",
            {{"Options", {kResults, kJunit, kTrace, kFolded, kActionBenchmark, kPartial}},
             {"Trend", {kTrend, kThreshold, kTimeThreshold}}},
            show_results,
            report::reopen<measure::TrendResult, report::forms_of>,
            {".html", ".md"}};
}

}  // namespace redoubt::cli
