#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "sim/rules/command.hpp"
#include "sim/rules/game.hpp"

namespace redoubt::bench {

/// A play to time: a game, the commands of tick 0, and the tick at which to stop if it has not ended.
struct Workload {
    Game game;
    std::vector<Command> opening;
    Tick until;
};

/// Ten waves against eight towers, played to the end. Most of its ticks have little to do.
Workload level();

/// 10,000 enemies on one winding road, against 100 towers.
Workload crowd();

/// 100,000 enemies on 100 lanes that merge, against 2,000 towers.
Workload lanes();

/// 20,000 enemies on one tile, all within reach of every tower, splash and heal: the index cannot help.
Workload pile();

struct NamedWorkload {
    std::string_view name;
    Workload (*make)();
    bool suits_plain_model;  ///< Whether the plain model gets through it in seconds.
};

inline constexpr std::array<NamedWorkload, 4> kWorkloads{{
    {"level", level, true},
    {"crowd", crowd, true},
    {"lanes", lanes, false},
    {"pile", pile, true},
}};

}  // namespace redoubt::bench
