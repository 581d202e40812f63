#include "sim/interface/time.hpp"

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/interface/value.hpp"

namespace redoubt {
namespace {

std::optional<double> parse_digits(std::string_view text, bool with_fraction) {
    if (text.find_first_not_of(with_fraction ? "0123456789." : "0123456789") != std::string_view::npos)
        return std::nullopt;
    return parse_number(text);
}

/// The seconds of "m:ss" or "h:mm:ss".
std::optional<double> parse_clock(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ':');
    if (parts.size() > 3) return std::nullopt;
    double seconds = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const std::optional<double> part = parse_digits(parts[i], i + 1 == parts.size());
        if (!part || (i > 0 && *part >= 60)) return std::nullopt;
        seconds = seconds * 60 + *part;
    }
    return seconds;
}

std::optional<Tick> parse_any_time(std::string_view text, TickRate rate) {
    const auto in_ticks = [](std::optional<double> number, UnitScale scale) {
        return number ? std::optional(Tick{to_nearest_units(*number, scale)}) : std::nullopt;
    };
    const UnitScale seconds{static_cast<std::int32_t>(rate.second.raw)};
    if (text.find(':') != std::string_view::npos) return in_ticks(parse_clock(text), seconds);
    if (text.ends_with('s') || text.ends_with('S'))
        return in_ticks(parse_digits(text.substr(0, text.size() - 1), true), seconds);
    return in_ticks(parse_digits(text, false), {});
}

}  // namespace

Result<Tick> parse_time(std::string_view text, TickRate rate) {
    const std::optional<Tick> time = parse_any_time(text, rate);
    if (!time)
        return Diagnostic{"bad-time",
                          fmt::format("{} is not a time; write 150 (ticks), 2.5s or 1:23", quote(text))};
    if (*time > kMaxTick)
        return Diagnostic{"limit", fmt::format("{} is past the limit of {} hours ({} ticks)", quote(text),
                                               kMaxTick / rate.second / 3600, kMaxTick.raw)};
    return *time;
}

Result<Moment> parse_moment(std::string_view text, TickRate rate) {
    const std::size_t sign = text.find_first_of("+-");
    const std::string word = to_lower(text.substr(0, sign));
    if (word != "end" && word != "failure") {
        if (!parse_any_time(text, rate))
            return Diagnostic{"bad-time",
                              fmt::format("{} is not a time; write 150 (ticks), 2.5s, 1:23, end or failure; "
                                          "the last two may have an offset, as in failure-5s",
                                          quote(text))};
        REDOUBT_TRY_ASSIGN(const Tick tick, parse_time(text, rate));
        return Moment{.offset = tick};
    }
    const Moment::Anchor anchor = word == "end" ? Moment::Anchor::end : Moment::Anchor::failure;
    if (sign == std::string_view::npos) return Moment{anchor};
    REDOUBT_TRY_ASSIGN(const Tick offset, parse_time(text.substr(sign + 1), rate));
    return Moment{anchor, text[sign] == '-' ? -offset : offset};
}

std::string clock_time(Tick time, TickRate rate) {
    const std::int64_t seconds = time / rate.second;
    if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
    return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string describe_tick(Tick tick, TickRate rate) {
    return fmt::format("tick {} ({})", tick.raw, clock_time(tick, rate));
}

}  // namespace redoubt
