#include "sim/bots/kinds.hpp"

#include <array>

namespace redoubt {
namespace {

Bot make_idle_bot(const Game& /*game*/, std::uint64_t /*seed*/) { return {}; }

constexpr auto kBotKinds = std::to_array<BotKind>({
    {"idle", "Does nothing", make_idle_bot},
    {"random", "Makes legal moves at random", make_random_bot},
    {"greedy", "Builds where it covers most road, upgrades, and flies the hero to fight and collect",
     make_greedy_bot},
});

}  // namespace

std::span<const BotKind> bot_kinds() { return kBotKinds; }

}  // namespace redoubt
