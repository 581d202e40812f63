#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/village/rules/game.hpp"

// What is worked out from a game once all its keys are read.
namespace redoubt {

/// Something that is wrong between the keys of a config.
struct ConfigFault {
    std::string_view code;
    std::vector<std::string> path;  ///< The keys that lead to it, such as "enemy", "ooze" and "splits_into".
    std::string message;
};

/// Gives each kind that the config refers to its one name, and finds what keeps it from being played
/// with a level of so many waves.
std::vector<ConfigFault> resolve_config(Game& game, std::size_t waves);

/// Fills in every derived field of a game that has no such fault. Call it again after a change.
void derive_tables(Game& game);

}  // namespace redoubt
