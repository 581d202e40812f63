#include "sim/village/simulation/changed_game.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "sim/village/rules/flaws.hpp"
#include "sim/village/rules/raw.hpp"

namespace redoubt {
namespace {

/// Gives each entity the kind that has its kind's name in the other game.
template <class Entity, class Kind>
Result<> translate_kinds(std::vector<Entity>& entities, const std::vector<Kind>& from,
                         const std::vector<Kind>& to) {
    for (Entity& entity : entities) {
        const std::string& name = from[to_raw(entity.kind)].name;
        const auto kind = std::ranges::find(to, name, &Kind::name);
        if (kind == to.end())
            return Diagnostic{
                "bad-override",
                fmt::format("the saved state has a {}, and the changed game has no such kind", name)};
        entity.kind = from_raw<decltype(entity.kind)>(kind - to.begin());
    }
    return {};
}

std::vector<Upgrade> translate_upgrades(const std::vector<Upgrade>& upgrades, const Game& from,
                                        const Game& to) {
    std::vector<Upgrade> translated;
    for (const TowerKind& kind : to.towers) {
        const auto old = std::ranges::find(from.towers, kind.name, &TowerKind::name);
        translated.push_back({from_raw<TowerKindId>(std::ssize(translated)),
                              old == from.towers.end() ? 0 : upgrades[old - from.towers.begin()].level});
    }
    return translated;
}

/// Terrain and decorations are only drawn, except that a decoration keeps towers off its tile.
bool plays_alike(const Map& a, const Map& b) {
    const auto for_play = [](const Tile& tile) {
        return std::tuple(tile.direction, tile.flag, tile.is_buildable());
    };
    return a.width == b.width && std::ranges::equal(a.tiles, b.tiles, {}, for_play, for_play);
}

}  // namespace

std::vector<std::string_view> find_changed_parts(const Game& from, const Game& to) {
    // Whatever else a game has, now or later, counts as its config.
    const auto config_of = [](Game game) {
        game.map = {};
        game.routes = {};
        game.waves = {};
        game.window = {};
        return game;
    };
    std::vector<std::string_view> parts;
    if (!plays_alike(from.map, to.map)) parts.emplace_back("map");
    if (from.waves != to.waves) parts.emplace_back("waves");
    if (config_of(from) != config_of(to)) parts.emplace_back("config");
    return parts;
}

Result<State> translate_state(State state, const Game& from, const Game& to) {
    REDOUBT_TRY(translate_kinds(state.enemies, from.enemies, to.enemies));
    REDOUBT_TRY(translate_kinds(state.towers, from.towers, to.towers));
    REDOUBT_TRY(translate_kinds(state.bullets, from.towers, to.towers));
    state.upgrades = translate_upgrades(state.upgrades, from, to);
    for (Enemy& enemy : state.enemies) {
        const EnemyKind& kind = to.kind(enemy.kind);
        enemy.hp = std::min(enemy.hp, kind.hp);
        if (kind.heals() != (enemy.heal_at != Tick{}))
            enemy.heal_at = kind.heals() ? state.globals.tick + kind.heal_interval : Tick{};
    }
    if (const std::optional<std::string> flaw = find_flaw(to, state))
        return Diagnostic{"bad-override", "the saved state does not fit the changed game: " + *flaw};
    return state;
}

}  // namespace redoubt
