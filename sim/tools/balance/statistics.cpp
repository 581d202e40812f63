#include "sim/tools/balance/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <tuple>
#include <utility>

#include <fmt/format.h>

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
        costs.push_back({wave.home_hp_lost / reached / full_hp, left > 0 ? wave.home_hp_lost / left : 0,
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

/// The waves that are a jump in difficulty for a bot that tries to win. The later rounds of an endless
/// level are meant to end every game, and are not judged.
std::vector<Finding> find_spikes(const BalanceResult& result, std::span<const BotGames> all) {
    if (!result.level || result.level->waves == 1) return {};
    std::map<std::size_t, std::string> victims;
    for (std::size_t bot = 0; bot < all.size(); ++bot) {
        const std::optional<BotDetails>& details = result.bots[bot].details;
        if (all[bot].bot->skill == BotSkill::none || !details || details->waves.empty()) continue;
        const std::vector<WaveCost> costs = costs_of(details->waves, result.level->home_hp);
        for (std::size_t i = 0; i < costs.size() && std::cmp_less(i, result.level->waves); ++i) {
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

Endurance endurance_of(const BotGames& games) {
    std::vector<double> waves;
    double sum = 0;
    for (const GameEnd& end : games.ends)
        sum += waves.emplace_back(static_cast<double>(end.score.value_or(FinalScore{}).wave));
    return {sum / static_cast<double>(waves.size()), band_of(waves), games.count(Unfinished::survived)};
}

}  // namespace

std::optional<GameEnd> BotGames::typical(Outcome outcome, Unfinished why) const {
    std::vector<GameEnd> alike;
    std::ranges::copy_if(ends, std::back_inserter(alike),
                         [&](const GameEnd& end) { return end.outcome == outcome && end.unfinished == why; });
    if (alike.empty()) return std::nullopt;
    const auto middle = alike.begin() + (std::ssize(alike) - 1) / 2;
    std::ranges::nth_element(alike, middle, {}, [](const GameEnd& end) {
        return std::tuple(end.score ? end.score->home_hp : 0, end.tick.raw, end.seed);
    });
    return *middle;
}

BotResult BotGames::summary() const {
    const std::int64_t runs = std::ssize(ends);
    Tick total{};
    for (const GameEnd& end : ends) total += end.tick;
    return {.name = std::string(bot->name),
            .runs = runs,
            .wins = count(Outcome::won),
            .losses = count(Outcome::lost),
            .stalled = count(Unfinished::stalled),
            .waiting = count(Unfinished::waiting),
            .win_rate = win_rate_of(count(Outcome::won), runs),
            .ticks = static_cast<double>(total.raw) / static_cast<double>(runs),
            .endurance = is_endless ? std::optional(endurance_of(*this)) : std::nullopt};
}

WinRate win_rate_of(std::int64_t wins, std::int64_t runs) {
    constexpr double kZ = 1.959964;
    const auto n = static_cast<double>(runs);
    const auto k = static_cast<double>(wins);
    const double centre = (k + kZ * kZ / 2) / (n + kZ * kZ);
    const double reach = kZ * std::sqrt(k * (n - k) / n + kZ * kZ / 4) / (n + kZ * kZ);
    return {k / n, wins == 0 ? 0 : centre - reach, wins == runs ? 1 : centre + reach};
}

const BotGames* closest_to_even(std::span<const BotGames> all, std::optional<Outcome> outcome) {
    const auto rank = [](const BotGames& games) {
        return std::tuple(games.is_endless ? -endurance_of(games).wave : 0,
                          std::abs(2 * games.count(Outcome::won) - std::ssize(games.ends)),
                          games.bot->skill == BotSkill::none);
    };
    const BotGames* closest = nullptr;
    for (const BotGames& games : all) {
        if (outcome && games.count(*outcome) == 0) continue;
        if (closest == nullptr || rank(games) < rank(*closest)) closest = &games;
    }
    return closest;
}

std::optional<Difficulty> difficulty_of(std::span<const BotGames> all, bool is_solved) {
    constexpr std::array kBySkill{Difficulty::trivial, Difficulty::easy, Difficulty::medium,
                                  Difficulty::hard};
    bool is_beaten = is_solved;
    for (const BotGames& games : all) {
        const std::int64_t wins = games.count(Outcome::won);
        const std::int64_t runs = std::ssize(games.ends);
        if (wins * 3 >= runs * 2 && games.bot->skill)
            return kBySkill[static_cast<std::size_t>(*games.bot->skill)];
        if ((wins + games.count(Unfinished::stalled)) * 3 >= runs * 2) return std::nullopt;
        is_beaten = is_beaten || wins > 0;
    }
    return is_beaten ? Difficulty::brutal : Difficulty::unbeaten;
}

std::vector<Finding> find_problems(const BalanceResult& result, std::span<const BotGames> all) {
    std::vector<Finding> findings = find_spikes(result, all);
    for (const BotGames& games : all) {
        const std::optional<GameEnd> example = games.typical(Outcome::running, Unfinished::stalled);
        if (!example) continue;
        const std::int64_t wave = example->score ? example->score->wave : 0;
        findings.push_back({"stall",
                            fmt::format("{} of {}'s {} games never ended, for example the one with seed {}{}",
                                        games.count(Unfinished::stalled), games.bot->name, games.ends.size(),
                                        example->seed, wave > 0 ? fmt::format(", in wave {}", wave) : ""),
                            wave});
    }
    if (result.level)
        findings.insert(findings.end(), result.level->findings.begin(), result.level->findings.end());
    return findings;
}

}  // namespace redoubt::balance
