#include "cli/trend.hpp"

#include "report/measure/forms.hpp"
#include "sim/tools/trend/trend.hpp"

namespace redoubt::cli {

bool is_measurement(const StoredResult& stored) {
    const Result<ResultHeader> header = stored.read<ResultHeader>();
    return header && measure::has_figures(header->command);
}

Result<ExitCode> show_trend(Invocation& call, std::span<const std::string> paths) {
    const Arguments& arguments = call.arguments();
    measure::TrendOptions options{.files = {paths.begin(), paths.end()},
                                  .requires_comparison = arguments.has(kThreshold),
                                  .requires_times = arguments.has(kTimeThreshold)};
    REDOUBT_TRY_ASSIGN(options.thresholds, parse_thresholds(arguments));
    REDOUBT_TRY_ASSIGN(const measure::TrendResult result, follow_trend(options, call.context()));
    return call.answer(result.passed() ? ExitCode::ok : ExitCode::check_failed, report::forms_of(result));
}

Result<report::Forms> reopen_trend(const StoredResult& stored) {
    return report::reopen<measure::TrendResult, report::forms_of>(stored);
}

}  // namespace redoubt::cli
