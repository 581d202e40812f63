#include "sim/village/content/folder.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>
#include <tuple>
#include <vector>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/village/content/names.hpp"

namespace redoubt {
namespace {

namespace fs = std::filesystem;

/// The names in a folder that spell `file`, best first.
std::vector<std::string> list_matches(const fs::path& folder, const GameFile& file, std::error_code& error) {
    const std::string ours = fold(file.name);
    std::vector<std::string> names;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry);
         entry.increment(error)) {
        if (is_named(file, entry->path().string())) names.push_back(entry->path().filename().string());
    }
    std::ranges::sort(names, {}, [&](const std::string& name) {
        return std::tuple(name != file.name, fold(name) != ours, name);
    });
    return names;
}

std::string choose(const fs::path& folder, const std::vector<std::string>& names, Problems& problems) {
    std::string path = (folder / names.front()).string();
    for (std::size_t i = 1; i < names.size(); ++i) {
        problems.add({"ambiguous-file",
                      fmt::format("this file is read, and {} beside it is ignored; remove or rename one",
                                  quote(names[i])),
                      {path},
                      Severity::warning});
    }
    return path;
}

/// Whether a name is that of `file` with a slip, or in another format for data, such as "map.csv.txt". Source
/// code such as "map.h" is neither.
bool is_near_miss(const std::string& name, const GameFile& file) {
    constexpr auto kDataFormats = std::to_array<std::string_view>(
        {".csv", ".json", ".json5", ".jsonc", ".ods", ".tsv", ".txt", ".xls", ".xlsx", ".yaml", ".yml"});
    const fs::path found = to_lower(name);
    const fs::path wanted = file.name;
    const std::string stem = found.stem().string();
    if (stem == wanted.stem())
        return std::ranges::count(kDataFormats, found.extension().string()) > 0 ||
               nearest(found.extension().string(), std::array{file.name.substr(file.name.find('.'))});
    return stem == file.name ||
           (found.extension() == wanted.extension() && nearest(found.string(), std::array{file.name}));
}

std::optional<std::string> find_near_miss(const fs::path& folder, const GameFile& file) {
    std::set<std::string> names;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry);
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (is_near_miss(name, file)) names.insert(name);
    }
    return names.empty() ? std::nullopt : std::optional(*names.begin());
}

std::optional<std::string> find_above(const fs::path& start, const GameFile& file, Problems& problems) {
    std::error_code error;
    for (fs::path folder = fs::canonical(start, error); folder.has_relative_path();) {
        folder = folder.parent_path();
        const std::vector<std::string> names = list_matches(folder, file, error);
        if (names.empty()) continue;
        const fs::path relative = start.is_relative() ? fs::proximate(folder, error) : fs::path();
        return choose(relative.empty() ? folder : relative, names, problems);
    }
    return std::nullopt;
}

}  // namespace

bool is_named(const GameFile& file, const std::string& path) {
    const std::string name = fs::path(path).filename().string();
    // Editors and archivers leave files such as "map.csv~", "#map.csv#" and "._map.csv" beside the real one.
    if (name.starts_with('.') || name.ends_with('~') || name.ends_with('#')) return false;
    const std::string folded = fold(name);
    return folded == fold(file.name) || (!file.alias.empty() && folded == fold(file.alias));
}

Result<std::string> find_game_file(const std::string& folder, const GameFile& file, Problems& problems) {
    std::error_code error;
    const std::vector<std::string> names = list_matches(folder, file, error);
    if (error) {
        return Diagnostic{
            "cannot-read",
            fmt::format("cannot look for {} in the folder: {}", file.name, to_lower(error.message())),
            {folder}};
    }
    if (!names.empty()) return choose(folder, names, problems);
    const std::optional<std::string> near_miss = find_near_miss(folder, file);
    const std::string hint = near_miss ? fmt::format("; is {} meant to be it?", quote(*near_miss)) : "";
    if (std::optional<std::string> path =
            file.is_inherited ? find_above(folder, file, problems) : std::nullopt) {
        if (near_miss)
            problems.add({"ambiguous-file",
                          fmt::format("the folder has no {}, so {} is read{}", file.name, *path, hint),
                          {folder},
                          Severity::warning});
        return *std::move(path);
    }
    return Diagnostic{"missing-file",
                      fmt::format("the folder has no {}{}{}{}{}", file.name, file.alias.empty() ? "" : " or ",
                                  file.alias, file.is_inherited ? ", nor has any folder above it" : "", hint),
                      {folder}};
}

}  // namespace redoubt
