#pragma once

#include "sim/village/bots/bot.hpp"

// Each players/NAME.cpp defines `BotKind NAME_bot()`, and the build lists them in REDOUBT_BOTS.
namespace redoubt {

#define REDOUBT_BOT(function) BotKind function();
REDOUBT_BOTS
#undef REDOUBT_BOT

}  // namespace redoubt
