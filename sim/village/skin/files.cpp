#include "sim/village/skin/files.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "core/io/file.hpp"
#include "core/io/text.hpp"
#include "sim/village/content/folder.hpp"
#include "sim/village/skin/file_names.hpp"

namespace redoubt {
namespace {

namespace fs = std::filesystem;

/// What a folder of art may be called, in any case. The earlier name counts.
constexpr std::array<std::string_view, 2> kResourceFolderNames{"resources", "res"};

/// Of several spellings the last in order counts, which is the one in lower case.
std::optional<fs::path> subfolder_named(const fs::path& folder, std::string_view name) {
    std::optional<fs::path> found;
    for (const fs::path& each : list_folder(folder).folders) {
        if (to_lower(each.filename().string()) == name) found = each;
    }
    return found;
}

std::optional<fs::path> resources_within(const fs::path& folder) {
    for (const std::string_view name : kResourceFolderNames) {
        if (std::optional<fs::path> found = subfolder_named(folder, name)) return found;
    }
    return std::nullopt;
}

/// The folder of art that is in `start`, or else beside it, or else around it.
std::optional<fs::path> resources_near(const fs::path& start) {
    if (std::optional<fs::path> within = resources_within(start)) return within;
    std::error_code error;
    fs::path folder = fs::canonical(start, error);
    // The art of a folder that is a game itself is that game's.
    std::optional<fs::path> found =
        kMapFile.is_in(folder.parent_path()) ? std::nullopt : resources_within(folder.parent_path());
    for (; !found && folder.has_relative_path(); folder = folder.parent_path()) {
        if (std::ranges::count(kResourceFolderNames, to_lower(folder.filename().string())) > 0)
            found = folder;
    }
    return found && start.is_relative() ? fs::proximate(*found, error) : found;
}

}  // namespace

Result<std::string> find_skin_folder(const std::string& folder) {
    if (const std::string error = list_folder(folder).error; !error.empty())
        return Diagnostic{"cannot-read", fmt::format("cannot read the folder {}: {}", quote(folder), error)};
    if (const std::optional<fs::path> within = subfolder_named(folder, kResourceFolderNames.front()))
        return within->string();
    if (holds_skin_file(folder)) return folder;
    return (kMapFile.is_in(folder) ? resources_near(folder) : resources_within(folder))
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
    if (const Result<std::string> config = find_game_file(game, kConfigFile))
        add_those_of(folder_of(*config));
    return found;
}

SkinFiles::SkinFiles(std::span<const std::string> folders) {
    for (const std::string& folder : folders) {
        std::vector<File> files;
        for (const fs::path& path : list_folder(folder).files)
            files.push_back({path, path.stem(), extension_of(path.string())});
        if (!files.empty()) folders_.push_back(std::move(files));
    }
}

std::optional<std::string> SkinFiles::find(std::string_view stem,
                                           std::span<const std::string_view> extensions) const {
    if (empty()) return std::nullopt;
    const KindIndex spellings({stem});
    for (const std::vector<File>& files : folders_) {
        for (const std::string_view extension : extensions) {
            const File* best = nullptr;
            for (const File& file : files) {
                if (file.extension == extension &&
                    (file.stem == stem || (best == nullptr && spellings.find(file.stem))))
                    best = &file;
            }
            if (best) return best->path;
        }
    }
    return std::nullopt;
}

std::vector<std::string> SkinFiles::paths() const {
    std::vector<std::string> paths;
    for (const std::vector<File>& files : folders_) {
        for (const File& file : files) paths.push_back(file.path);
    }
    return paths;
}

void SkinFiles::warn_of_flaw(Diagnostic flaw, std::string_view consequence) {
    flaw.message += consequence;
    // Each reader has codes of its own, and a user needs one for all.
    flaw.code = "bad-resource";
    warn(std::move(flaw));
}

void SkinFiles::warn(Diagnostic warning) {
    warning.severity = Severity::warning;
    warnings_.push_back(std::move(warning));
}

}  // namespace redoubt
