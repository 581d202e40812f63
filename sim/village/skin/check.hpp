#pragma once

#include "sim/village/rules/game.hpp"
#include "sim/village/skin/files.hpp"

namespace redoubt {

/// Gathers the warnings that loading the pictures and scripts would give. With no game, those are the ones
/// of the standard kinds and of any other kind that a file is named after.
void check_art(const Game* game, SkinFiles& files);

}  // namespace redoubt
