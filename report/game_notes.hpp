#pragma once

#include <string>
#include <vector>

#include "sim/tools/stored_result.hpp"

namespace redoubt::report {

/// One way in which the game that was played differs from its files.
struct GameNote {
    std::string label;
    std::string text;  ///< The user's, and printable.
};

/// The overrides and the ignored keys of a result, for any form of it to show beside the verdict.
std::vector<GameNote> game_notes(const ResultHeader& header);

}  // namespace redoubt::report
