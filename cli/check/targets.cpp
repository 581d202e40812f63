#include "cli/check/targets.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include <fmt/format.h>

#include "cli/legacy/games.hpp"
#include "cli/play_options.hpp"
#include "core/io/file.hpp"
#include "core/io/text.hpp"
#include "sim/village/content/folder.hpp"
#include "sim/village/content/search.hpp"
#include "sim/village/skin/folders.hpp"
#include "sim/village/skin/spelling.hpp"

namespace redoubt::cli {
namespace {

namespace fs = std::filesystem;

bool is_built_in(std::string_view name) { return std::ranges::binary_search(built_in_games(), name); }

Result<> require_existing(const std::string& path) {
    std::error_code error;
    if (fs::exists(path, error)) return {};
    const std::string reason = error ? to_lower(error.message()) : "there is no such file or folder";
    const std::vector<std::string_view> games = built_in_games();
    return Diagnostic{"cannot-read", reason + (nearest(path, games) ? suggest(path, games) : ""), {path}};
}

/// Whether a level reads this file when nothing is overridden.
bool reads(const std::string& level, const GameFile& part, const std::string& file) {
    Problems ignored;
    const Result<std::string> own = find_game_file(level, part, ignored);
    return own && is_same_file(*own, file);
}

/// The game of a single file: its own folder, or the one above if it lies apart, as in maps/ or levels/.
std::string game_of(const std::string& file) {
    const auto has_other_part = [&](const std::string& folder) {
        Problems ignored;
        return find_game_file(folder, extension_of(file) == ".csv" ? kLevelFile : kMapFile, ignored);
    };
    const std::string own = folder_of(file);
    const std::string above = (fs::path(own) / "..").lexically_normal().string();
    return !has_other_part(own) && has_other_part(above) ? above : own;
}

class Finder {
public:
    explicit Finder(const Arguments& arguments)
        : game_(arguments.text(kGame)), overrides_(overrides_of(arguments)) {}

    Result<CheckTargets> find(std::span<const std::string> paths) && {
        for (const auto& file : {overrides_.map, overrides_.level, overrides_.config}) {
            if (file) REDOUBT_TRY(require_existing(*file));
        }
        if (game_ && !is_built_in(*game_)) REDOUBT_TRY(require_existing(*game_));
        for (const std::string& path : paths) REDOUBT_TRY(add_path(path));
        if (game_ && !(targets_.scripts.empty() && targets_.skins.empty()))
            add_level({*game_, *game_, overrides_});
        if (seen_.empty() && targets_.errors.empty())
            return Diagnostic{"nothing-to-check", "there is no level, script, replay or skin to check there"};
        return std::move(targets_);
    }

private:
    Result<> add_path(const std::string& path) {
        std::error_code ignored;
        if (fs::is_directory(path, ignored)) {
            add_folder(path);
        } else if (is_built_in(path)) {
            add_level({path, path, overrides_});
        } else {
            REDOUBT_TRY(require_existing(path));
            if (!add_play(path)) return add_game_file(path);
        }
        return {};
    }

    void add_folder(const std::string& folder) {
        const FolderContents contents = search_folder(folder);
        for (const FolderContents::Level& level : contents.levels) {
            add_level({level.folder, level.folder, overrides_});
            if (overrides_.level) continue;
            for (const std::string& waves : level.other_waves)
                add_part(level.folder, kLevelFile, &Overrides::level, waves);
        }
        for (const std::string& file : contents.other_files) {
            if (!add_play(file)) add_spare_part(file);
        }
        std::ranges::copy(contents.errors, std::back_inserter(targets_.errors));
        if (contents.levels.empty()) add_skin(folder);
    }

    void add_skin(const std::string& named) {
        const Result<std::string> folder = find_skin_folder(named);
        if (folder && (holds_skin_file(*folder) || holds_misnamed_file(*folder)) &&
            seen_.insert(identity_of(*folder)).second)
            targets_.skins.push_back(*folder);
    }

    /// Waves in a folder below a game, and another config beside one, are checked with that game.
    void add_spare_part(const std::string& file) {
        if (extension_of(file) != ".json") return;
        const std::optional<std::string> game = find_game_around(file);
        if (game && !overrides_.level && holds_waves(file))
            add_part(*game, kLevelFile, &Overrides::level, file);
        else if (game && !overrides_.config && is_same_file(*game, folder_of(file)) && holds_config(file))
            add_part(*game, kConfigFile, &Overrides::config, file);
    }

    /// Adds a script, a replay or a saved game, and says whether it is one.
    bool add_play(const std::string& file) {
        const std::string extension = extension_of(file);
        if (extension != ".script" && extension != ".replay" && extension != ".save") return false;
        if (seen_.insert(identity_of(file)).second)
            (extension == ".script" ? targets_.scripts : targets_.replays).push_back(file);
        return true;
    }

    Result<> add_game_file(const std::string& file) {
        const std::string game = game_.value_or(game_of(file));
        const bool is_json = extension_of(file) == ".json";
        if (extension_of(file) == ".csv")
            add_part(game, kMapFile, &Overrides::map, file);
        else if (is_named(kConfigFile, file) || (is_json && holds_config(file)))
            add_config(file);
        else if (is_named(kLevelFile, file) || (is_json && holds_waves(file)))
            add_part(game, kLevelFile, &Overrides::level, file);
        else
            return Diagnostic{"nothing-to-check",
                              "this is not a map, a level, a config, a .script, a .replay or a .save",
                              {file}};
        return {};
    }

    /// A config is checked with every level that shares it.
    void add_config(const std::string& file) {
        bool is_in_use = false;
        if (!game_) {
            for (const FolderContents::Level& level : search_folder(folder_of(file)).levels) {
                if (!reads(level.folder, kConfigFile, file)) continue;
                add_part(level.folder, kConfigFile, &Overrides::config, file);
                is_in_use = true;
            }
        }
        if (!is_in_use) add_part(game_.value_or(folder_of(file)), kConfigFile, &Overrides::config, file);
    }

    void add_part(const std::string& game, const GameFile& part, std::optional<std::string> Overrides::* slot,
                  const std::string& file) {
        LevelTarget level{game, game, overrides_};
        if (level.overrides.*slot || !reads(game, part, file)) {
            level.path = file;
            level.overrides.*slot = file;
        }
        add_level(std::move(level));
    }

    void add_level(LevelTarget level) {
        if (seen_.insert(identity_of(level.path)).second) targets_.levels.push_back(std::move(level));
    }

    std::optional<std::string> game_;
    Overrides overrides_;
    CheckTargets targets_;
    std::set<std::string> seen_;
};

}  // namespace

Result<CheckTargets> find_targets(std::span<const std::string> paths, const Arguments& arguments) {
    return Finder(arguments).find(paths);
}

std::string identity_of(const std::string& path) {
    std::error_code error;
    const fs::path canonical = fs::canonical(path, error);
    return error ? path : canonical.string();
}

}  // namespace redoubt::cli
