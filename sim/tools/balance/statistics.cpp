#include "sim/tools/balance/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <tuple>

namespace redoubt::balance {

std::optional<GameEnd> BotGames::typical(Outcome outcome) const {
    std::vector<GameEnd> alike;
    std::ranges::copy_if(ends, std::back_inserter(alike),
                         [&](const GameEnd& end) { return end.outcome == outcome; });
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
            .summary = std::string(bot->summary),
            .runs = runs,
            .wins = count(Outcome::won),
            .losses = count(Outcome::lost),
            .stalled = count(Outcome::running),
            .win_rate = win_rate_of(count(Outcome::won), runs),
            .ticks = static_cast<double>(total.raw) / static_cast<double>(runs)};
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
        return std::pair(std::abs(2 * games.count(Outcome::won) - std::ssize(games.ends)),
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
        if ((wins + games.count(Outcome::running)) * 3 >= runs * 2) return std::nullopt;
        is_beaten = is_beaten || wins > 0;
    }
    return is_beaten ? Difficulty::brutal : Difficulty::unbeaten;
}

}  // namespace redoubt::balance
