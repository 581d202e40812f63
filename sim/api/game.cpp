#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include <redoubt/game.hpp>

#include "sim/api/parts.hpp"
#include "sim/interface/rules.hpp"
#include "sim/village/content/load.hpp"

namespace redoubt::api {

std::string Error::text() const { return to_string(Diagnostic{code, message, {file, line, column}}); }

void detail::misuse_result(const Error* error) {
    const std::string what = error == nullptr ? "the error of a Result that has a value"
                                              : "the value of a Result that has an error: " + error->text();
    std::fprintf(stderr, "redoubt: the program asked for %s\n", what.c_str());
    std::abort();
}

Error to_error(const Diagnostic& diagnostic) {
    return {diagnostic.code, diagnostic.message, diagnostic.where.file, diagnostic.where.line,
            diagnostic.where.column};
}

Result<> to_result(const redoubt::Result<>& result) { return result ? Result<>() : to_error(result.error()); }

Game::Parts::Parts(std::shared_ptr<const redoubt::Game> loaded, std::string called, IgnoredKeys left_out)
    : game(std::move(loaded)), name(std::move(called)), ignored(std::move(left_out)) {
    for (const std::string& key : ignored.all()) ignored_names.push_back(key);
    for (const TowerKind& kind : game->towers) tower_kinds.push_back(kind.name);
    for (const EnemyKind& kind : game->enemies) enemy_kinds.push_back(kind.name);
}

Result<Game> Game::load(const std::string& folder_or_name) { return load(folder_or_name, {}); }

Result<Game> Game::load(const std::string& folder_or_name, const LoadOptions& options) {
    LoadedGame loaded = load_game(folder_or_name);
    if (!loaded.game)
        return to_error(*std::ranges::find(loaded.diagnostics, Severity::error, &Diagnostic::severity));
    const redoubt::Result<> is_read = check_all_read(
        loaded.unread, {options.allow.begin(), options.allow.end()}, "LoadOptions::allow with");
    if (!is_read) return to_error(is_read.error());
    auto parts = std::make_shared<Parts>(std::make_shared<redoubt::Game>(*std::move(loaded.game)),
                                         name_of_game(folder_or_name), std::move(loaded.ignored));
    for (const Diagnostic& warning : loaded.diagnostics) parts->warnings.push_back(to_error(warning));
    return Game(std::move(parts));
}

const std::string& Game::name() const { return parts_->name; }
int Game::width() const { return parts_->game->map.width; }
int Game::height() const { return parts_->game->map.height; }
int Game::wave_count() const { return static_cast<int>(parts_->game->waves.size()); }
std::span<const std::string> Game::tower_kinds() const { return parts_->tower_kinds; }
std::span<const std::string> Game::enemy_kinds() const { return parts_->enemy_kinds; }
std::span<const Error> Game::warnings() const { return parts_->warnings; }
std::span<const std::string> Game::ignored_keys() const { return parts_->ignored_names; }

std::optional<Tile> Game::tile(int x, int y) const {
    const Map& map = parts_->game->map;
    if (!map.contains(x, y)) return std::nullopt;
    const redoubt::Tile& tile = map.at(x, y);
    return Tile{tile.terrain,
                tile.decoration,
                tile.direction == Direction::none ? std::nullopt : std::optional(to_facing(tile.direction)),
                std::max(tile.flag, 0),
                tile.flag == redoubt::Tile::kHome,
                tile.is_buildable()};
}

}  // namespace redoubt::api
