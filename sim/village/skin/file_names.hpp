#pragma once

#include <string>

#include "sim/village/rules/game.hpp"
#include "sim/village/skin/files.hpp"

// Tells the files that are meant for us from the many others in a game's resources.
namespace redoubt {

/// Whether a file has a name that some game could take a picture, a script or a sound from.
bool is_skin_file(const std::string& path);

/// Whether a folder has such a file.
bool holds_skin_file(const std::string& folder);

/// Whether it has a file that is nearly named as one.
bool holds_misnamed_file(const std::string& folder);

/// Warns of each unused file that is nearly named as one which its folder lacks.
void warn_of_misnamed(const Game& game, SkinFiles& files);

}  // namespace redoubt
