#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/io/json.hpp"
#include "sim/village/content/records.hpp"
#include "sim/village/rules/game.hpp"

namespace redoubt {

/// What config.json gives.
struct Config {
    /// How and where the file defines a tower.
    struct Definition {
        std::string key;
        Position where;
    };

    /// It has no map and no waves. A new kind of tower with no bullet has a bullet speed of 0.
    Game game{};
    std::map<std::string, Definition> without_bullet{};  ///< By the name of each such kind.
    std::vector<std::string> ignore{};                   ///< The names in `rules.ignore`.
    std::set<double> replaced{};                         ///< The numbers that settings have overwritten.
    bool names_armor_rule = false;
};

/// Reads all that it can: a bad value keeps its default. Nothing if the file does not even tell its kinds.
std::optional<Config> read_config(const Source& source, Problems& problems);

/// Reads the hero, `endless` or `splits_into` whole, as a setting may give them.
template <class Part>
void read_part(Part& part, const GivenValue& given, Config& config, Problems& problems);

/// Reads the value of `rules.ignore`.
std::vector<std::string> read_ignore_list(json::Value list, Problems& problems);

/// Removes the tower kinds that still have no bullet, each with a warning.
void leave_out_unarmed_towers(Config& config, Problems& problems);

/// Changes one key of a config, as in "tower.archer.damage[3]=20". Its problems quote the setting.
void apply_setting(std::string_view setting, Config& config, Problems& problems);

}  // namespace redoubt
