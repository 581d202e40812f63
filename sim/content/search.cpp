#include "sim/content/search.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include <fmt/core.h>

#include "core/io/json.hpp"
#include "core/io/text.hpp"
#include "sim/content/folder.hpp"
#include "sim/content/keys.hpp"
#include "sim/content/level_file.hpp"
#include "sim/content/names.hpp"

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

std::string folder_of(const std::string& file) {
    const fs::path folder = fs::path(file).parent_path();
    return folder.empty() ? "." : folder.string();
}

std::optional<std::string> find_game_around(const std::string& file) {
    std::error_code error;
    Problems ignored;
    for (fs::path folder = fs::canonical(folder_of(file), error); !error; folder = folder.parent_path()) {
        if (find_game_file(folder.string(), kMapFile, ignored) &&
            find_game_file(folder.string(), kLevelFile, ignored))
            return (fs::path(file).is_relative() ? fs::proximate(folder, error) : folder).string();
        if (!folder.has_relative_path()) break;
    }
    return std::nullopt;
}

}  // namespace redoubt
