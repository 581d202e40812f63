#include "sim/skin/folders.hpp"

#include <array>
#include <filesystem>
#include <optional>

#include <fmt/core.h>

#include "core/io/file.hpp"
#include "core/io/text.hpp"
#include "sim/content/folder.hpp"
#include "sim/content/search.hpp"
#include "sim/skin/spelling.hpp"

namespace redoubt {
namespace {

namespace fs = std::filesystem;

/// What a folder of art may be called, in any case. The earlier name counts.
constexpr std::array<std::string_view, 2> kResourceFolderNames{"resources", "res"};

bool has_name(const fs::path& folder, std::string_view name) {
    return to_lower(folder.filename().string()) == name;
}

/// Of several spellings the last in order counts, which is the one in lower case.
std::optional<fs::path> subfolder_named(const fs::path& folder, std::string_view name) {
    std::optional<fs::path> found;
    std::error_code error;
    std::error_code ignored;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry);
         entry.increment(error)) {
        if (has_name(entry->path(), name) && entry->is_directory(ignored) && entry->path() > found)
            found = entry->path();
    }
    return found;
}

/// The nearest folder of art that is in `start`, beside it, or around it.
std::optional<fs::path> resources_near(const fs::path& start) {
    std::error_code error;
    const auto as_given = [&](const fs::path& found) {
        return start.is_relative() ? fs::proximate(found, error) : found;
    };
    fs::path folder = fs::canonical(start, error);
    for (int height = 0; folder.has_relative_path(); ++height, folder = folder.parent_path()) {
        for (const std::string_view name : kResourceFolderNames) {
            if (height == 0) {
                if (std::optional<fs::path> within = subfolder_named(start, name)) return within;
            } else if (height == 1) {
                if (const std::optional<fs::path> beside = subfolder_named(folder, name))
                    return as_given(*beside);
            }
            if (has_name(folder, name)) return as_given(folder);
        }
    }
    return std::nullopt;
}

}  // namespace

Result<std::string> find_skin_folder(const std::string& folder) {
    std::error_code error;
    const fs::directory_iterator listing(folder, error);
    if (error) {
        return Diagnostic{"cannot-read", fmt::format("cannot read the folder {}: {}", quote(folder),
                                                     to_lower(error.message()))};
    }
    if (const std::optional<fs::path> within = subfolder_named(folder, kResourceFolderNames.front()))
        return within->string();
    if (holds_skin_file(folder)) return folder;
    Problems ignored;
    const bool is_game = static_cast<bool>(find_game_file(folder, kMapFile, ignored));
    return (is_game ? resources_near(folder) : subfolder_named(folder, kResourceFolderNames.back()))
        .value_or(folder)
        .string();
}

std::vector<std::string> find_resource_folders(const std::string& game) {
    std::error_code error;
    if (!fs::is_directory(game, error)) return {};
    std::vector<std::string> found;
    const auto add_those_of = [&](const fs::path& folder) {
        const std::optional<fs::path> resources = resources_near(folder);
        if (resources && (found.empty() || !is_same_file(found.front(), *resources)))
            found.push_back(*resources);
    };
    add_those_of(game);
    Problems ignored;
    if (const Result<std::string> config = find_game_file(game, kConfigFile, ignored))
        add_those_of(folder_of(*config));
    return found;
}

}  // namespace redoubt
