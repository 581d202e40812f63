#include <map>

#include <fmt/format.h>

#include "sim/tools/balance/statistics.hpp"

namespace redoubt::balance {
namespace {

/// A wave is judged only if one game in so many got that far.
constexpr std::int64_t kRarestReach = 10;

/// What a wave does to the games that reach it.
struct WaveCost {
    double of_home = 0;  ///< The share of the whole home that it costs.
    double of_rest = 0;  ///< That of the hp that they came with.
    double ended = 0;    ///< That of them which are lost in it.
};

std::vector<WaveCost> costs_of(std::span<const WaveTotals> waves, double full_hp) {
    const std::int64_t runs = waves.front().reached;
    double left = full_hp * static_cast<double>(runs);
    std::vector<WaveCost> costs;
    for (const WaveTotals& wave : waves) {
        if (wave.reached * kRarestReach < runs) break;
        const auto reached = static_cast<double>(wave.reached);
        costs.push_back({wave.home_hp_lost / reached / full_hp, wave.home_hp_lost / left,
                         static_cast<double>(wave.losses) / reached});
        left -= wave.home_hp_lost;
    }
    return costs;
}

/// A wall ends nearly every game, after a wave that ended few.
/// A peak takes much more than the wave before it, and either half of what is left or much more than the
/// next. Otherwise it is only where the real game begins.
bool is_spike(const WaveCost& before, const WaveCost& cost, const WaveCost& after) {
    const bool is_wall = cost.ended >= 0.8 && before.ended <= 0.25;
    const bool rises = cost.of_home >= 0.25 && cost.of_rest >= 3 * before.of_rest;
    return is_wall || (rises && (cost.of_rest >= 0.5 || cost.of_rest >= 2 * after.of_rest));
}

/// The waves that are a jump in difficulty for a bot that tries to win.
std::vector<Finding> find_spikes(const BalanceResult& result, std::span<const BotGames> all) {
    if (!result.level || result.level->waves == 1) return {};
    std::map<std::size_t, std::string> victims;
    for (std::size_t bot = 0; bot < all.size(); ++bot) {
        const std::optional<BotDetails>& details = result.bots[bot].details;
        if (all[bot].bot->skill == BotSkill::none || !details || details->waves.empty()) continue;
        const std::vector<WaveCost> costs = costs_of(details->waves, result.level->home_hp);
        for (std::size_t i = 0; i < costs.size(); ++i) {
            if (!is_spike(i > 0 ? costs[i - 1] : WaveCost{}, costs[i],
                          i + 1 < costs.size() ? costs[i + 1] : WaveCost{}))
                continue;
            std::string& text = victims[i + 1];
            text += fmt::format("{}{:.0f}% of {}'s", text.empty() ? "" : ", ", 100 * costs[i].of_rest,
                                result.bots[bot].name);
        }
    }
    std::vector<Finding> findings;
    findings.reserve(victims.size());
    for (const auto& [wave, text] : victims) {
        findings.push_back(
            {"spike",
             fmt::format("wave {} is a jump in difficulty: it takes {} remaining home hp", wave, text),
             static_cast<std::int64_t>(wave)});
    }
    return findings;
}

}  // namespace

std::vector<Finding> find_problems(const BalanceResult& result, std::span<const BotGames> all) {
    std::vector<Finding> findings = find_spikes(result, all);
    for (const BotGames& games : all) {
        const std::optional<GameEnd> example = games.typical(Outcome::running);
        if (!example) continue;
        const std::int64_t wave = example->score ? example->score->wave : 0;
        findings.push_back({"stall",
                            fmt::format("{} of {}'s {} games did not end, such as that of seed {}{}",
                                        games.count(Outcome::running), games.bot->name, games.ends.size(),
                                        example->seed, wave > 0 ? fmt::format(", in wave {}", wave) : ""),
                            wave});
    }
    if (result.level)
        findings.insert(findings.end(), result.level->findings.begin(), result.level->findings.end());
    return findings;
}

}  // namespace redoubt::balance
