#include "sim/village/content/load.hpp"

#include <algorithm>
#include <filesystem>
#include <functional>

#include <fmt/format.h>

#include "core/io/shell.hpp"
#include "core/io/text.hpp"
#include "data/embedded.hpp"
#include "sim/village/content/advice.hpp"
#include "sim/village/content/config_file.hpp"
#include "sim/village/content/folder.hpp"
#include "sim/village/content/level_file.hpp"
#include "sim/village/content/map_file.hpp"
#include "sim/village/content/search.hpp"
#include "sim/village/content/setting.hpp"
#include "sim/village/content/write.hpp"

namespace redoubt {
namespace {

/// Gives the text of one of a game's own files, and notes its path if it has one.
using Origin = std::function<Result<Source>(const GameFile&, Problems&, std::vector<std::string>& paths)>;

Result<Source> read_path(const std::string& path, std::vector<std::string>& paths) {
    paths.push_back(path);
    return Source::read(path, kMaxGameFileBytes);
}

bool is_error(const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; }

/// Reads the three files, each as far as it can whatever became of the others, and joins them.
class Loader {
public:
    Loader(Origin origin, const Overrides& overrides) : origin_(std::move(origin)), overrides_(&overrides) {}

    LoadedGame load() && {
        std::optional<MapFile> map = load_map();
        std::optional<Config> config = load_config();
        Game game;
        game.waves = load_level(
            {config ? &config->enemies : nullptr, map && map->is_whole() ? &map->spawn_numbers : nullptr});
        if (map) {
            advise_on(*map, game.waves);
            game.map = std::move(map->map);
            game.routes = std::move(map->routes);
            loaded_.marks = std::move(map->marks);
        }
        if (config) {
            game.enemies = std::move(config->enemies);
            game.towers = std::move(config->towers);
            game.hero = config->hero;
            game.settings = config->settings;
            game.window = std::move(config->window);
        }
        const bool is_playable = std::ranges::none_of(loaded_.diagnostics, is_error);
        REDOUBT_ASSERT(!is_playable || (map && config));
        (is_playable ? loaded_.game.emplace() : loaded_.draft) = std::move(game);
        return std::move(loaded_);
    }

private:
    void advise_on(MapFile& map, const std::vector<Wave>& waves) {
        REDOUBT_ASSERT(map_source_);
        Problems problems;
        find_unused_road(*map_source_, map, problems);
        if (!may_lack_entries_) find_unused_spawn_points(*map_source_, map, waves, level_name_, problems);
        std::move(problems).move_to(loaded_.advice);
    }

    std::optional<Source> open(const GameFile& file, const std::optional<std::string>& path,
                               Problems& problems) {
        Result<Source> source =
            path ? read_path(*path, loaded_.files) : origin_(file, problems, loaded_.files);
        if (source) return *std::move(source);
        problems.add(source.error());
        return std::nullopt;
    }

    std::optional<MapFile> load_map() {
        Problems problems;
        map_source_ = open(kMapFile, overrides_->map, problems);
        std::optional<MapFile> map = map_source_ ? read_map(*map_source_, problems) : std::nullopt;
        std::move(problems).move_to(loaded_.diagnostics);
        return map;
    }

    std::optional<Config> read_with_settings(const Source& source, Problems& of_file,
                                             Problems& of_settings) const {
        std::optional<Config> config = read_config(source, of_file);
        if (!config) return config;
        for (const std::string& setting : overrides_->settings) apply_setting(setting, *config, of_settings);
        leave_out_unarmed_towers(*config, of_file);
        return config;
    }

    void keep_unread(const Problems& problems, std::set<std::string>& names) {
        for (const UnreadKey& key : problems.unread()) {
            loaded_.unread.push_back(key);
            names.insert(key.name);
        }
    }

    std::optional<Config> load_config() {
        Problems problems;
        const std::optional<Source> source = open(kConfigFile, overrides_->config, problems);
        Problems of_settings;
        std::optional<Config> config;
        if (source) {
            // A config says which of its own keys to ignore, so it is read once just to learn that.
            Problems unheard;
            if (const std::optional<Config> first = read_with_settings(*source, unheard, unheard))
                ignore_ = first->ignore;
            problems.ignore(ignore_);
            of_settings.ignore(ignore_);
            config = read_with_settings(*source, problems, of_settings);
        }
        for (Problems* each : {&problems, &of_settings}) {
            keep_unread(*each, loaded_.ignored.config);
            std::move(*each).move_to(loaded_.diagnostics);
        }
        if (source && config) {
            Problems advice;
            find_unaffordable_start(*source, *config, loaded_.diagnostics, advice);
            std::move(advice).move_to(loaded_.advice);
        }
        return config;
    }

