#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/io/diagnostic.hpp"
#include "sim/village/content/folder.hpp"

namespace redoubt {

/// What a folder and those below it hold. Paths begin with the folder's own, and are in order of name.
struct FolderContents {
    struct Level {
        std::string folder;
        std::vector<std::string> other_waves{};  ///< Level files beside its own, for the same map.
    };

    std::vector<Level> levels{};
    std::vector<std::string> other_files{};
    std::vector<Diagnostic> errors{};  ///< One for each folder that cannot be listed.
};

/// A folder with a map or a level file is a level. Hidden names are skipped, and each folder is visited once,
/// however many links lead to it.
FolderContents search_folder(const std::string& folder);

/// Whether a file with any name holds waves: it is a level, or would be but for its syntax.
bool holds_waves(const std::string& path);

/// Whether a file with any name is an object with a config's sections.
bool holds_config(const std::string& path);

/// The games one or two folders below a folder that has neither a map nor a level file of its own.
std::vector<std::string> find_games_below(const std::string& folder);

/// The files in a folder, or one folder down, that have another name than `file` but hold what it would.
std::vector<std::string> find_stand_ins(const std::string& folder, const GameFile& file);

/// The folder that a file is in, which is "." for a bare name.
std::string folder_of(const std::string& file);

/// The nearest folder around a file that has both a map and a level file.
std::optional<std::string> find_game_around(const std::string& file);

}  // namespace redoubt
