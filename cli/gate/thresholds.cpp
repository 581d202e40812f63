#include "cli/gate/thresholds.hpp"

#include <fmt/format.h>

#include "core/io/text.hpp"

namespace redoubt::cli {
namespace {

Result<double> parse_percent(std::string_view text) {
    const std::optional<double> percent =
        parse_number(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)));
    if (percent && *percent >= 0) return *percent;
    return usage_error(
        fmt::format("expected a percentage of 0 or more, such as 5 or 2.5, not {}", quote(text)));
}

}  // namespace

Result<report::Thresholds> parse_thresholds(const Arguments& arguments) {
    REDOUBT_TRY_ASSIGN(const std::optional<double> all, arguments.parsed(kThreshold, parse_percent));
    REDOUBT_TRY_ASSIGN(const std::optional<double> time, arguments.parsed(kTimeThreshold, parse_percent));
    report::Thresholds thresholds;
    if (all) thresholds = {*all, *all};
    if (time) thresholds.time_percent = *time;
    return thresholds;
}

}  // namespace redoubt::cli
