#pragma once

#include "sim/village/rules/game.hpp"
#include "sim/village/skin/files.hpp"
#include "sim/village/view/skin.hpp"

namespace redoubt {

/// Our own art and particles for a game, with each replaced for which `files` has a good one.
Skin load_skin(const Game& game, SkinFiles& files);

/// Gathers the warnings that `load_skin` would give. With no game, those are the ones of the standard kinds
/// and of any other kind that a file is named after.
void check_art(const Game* game, SkinFiles& files);

}  // namespace redoubt
