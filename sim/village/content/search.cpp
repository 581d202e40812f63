#include "sim/village/content/search.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include <fmt/format.h>

#include "core/io/json.hpp"
#include "core/io/text.hpp"
#include "sim/village/content/keys.hpp"
#include "sim/village/content/level_file.hpp"
#include "sim/village/content/map_file.hpp"
#include "sim/village/content/names.hpp"

namespace redoubt {
namespace {

namespace fs = std::filesystem;

bool has_key(json::Value object, Section section, std::string_view name) {
    return std::ranges::any_of(object.members(), [&](const json::Member& member) {
        return find_key(section, member.name()) == find_key(section, name);
    });
}

std::vector<fs::path> list_visible(const fs::path& folder, std::vector<Diagnostic>& errors) {
    std::error_code error;
    std::vector<fs::path> paths;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry);
         entry.increment(error)) {
        if (!entry->path().filename().string().starts_with('.')) paths.push_back(entry->path());
    }
    if (error) {
        errors.push_back({"cannot-read",
                          fmt::format("cannot read the folder: {}", to_lower(error.message())),
                          {folder.string()}});
    }
    std::ranges::sort(paths);
    return paths;
}

void add_files(const std::string& folder, const std::vector<std::string>& files, FolderContents& contents) {
    const auto makes_a_level = [](const std::string& file) {
        return is_named(kMapFile, file) || is_named(kLevelFile, file);
    };
    const bool is_level = std::ranges::any_of(files, makes_a_level);
    if (is_level) contents.levels.push_back({folder});
    for (const std::string& file : files) {
        if (makes_a_level(file) || is_named(kConfigFile, file)) continue;
        if (is_level && to_lower(fs::path(file).extension().string()) == ".json" && holds_waves(file))
            contents.levels.back().other_waves.push_back(file);
        else
            contents.other_files.push_back(file);
    }
}

/// What some folders hold, of one type. A folder that cannot be listed holds nothing.
std::vector<fs::path> children_of(const std::vector<fs::path>& folders, fs::file_type type) {
    std::vector<fs::path> children;
    std::vector<Diagnostic> unlisted;
    std::error_code ignored;
    for (const fs::path& folder : folders) {
        for (const fs::path& path : list_visible(folder, unlisted)) {
            if (fs::status(path, ignored).type() == type) children.push_back(path.lexically_normal());
        }
    }
    return children;
}

bool has_file(const fs::path& folder, const GameFile& file) {
    Problems ignored;
    return static_cast<bool>(find_game_file(folder.string(), file, ignored));
}

bool is_game(const fs::path& folder) { return has_file(folder, kMapFile) && has_file(folder, kLevelFile); }

bool holds_map(const std::string& path) {
    const Result<Source> source = Source::read(path, kMaxGameFileBytes);
    Problems ignored;
    const std::optional<MapFile> map = source ? read_map(*source, ignored) : std::nullopt;
    return map && !map->spawn_tiles.empty();
}

bool holds_part(const std::string& path, const GameFile& file) {
    if (file.name == kMapFile.name) return holds_map(path);
    return file.name == kLevelFile.name ? holds_waves(path) : holds_config(path);
}

}  // namespace

FolderContents search_folder(const std::string& folder) {
    FolderContents contents;
    std::set<fs::path> visited;
    std::error_code ignored;
    for (std::vector<fs::path> pending{folder}; !pending.empty();) {
        const fs::path current = std::move(pending.back());
        pending.pop_back();
        if (!visited.insert(fs::weakly_canonical(current, ignored)).second) continue;
        std::vector<fs::path> folders;
        std::vector<std::string> files;
        for (fs::path& path : list_visible(current, contents.errors)) {
            const fs::file_status status = fs::status(path, ignored);
            // Reading a pipe or a device could wait for ever. A dangling link is kept, to be reported.
            if (fs::is_directory(status))
                folders.push_back(std::move(path));
            else if (!fs::is_other(status))
                files.push_back(path.string());
        }
        add_files(current.string(), files, contents);
        pending.insert(pending.end(), folders.rbegin(), folders.rend());
    }
    return contents;
}

bool holds_waves(const std::string& path) {
    const Result<Source> source = Source::read(path, kMaxGameFileBytes);
    if (!source) return false;
    const Result<json::Document> document = json::Document::parse_file(*source);
    if (!document) return fold(source->text()).find("spawnlist") != std::string::npos;
    return holds_waves(document->root());
}

bool holds_config(const std::string& path) {
    const Result<Source> source = Source::read(path, kMaxGameFileBytes);
    if (!source) return false;
    const Result<json::Document> document = json::Document::parse_file(*source);
    return document && (has_key(document->root(), Section::config, "tower") ||
                        has_key(document->root(), Section::config, "enemy"));
}

std::vector<std::string> find_games_below(const std::string& folder) {
    if (has_file(folder, kMapFile) || has_file(folder, kLevelFile)) return {};
    std::vector<std::string> games;
    std::vector<fs::path> folders{folder};
    for (int depth = 1; depth <= 2 && games.empty(); ++depth) {
        folders = children_of(folders, fs::file_type::directory);
        for (const fs::path& below : folders) {
            if (is_game(below)) games.push_back(below.string());
        }
    }
    return games;
}

std::vector<std::string> find_stand_ins(const std::string& folder, const GameFile& file) {
    constexpr int kMaxFilesRead = 200;
    std::vector<fs::path> folders = children_of({folder}, fs::file_type::directory);
    folders.insert(folders.begin(), folder);
    std::vector<std::string> found;
    int files_read = 0;
    for (const fs::path& path : children_of(folders, fs::file_type::regular)) {
        if (to_lower(path.extension().string()) != fs::path(file.name).extension()) continue;
        if (++files_read > kMaxFilesRead) break;
        if (holds_part(path.string(), file)) found.push_back(path.string());
    }
    return found;
}

std::string folder_of(const std::string& file) {
    const fs::path folder = fs::path(file).parent_path();
    return folder.empty() ? "." : folder.string();
}

std::optional<std::string> find_game_around(const std::string& file) {
    std::error_code error;
    for (fs::path folder = fs::canonical(folder_of(file), error); !error; folder = folder.parent_path()) {
        if (is_game(folder))
            return (fs::path(file).is_relative() ? fs::proximate(folder, error) : folder).string();
        if (!folder.has_relative_path()) break;
    }
    return std::nullopt;
}

}  // namespace redoubt
