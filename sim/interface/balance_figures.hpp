#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/interface/command.hpp"

// The parts of a result of `balance` that a BalanceModel supplies. docs/balance.md defines each figure.
namespace redoubt::balance {

/// An `{x, y, amount}` for each cell of the map that has any.
using HeatCells = std::vector<std::array<std::int64_t, 3>>;

/// The tenth, the fiftieth and the ninetieth percentile.
using Band = std::array<double, 3>;

/// The middle of some values (at least one), and the range that leaves out a tenth at either end.
inline Band band_of(std::vector<double> values) {
    std::ranges::sort(values);
    const std::size_t tenth = values.size() / 10;
    return {values[tenth], values[(values.size() - 1) / 2], values[values.size() - 1 - tenth]};
}

/// Counts by name, in the game's order.
using NamedCounts = std::vector<std::pair<std::string, std::int64_t>>;

/// Something that a designer should be told.
struct Finding {
    std::string code;
    std::string message;
    std::int64_t wave = 0;  ///< From 1, if it is about one.
    std::string tower{};    ///< Likewise its name.
    std::optional<int> level{};
    std::string enemy{};

    static void fields(auto& self, auto&& field) {
        field("code", self.code);
        field("message", self.message);
        field("wave", self.wave, json::kIfAny);
        field("tower", self.tower, json::kIfAny);
        field("level", self.level, json::kIfAny);
        field("enemy", self.enemy, json::kIfAny);
    }
};

/// What one wave did to all of a bot's games.
struct WaveTotals {
    std::int64_t wave = 0;
    std::int64_t reached = 0;  ///< By so many games.
    std::int64_t losses = 0;
    std::int64_t leaks = 0;
    double home_hp_lost = 0;

    static void fields(auto& self, auto&& field) {
        field("wave", self.wave);
        field("reached", self.reached);
        field("losses", self.losses);
        field("leaks", self.leaks);
        field("home_hp_lost", self.home_hp_lost);
    }
};

/// What a bot spent on one kind of tower in all its games, and what it got for that.
struct TowerTotals {
    std::string kind;
    std::int64_t built = 0;
    double coins = 0;  ///< Less what selling returned.
    double damage = 0;

    static void fields(auto& self, auto&& field) {
        field("kind", self.kind);
        field("built", self.built);
        field("coins", self.coins);
        field("damage", self.damage);
    }
};

/// A bot's games at one tick. One that has ended keeps its home hp, and its coins are left out.
struct TimelinePoint {
    std::int64_t tick = 0;
    std::int64_t running = 0;
    Band home_hp{};
    std::optional<Band> coins{};

    static void fields(auto& self, auto&& field) {
        field("tick", self.tick);
        field("running", self.running);
        field("home_hp", self.home_hp);
        field("coins", self.coins);
    }
};

struct HeatMaps {
    HeatCells kills{};
    HeatCells leaks{};  ///< A leak counts on every tile of its route.
    HeatCells towers{};

    static void fields(auto& self, auto&& field) {
        field("kills", self.kills);
        field("leaks", self.leaks);
        field("towers", self.towers);
    }
};

/// How a bot defended home.
struct BotDetails {
    double home_hp = 0;  ///< This and `leaks` are means of a game. The rest are sums.
    double leaks = 0;
    std::vector<WaveTotals> waves{};  ///< Those that a game reached.
    NamedCounts leaks_by_enemy{};
    NamedCounts leaks_by_point{};
    std::vector<TowerTotals> towers{};
    std::vector<TimelinePoint> timeline{};
    HeatMaps heat{};

    static void fields(auto& self, auto&& field) {
        field("home_hp", self.home_hp);
        field("leaks", self.leaks);
        field("waves", self.waves);
        field("leaks_by_enemy", self.leaks_by_enemy);
        field("leaks_by_point", self.leaks_by_point);
        field("towers", self.towers);
        field("course", self.timeline);
        field("heat", self.heat);
    }
};

/// What one tower of some level does when it faces all the waves alone.
struct TowerLevel {
    int level = 0;
    std::int64_t cost = 0;          ///< If towers are upgraded one by one, this includes the upgrades.
    std::int64_t upgrade_cost = 0;  ///< From the level below.
    double damage = 0;
    std::optional<double> damage_per_coin{};  ///< None for a free tower.

    static void fields(auto& self, auto&& field) {
        field("level", self.level);
        field("cost", self.cost);
        field("upgrade_cost", self.upgrade_cost);
        field("damage", self.damage);
        field("damage_per_coin", self.damage_per_coin);
    }
};

struct TowerTrial {
    std::string kind;
    bool slows = false;
    bool stuns = false;
    std::vector<TowerLevel> levels{};  ///< From 0 to the highest of this kind.

