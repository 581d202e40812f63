#include "sim/analysis/balance/season.hpp"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <tuple>

#include "sim/village/bots/coverage.hpp"

namespace redoubt::balance {

Season::Season(const Game& played, const BotKind& player)
    : game(&played),
      bot(&player),
      waves(played.waves.size()),
      leaks_by_enemy(played.enemies.size()),
      towers(played.towers.size()) {}

void Season::add(Scorecard card) {
    const Finish& finish = finishes.emplace_back(card.finish);
    record.add(finish.outcome);
    if (fortunes.size() < kMostCourses) fortunes.push_back(std::move(card.fortunes));
    for (WaveToll& wave : std::span(waves).first(finish.wave)) ++wave.reached;
    if (finish.outcome == Outcome::lost) ++waves[finish.wave - 1].losses;

    for (const Scorecard::Leak& leak : card.leaks) {
        ++waves[leak.wave - 1].leaks;
        waves[leak.wave - 1].home_hp += whole_hp(leak.cost);
        ++leaks_by_enemy[static_cast<std::size_t>(leak.enemy)];
        ++leaks_by_point[leak.point];
    }
    for (const Point at : card.kills) ++kill_heat.at(floor_tiles(at.x), floor_tiles(at.y));
    for (const Tower& tower : card.towers) {
        ++tower_heat.at(tower.x, tower.y);
        ++towers[static_cast<std::size_t>(tower.kind)].built;
    }
    for (std::size_t kind = 0; kind < towers.size(); ++kind) {
        towers[kind].coins += static_cast<double>(card.spent[kind].raw);
        towers[kind].damage += whole_hp(card.dealt[kind]);
    }
}

std::optional<Finish> Season::typical(Outcome outcome) const {
    std::vector<Finish> alike;
    std::ranges::copy_if(finishes, std::back_inserter(alike),
                         [&](const Finish& one) { return one.outcome == outcome; });
    if (alike.empty()) return std::nullopt;
    const auto middle = alike.begin() + (std::ssize(alike) - 1) / 2;
    std::ranges::nth_element(alike, middle, {}, [](const Finish& one) {
        return std::tuple(one.home_hp.raw, one.tick.raw, one.seed);
    });
    return *middle;
}

std::vector<Season::Moment> Season::course() const {
    std::vector<Moment> moments;
    while (moments.empty() || moments.back().running > 0) {
        const std::size_t sample = moments.size();
        std::vector<std::int64_t> home_hp;
        std::vector<std::int64_t> coins;
        for (std::size_t i = 0; i < fortunes.size(); ++i) {
            const bool is_running = sample < fortunes[i].size();
            home_hp.push_back(is_running ? fortunes[i][sample].home_hp.raw : finishes[i].home_hp.raw);
            if (is_running) coins.push_back(fortunes[i][sample].coins.raw);
        }
        moments.push_back({std::ssize(coins), band_of(home_hp), coins.empty() ? Band{} : band_of(coins)});
    }
    return moments;
}

Heat Season::leak_heat() const {
    const Map& map = game->map;
    std::vector<std::int64_t> leaks(map.tiles.size());
    for (const auto& [point, count] : leaks_by_point) leaks[game->routes.find(point)->tile] = count;
    carry_home(*game, leaks);

    Heat heat(map);
    for (TileIndex tile = 0; tile < std::ssize(leaks); ++tile) {
        std::int64_t& most = heat.at(map.x_of(tile), map.y_of(tile));
        most = std::max(most, leaks[tile]);
    }
    return heat;
}

const Season* closest_season(std::span<const Season> seasons, std::optional<Outcome> outcome) {
    const auto rank = [](const Season& season) {
        return std::pair(std::abs(2 * season.record.wins - season.record.runs()),
                         season.bot->skill < BotKind::kNovice);
    };
    const Season* closest = nullptr;
    for (const Season& season : seasons) {
        if (outcome && !season.typical(*outcome)) continue;
        if (closest == nullptr || rank(season) < rank(*closest)) closest = &season;
    }
    return closest;
}

}  // namespace redoubt::balance
