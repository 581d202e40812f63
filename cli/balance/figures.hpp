#pragma once

#include <array>
#include <string_view>

#include "sim/analysis/balance/season.hpp"

namespace redoubt::cli {

/// A number that sums up a bot's games. Each is a key of the result, and can be required.
struct BotFigure {
    std::string_view key;
    double (*of)(const balance::Season& season);
};

/// The mean over a bot's games of a sum over some items.
double per_game(const balance::Season& season, const auto& items, auto amount_of) {
    double sum = 0;
    for (const auto& item : items) sum += static_cast<double>(amount_of(item));
    return sum / static_cast<double>(season.record.runs());
}

inline constexpr auto kBotFigures = [] {
    using balance::Season;
    return std::to_array<BotFigure>({
        {"runs", [](const Season& s) { return static_cast<double>(s.record.runs()); }},
        {"wins", [](const Season& s) { return static_cast<double>(s.record.wins); }},
        {"losses", [](const Season& s) { return static_cast<double>(s.record.losses); }},
        {"stalled", [](const Season& s) { return static_cast<double>(s.record.stalled); }},
        {"win_rate", [](const Season& s) { return s.record.win_rate().value; }},
        {"win_rate_low", [](const Season& s) { return s.record.win_rate().low; }},
        {"win_rate_high", [](const Season& s) { return s.record.win_rate().high; }},
        {"home_hp",
         [](const Season& s) {
             return per_game(s, s.finishes, [](const auto& one) { return balance::whole_hp(one.home_hp); });
         }},
        {"leaks",
         [](const Season& s) { return per_game(s, s.waves, [](const auto& wave) { return wave.leaks; }); }},
        {"ticks",
         [](const Season& s) {
             return per_game(s, s.finishes, [](const auto& one) { return one.tick.raw; });
         }},
    });
}();

}  // namespace redoubt::cli