    std::vector<Wave> load_level(LevelContext context) {
        Problems problems;
        problems.ignore(ignore_);
        const std::optional<Source> source = open(kLevelFile, overrides_->level, problems);
        std::vector<Wave> waves = source ? read_level(*source, context, problems) : std::vector<Wave>{};
        if (source) level_name_ = std::filesystem::path(source->name()).filename().string();
        may_lack_entries_ = problems.has("limit") ||
                            (problems.has("wrong-type") && std::ranges::any_of(waves, [](const Wave& wave) {
                                 return wave.entries.empty();
                             }));
        keep_unread(problems, loaded_.ignored.level);
        std::move(problems).move_to(loaded_.diagnostics);
        return waves;
    }

    Origin origin_;
    const Overrides* overrides_;
    LoadedGame loaded_;
    std::optional<Source> map_source_;  ///< Outlives the map's cells, which are views into it.
    std::vector<std::string> ignore_;   ///< The names in `rules.ignore`.
    std::string level_name_;
    bool may_lack_entries_ = false;  ///< Whether a spawn list could not be read.
};

/// The first path as a shell takes it, and how many others there are.
std::string first_of_paths(const std::vector<std::string>& paths) {
    return shell_word(paths.front()) +
           (paths.size() > 1 ? fmt::format(" (the first of {})", paths.size()) : "");
}

Origin from_folder(const std::string& folder) {
    return [folder](const GameFile& file, Problems& problems,
                    std::vector<std::string>& paths) -> Result<Source> {
        const Result<std::string> path = find_game_file(folder, file, problems);
        if (path) return read_path(*path, paths);
        Diagnostic error = path.error();
        if (const std::vector<std::string> others = find_stand_ins(folder, file); !others.empty())
            error.message +=
                fmt::format("; to use another file, give {} {}", file.flag, first_of_paths(others));
        return error;
    };
}

Origin from_built_in(const std::string& name) {
    return [name](const GameFile& file, Problems& /*problems*/, std::vector<std::string>& /*paths*/) {
        const std::string path = fmt::format("{}/{}", name, file.name);
        const std::span<const EmbeddedFile> files = embedded_games();
        const auto found = std::ranges::find(files, path, &EmbeddedFile::path);
        REDOUBT_ASSERT(found != files.end());
        return Source::decode(path, std::string(found->bytes));
    };
}

/// Each text can be taken once.
Origin from_texts(GameTexts& texts) {
    return [&texts](const GameFile& file, Problems& /*problems*/, std::vector<std::string>& /*paths*/) {
        std::string* text = &texts.config;
        if (file.name == kMapFile.name) text = &texts.map;
        if (file.name == kLevelFile.name) text = &texts.level;
        return Source::decode(fmt::format("<recorded {}>", file.name), std::move(*text));
    };
}

LoadedGame load_folder(const std::string& folder, const Overrides& overrides) {
    const std::vector<std::string> below =
        overrides.map && overrides.level ? std::vector<std::string>() : find_games_below(folder);
    if (below.empty()) return Loader(from_folder(folder), overrides).load();
    LoadedGame failed;
    failed.diagnostics.push_back(
        {"missing-file",
         fmt::format("the folder has no {} or {}, but there is a game below it; name that folder instead: {}",
                     kMapFile.name, kLevelFile.name, first_of_paths(below)),
         {folder}});
    return failed;
}

Diagnostic no_such_game(const std::string& name, bool is_file) {
    const std::vector<std::string_view> games = built_in_games();
    std::string message = quote(name) + (is_file ? " is a file, but a game is a folder or a built-in game"
                                                 : " is neither a folder nor a built-in game");
    for (const std::string_view game : games)
        message +=
            fmt::format("{}{}{}", game == games.front() ? " (" : ", ", game, game == games.back() ? ")" : "");
    if (nearest(name, games)) message += suggest(name, games);
    return {"unknown-game", message};
}

}  // namespace

LoadedGame load_game(const std::string& folder_or_name, const Overrides& overrides) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(folder_or_name, error);
    if (std::filesystem::is_directory(status)) return load_folder(folder_or_name, overrides);
    if (std::ranges::binary_search(built_in_games(), std::string_view(folder_or_name)))
        return Loader(from_built_in(folder_or_name), overrides).load();

    LoadedGame failed;
    if (error == std::errc::permission_denied)
        failed.diagnostics.push_back(
            {"cannot-read", "cannot read the folder: permission denied", {folder_or_name}});
    else
        failed.diagnostics.push_back(no_such_game(folder_or_name, std::filesystem::exists(status)));
    return failed;
}

LoadedGame patch_game(const Game& game, const Overrides& overrides) {
    GameTexts texts = write_game(game);
    LoadedGame patched = Loader(from_texts(texts), overrides).load();
    if (patched.game) patched.game->max_alive = game.max_alive;
    return patched;
}

std::vector<std::string_view> built_in_games() {
    std::vector<std::string_view> names;
    for (const EmbeddedFile& file : embedded_games()) {
        const std::size_t slash = file.path.find('/');
        if (file.path.substr(slash + 1) == kMapFile.name) names.push_back(file.path.substr(0, slash));
    }
    std::ranges::sort(names);
    return names;
}

}  // namespace redoubt
