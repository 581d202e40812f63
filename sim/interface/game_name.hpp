#pragma once

#include <string>

namespace redoubt {

/// What a replay calls the game in that folder: no path, so that it is the same on every machine.
std::string name_of_game(const std::string& game);

}  // namespace redoubt
