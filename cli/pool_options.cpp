#include "cli/pool_options.hpp"

#include <algorithm>
#include <cmath>

#include "cli/invocation.hpp"
#include "core/io/text.hpp"
#include "core/process/cores.hpp"

namespace redoubt::cli {
namespace {

struct Unit {
    std::string name;
    std::int64_t size;
};

/// A positive number with one of the units after it.
std::optional<std::int64_t> parse_amount(std::string_view text, std::span<const Unit> units) {
    constexpr double kMost = 1e15;
    const std::size_t unit_at = text.find_last_of("0123456789.") + 1;
    const auto unit = std::ranges::find(units, to_lower(trim(text.substr(unit_at))), &Unit::name);
    const std::optional<double> number = parse_number(text.substr(0, unit_at));
    if (unit == units.end() || !number) return std::nullopt;
    const double amount = std::ceil(*number * static_cast<double>(unit->size));
    return amount > 0 && amount <= kMost ? std::optional(static_cast<std::int64_t>(amount)) : std::nullopt;
}

}  // namespace

Result<std::int64_t> parse_wall_time(std::string_view text) {
    const std::vector<Unit> units{{"", 1000}, {"ms", 1}, {"s", 1000}, {"m", 60'000}, {"h", 3'600'000}};
    if (const std::optional<std::int64_t> ms = parse_amount(text, units)) return *ms;
    return usage_error("expected a time above zero, such as 60, 2.5s or 10m, not {}", quote(text));
}

Result<std::int64_t> parse_short_time(std::string_view text) {
    const std::vector<Unit> units{{"ns", 1},    {"us", 1000},      {"µs", 1000},
                                  {"μs", 1000}, {"ms", 1'000'000}, {"s", 1'000'000'000}};
    if (const std::optional<std::int64_t> ns = parse_amount(text, units)) return *ns;
    return usage_error("expected a time above zero with its unit, such as 2ms, 500us or 80ns, not {}",
                       quote(text));
}

Result<std::int64_t> parse_bytes(std::string_view text) {
    std::vector<Unit> units{{"", 1}, {"b", 1}};
    for (std::int64_t size = 1; const std::string prefix : {"k", "m", "g"}) {
        size *= 1024;
        for (const char* suffix : {"", "b", "ib"}) units.push_back({prefix + suffix, size});
    }
    if (const std::optional<std::int64_t> bytes = parse_amount(text, units)) return *bytes;
    return usage_error("expected a size above zero, such as 512M or 4G, not {}", quote(text));
}

Result<PoolLimits> parse_limits(const Arguments& arguments) {
    constexpr std::int64_t kLeastBytes = std::int64_t{1} << 20;
    PoolLimits limits{.workers = available_cores(),
                      .hides_logs = !arguments.has(kVerbose) && !arguments.has(kLogFilter)};
    REDOUBT_TRY(arguments.read(kJobs, parse_whole<1, 1000>, limits.workers));
    REDOUBT_TRY(arguments.read(kTimeout, parse_wall_time, limits.timeout_ms));
    REDOUBT_TRY(arguments.read(kMemoryLimit, parse_bytes, limits.memory_bytes));
    if (limits.memory_bytes < kLeastBytes)
        return usage_error("--memory-limit: nothing plays in less than 1M; give a unit, as in 512M");
    return limits;
}

}  // namespace redoubt::cli
