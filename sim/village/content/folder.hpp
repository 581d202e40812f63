#pragma once

#include <string>
#include <string_view>

#include "core/io/result.hpp"
#include "sim/village/content/problems.hpp"

namespace redoubt {

inline constexpr std::size_t kMaxGameFileBytes = std::size_t{128} << 20;

/// One of the three files of a game.
struct GameFile {
    std::string_view name;
    std::string_view alias;
    bool is_inherited;      ///< A folder without it takes that of its nearest parent.
    std::string_view flag;  ///< The option that names a file to take its place.
};

inline constexpr GameFile kMapFile{"map.csv", "", false, "--map"};
inline constexpr GameFile kLevelFile{"level.json", "waves.json", false, "--level"};
inline constexpr GameFile kConfigFile{"config.json", "configs.json", true, "--config"};

/// Whether the last part of `path` is a spelling of that file's name.
bool is_named(const GameFile& file, const std::string& path);

/// The path of a game's file, whatever the case and separators of its name. If several files match, the one
/// nearest to our own spelling is taken, with a warning.
Result<std::string> find_game_file(const std::string& folder, const GameFile& file, Problems& problems);

}  // namespace redoubt
