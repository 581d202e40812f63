#pragma once

#include <cstdint>

#include "sim/bots/bot.hpp"

// Each bot's own file defines one of these, and `bot_kinds` lists it.
namespace redoubt {

Bot make_random_bot(const Game& game, std::uint64_t seed);
Bot make_greedy_bot(const Game& game, std::uint64_t seed);

}  // namespace redoubt
