#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/io/source.hpp"
#include "sim/content/problems.hpp"
#include "sim/rules/game.hpp"

namespace redoubt {

/// The parts of a Game that config.json gives.
struct Config {
    Window window{};
    Settings settings{};
    HeroKind hero{};
    std::vector<TowerKind> towers{};   ///< Sorted by name. A new kind with no bullet has a bullet speed of 0.
    std::vector<EnemyKind> enemies{};  ///< Sorted by name.
    std::map<std::string, Position> without_bullet{};  ///< Where each such tower kind is defined.
};

/// Reads all that it can: a bad value keeps its default. Nothing if the file does not even tell its kinds.
std::optional<Config> read_config(const Source& source, Problems& problems);

/// Removes the tower kinds that still have no bullet, each with a warning.
void leave_out_unarmed_towers(Config& config, Problems& problems);

}  // namespace redoubt
