#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/io/diagnostic.hpp"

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

/// The folder that a file is in, which is "." for a bare name.
std::string folder_of(const std::string& file);

/// The nearest folder around a file that has both a map and a level file.
std::optional<std::string> find_game_around(const std::string& file);

}  // namespace redoubt
