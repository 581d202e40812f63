#include "sim/village/bots/kinds.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace redoubt {

std::span<const BotKind> bot_kinds() {
    static const auto by_skill = [] {
#define REDOUBT_BOT(function) function(),
        std::array kinds{REDOUBT_BOTS};
#undef REDOUBT_BOT
        std::ranges::sort(kinds, {}, [](const BotKind& kind) { return std::pair(kind.skill, kind.name); });
        return kinds;
    }();
    return by_skill;
}

}  // namespace redoubt
