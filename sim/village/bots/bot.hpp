#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "sim/interface/bot.hpp"
#include "sim/village/rules/command.hpp"
#include "sim/village/rules/world.hpp"

namespace redoubt {

inline constexpr int kMaxBotCommandsPerTick = BotPlayer::kMostCommandsPerTick;

/// A player. What it does is a pure function of the world, the seed and the tick, so it plays on from a saved
/// game just as it would have without the break.
struct Bot {
    /// It is asked only at the ticks that are multiples of this.
    Tick period = kMaxTick;

    /// Its next command, if it wants to give one. After each it is asked again, up to kMaxBotCommandsPerTick,
    /// with `given` counting those of this tick. Null for a bot that never acts.
    std::function<std::optional<Command>(const World& world, int given)> decide{};
};

struct BotKind {
    /// Marks on the scale of skill. Bots below the first do not try to win.
    static constexpr int kNovice = 20;
    static constexpr int kCompetent = 30;
    static constexpr int kExpert = 40;

    std::string_view name;
    int skill;
    std::string_view summary;
    Bot (*make)(const Game& game, std::uint64_t seed);
};

/// By rising skill.
std::span<const BotKind> bot_kinds();

}  // namespace redoubt
