#pragma once

#include "sim/village/rules/game.hpp"
#include "sim/village/view/skin.hpp"

namespace redoubt {

/// Every sheet that a game needs, made from the art in the program.
Skin own_skin(const Game& game);

}  // namespace redoubt
