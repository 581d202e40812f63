#include "sim/village/bots/kinds.hpp"
#include "sim/village/bots/style.hpp"

namespace redoubt {

BotKind greedy_bot() {
    return {"greedy", BotKind::kCompetent,
            "Buys the most damage over the road for its coins, and flies the hero well",
            [](const Game& game, std::uint64_t seed) { return make_player(game, Style::usual(seed)); }};
}

}  // namespace redoubt
