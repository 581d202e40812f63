#pragma once

#include "sim/village/skin/files.hpp"
#include "sim/village/skin/layouts.hpp"

namespace redoubt {

/// Replaces each sheet that a game uses and for which `files` has a good picture. No other file is read.
void replace_sheets(Skin& skin, const Game& game, SkinFiles& files);

}  // namespace redoubt
