#include <map>

#include <fmt/format.h>

#include "sim/analysis/balance/findings.hpp"

namespace redoubt::balance {
namespace {

/// A wave is judged only if one game in so many got that far.
constexpr std::int64_t kRarestReach = 10;

/// What a wave does to the games that reach it.
struct Toll {
    double of_home = 0;  ///< The share of the whole home that it costs.
    double of_rest = 0;  ///< That of the hp that they came with.
    double ended = 0;    ///< That of them which are lost in it.
};

std::vector<Toll> tolls_of(const Season& season) {
    const double full = whole_hp(season.game->settings.home_hp);
    double left = full * static_cast<double>(season.record.runs());
    std::vector<Toll> tolls;
    for (const Season::WaveToll& wave : season.waves) {
        if (wave.reached * kRarestReach < season.record.runs()) break;
        const auto reached = static_cast<double>(wave.reached);
        tolls.push_back(
            {wave.home_hp / reached / full, wave.home_hp / left, static_cast<double>(wave.losses) / reached});
        left -= wave.home_hp;
    }
    return tolls;
}

/// A wall ends nearly every game, after a wave that ended few.
/// A peak takes much more than the wave before it, and either half of what is left or much more than the
/// next. Otherwise it is only where the real game begins.
bool is_spike(const Toll& before, const Toll& toll, const Toll& after) {
    const bool is_wall = toll.ended >= 0.8 && before.ended <= 0.25;
    const bool rises = toll.of_home >= 0.25 && toll.of_rest >= 3 * before.of_rest;
    return is_wall || (rises && (toll.of_rest >= 0.5 || toll.of_rest >= 2 * after.of_rest));
}

void find_spikes(std::span<const Season> seasons, std::vector<Finding>& findings) {
    std::map<std::size_t, std::string> victims;
    for (const Season& season : seasons) {
        if (season.bot->skill < BotKind::kNovice || season.waves.size() == 1) continue;
        const std::vector<Toll> tolls = tolls_of(season);
        for (std::size_t i = 0; i < tolls.size(); ++i) {
            if (!is_spike(i > 0 ? tolls[i - 1] : Toll{}, tolls[i],
                          i + 1 < tolls.size() ? tolls[i + 1] : Toll{}))
                continue;
            std::string& text = victims[i];
            text += fmt::format("{}{:.0f}% of {}'s", text.empty() ? "" : ", ", 100 * tolls[i].of_rest,
                                season.bot->name);
        }
    }
    for (const auto& [index, text] : victims) {
        findings.push_back(
            {"spike",
             fmt::format("wave {} is a jump in difficulty: it takes {} remaining home hp", index + 1, text),
             static_cast<std::int64_t>(index) + 1});
    }
}

}  // namespace

std::vector<Finding> judge_waves(std::span<const Season> seasons) {
    std::vector<Finding> findings;
    find_spikes(seasons, findings);
    for (const Season& season : seasons) {
        const std::optional<Finish> example = season.typical(Outcome::running);
        if (!example) continue;
        findings.push_back(
            {"stall",
             fmt::format("{} of {}'s {} games did not end, such as that of seed {}, in wave {}",
                         season.record.stalled, season.bot->name, season.record.runs(), example->seed,
                         example->wave),
             example->wave});
    }
    return findings;
}

}  // namespace redoubt::balance