    static void fields(auto& self, auto&& field) {
        field("kind", self.kind);
        field("slows", self.slows);
        field("stuns", self.stuns, json::kIfAny);
        field("levels", self.levels);
    }
};

/// What one tower does to a group of one kind of enemy, at the level at which it deals most for its price.
struct Answer {
    std::string kind;
    bool reaches = true;  ///< Whether it can aim at that enemy at all.
    int level = 0;
    std::int64_t cost = 0;  ///< Of the tower and its upgrades.
    double damage = 0;
    double damage_per_coin = 0;  ///< A free tower counts as costing one coin.
    bool is_best = false;

    static void fields(auto& self, auto&& field) {
        field("kind", self.kind);
        field("reaches", self.reaches);
        field("level", self.level);
        field("cost", self.cost);
        field("damage", self.damage);
        field("damage_per_coin", self.damage_per_coin);
        field("best", self.is_best);
    }
};

/// How each kind of tower fares against one kind of enemy.
struct EnemyAnswers {
    std::string enemy;
    std::int64_t wave = 0;  ///< The one that the group is taken from.
    std::int64_t count = 0;
    double hp = 0;                 ///< Of the whole group.
    std::vector<Answer> towers{};  ///< In the game's order. None is the best if none is of any use.

    static void fields(auto& self, auto&& field) {
        field("enemy", self.enemy);
        field("wave", self.wave);
        field("count", self.count);
        field("hp", self.hp);
        field("towers", self.towers);
    }
};

struct SpawnLabel {
    int point = 0;
    int x = 0;
    int y = 0;

    static void fields(auto& self, auto&& field) {
        field("point", self.point);
        field("x", self.x);
        field("y", self.y);
    }
};

/// What the heat maps are drawn over.
struct LevelMap {
    int width = 0;
    int height = 0;
    int cell_tiles = 1;  ///< The side of a cell of a heat map.
    std::vector<SpawnLabel> spawns{};
    HeatCells worth{};                 ///< Of each spot for a tower, as a percentage of the best.
    std::optional<std::string> png{};  ///< In base64.

    static void fields(auto& self, auto&& field) {
        field("width", self.width);
        field("height", self.height);
        field("cell_tiles", self.cell_tiles);
        field("spawns", self.spawns);
        field("worth", self.worth);
        field("png", self.png);
    }
};

/// Of a level whose waves never run out.
struct EndlessWaves {
    std::int64_t from_wave = 0;  ///< The first of those that repeat.
    std::int64_t last_wave = 0;  ///< A game that reaches it is stopped.

    static void fields(auto& self, auto&& field) {
        field("from_wave", self.from_wave);
        field("last_wave", self.last_wave);
    }
};

/// What holds for a level whoever plays it.
struct LevelDetails {
    std::int64_t waves = 0;
    double home_hp = 0;
    bool upgrades_by_tower = false;
    std::vector<TowerTrial> towers{};
    std::vector<EnemyAnswers> answers{};  ///< For each kind of enemy that the level sends.
    LevelMap map{};
    std::vector<Finding> findings{};  ///< In JSON they are among those of the whole result.

    static void fields(auto& self, auto&& field) {
        field("waves", self.waves);
        field("home_hp", self.home_hp);
        field("upgrades_by_tower", self.upgrades_by_tower, json::kIfAny);
        field("towers", self.towers);
        field("answers", self.answers);
        field("map", self.map);
    }
};

enum class SearchEnd : std::uint8_t { flawless, steps, time };

constexpr std::array<std::string_view, 3> names_of(SearchEnd /*any*/) {
    return {"flawless", "steps", "time"};
}

/// The best play of a search for a win.
struct Solution {
    bool found = false;  ///< Whether it is a win.
    std::optional<std::string> file{};
    double home_hp = 0;
    Tick tick{};
    std::int64_t wave = 0;
    std::int64_t plays = 0;
    std::int64_t steps = 0;
    SearchEnd stopped_by = SearchEnd::flawless;
    std::vector<GivenCommand> build_order{};
    std::vector<ScheduledCommand> commands{};  ///< All of them, which go into its replay and not into JSON.

    static void fields(auto& self, auto&& field) {
        field("found", self.found);
        field("file", self.file);
        field("home_hp", self.home_hp);
        field("tick", self.tick);
        field("wave", self.wave);
        field("plays", self.plays);
        field("steps", self.steps);
        field("stopped_by", self.stopped_by);
        field("build_order", self.build_order);
    }
};

}  // namespace redoubt::balance
