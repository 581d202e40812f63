#include "cli/trend.hpp"

#include "cli/reports.hpp"
#include "report/trend/forms.hpp"
#include "report/trend/trend.hpp"

namespace redoubt::cli {

bool is_measurement(const report::StoredResult& stored) { return report::is_measurement(stored.root()); }

Result<ExitCode> show_trend(Invocation& call, std::span<const std::string> paths) {
    const Arguments& arguments = call.arguments();
    REDOUBT_TRY_ASSIGN(const report::Thresholds thresholds, parse_thresholds(arguments));
    std::vector<report::TrendPoint> points;
    for (const std::string& path : paths) {
        REDOUBT_TRY_ASSIGN(const report::StoredResult result, read_result(path));
        REDOUBT_TRY(report::add_point(points, result));
    }
    REDOUBT_TRY_ASSIGN(const report::Trend trend, report::trend_of(std::move(points), thresholds));
    if (arguments.has(kThreshold) && !report::has_compared(trend))
        return usage_error(
            "--threshold has nothing to compare: no two of these results measured the same work");
    if (arguments.has(kTimeThreshold) && !report::has_compared_times(trend))
        return usage_error(
            "--time-threshold has nothing to compare: no two of these results timed the same work on the "
            "same model of processor");
    REDOUBT_TRY(call.reserve_outputs());
    return call.answer(report::is_ok(trend) ? ExitCode::ok : ExitCode::check_failed,
                       [&](json::Writer& out) { report::write_trend(out.key("trend"), trend); });
}

Result<report::Forms> reopen_trend(const report::StoredResult& stored) {
    return report::reopen_trend(stored);
}

}  // namespace redoubt::cli
