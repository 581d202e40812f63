#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "sim/interface/game.hpp"

namespace redoubt {

/// A player. What it does is a pure function of the simulation, its seed and the tick, so it plays on from a
/// saved game just as it would have without the break.
struct BotPlayer {
    static constexpr int kMostCommandsPerTick = 16;

    /// It is asked only at the ticks that are multiples of this.
    Tick period = kMaxTick;

    /// Its next command, if it wants to give one. After each it is asked again, with `given` counting those
    /// of this tick. Null for a bot that never acts.
    std::function<std::optional<GameCommand>(const Simulation& simulation, int given)> decide{};

    int most_commands_per_tick = kMostCommandsPerTick;
};

/// How well a bot plays. One with no skill does not try to win.
enum class BotSkill : std::uint8_t { none, novice, competent, expert };

/// One of the bots that `--bot` can name.
struct BotType {
    std::string_view name;
    std::string_view summary;
    std::function<BotPlayer(const SharedDefinition& game, std::uint64_t seed)> make;
    std::optional<BotSkill> skill{};  ///< It lets `balance` name a difficulty.
};

}  // namespace redoubt
