#include "sim/legacy/run_spec.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "sim/legacy/language/command_text.hpp"
#include "sim/village/content/names.hpp"
#include "sim/village/rules/flaws.hpp"

namespace redoubt::inline legacy {
namespace {

/// Says something in one game's words, and reads that as another's.
template <class T>
Result<> translate(std::vector<T>& items, const Game& from, const Game& to,
                   Result<T> (*parse)(const Game&, Words)) {
    for (T& item : items) {
        const std::string text = to_string(from, item);
        Result<T> translated = parse(to, Words(text));
        if (!translated)
            return Diagnostic{translated.error().code, fmt::format("'{}' does not fit the changed game: {}",
                                                                   text, translated.error().message)};
        item = *std::move(translated);
    }
    return {};
}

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

Result<SavedState> translate(SavedState start, const Game& from, const Game& to) {
    State& state = start.state;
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
    const bool keeps_events = names_of(from.enemies) == names_of(to.enemies) &&
                              names_of(from.towers) == names_of(to.towers) && from.map == to.map;
    if (!keeps_events) start.events.clear();

    if (const std::optional<std::string> flaw = find_flaw(to, state))
        return Diagnostic{"bad-override", "the saved state does not fit the changed game: " + *flaw};
    return start;
}

/// Terrain and decorations are only drawn, except that a decoration keeps towers off its tile.
bool plays_alike(const Map& a, const Map& b) {
    const auto for_play = [](const Tile& tile) {
        return std::tuple(tile.direction, tile.flag, tile.is_buildable());
    };
    return a.width == b.width && std::ranges::equal(a.tiles, b.tiles, {}, for_play, for_play);
}

}  // namespace

std::vector<std::string_view> changed_parts(const Game& from, const Game& to) {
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

RunSpec plan_to_verify(Recording recording) {
    RunSpec spec{recording.header, recording.commands};
    spec.header.is_saved_game = false;
    spec.stop = recording.ending ? recording.ending->tick
                                 : std::min(kMaxTick, recording.last_tick + spec.header.checkpoint_every);
    spec.recording = std::make_shared<Recording>(std::move(recording));
    spec.compares_hashes = true;
    return spec;
}

void forget_hashes(RunSpec& spec) {
    if (!std::exchange(spec.compares_hashes, false) || spec.is_truncated()) return;
    const Ending& ending = *spec.recording->ending;
    spec.commands.insert(spec.commands.end(), ending.unplayed.begin(), ending.unplayed.end());
    if (ending.outcome != to_string(Outcome::running)) spec.stop = kMaxTick;
}

Result<> change_game(RunSpec& spec, std::shared_ptr<const Game> game) {
    Header& header = spec.header;
    if (!changed_parts(*header.game, *game).empty()) forget_hashes(spec);
    REDOUBT_TRY(translate(spec.commands, *header.game, *game, parse_timed_command));
    REDOUBT_TRY(translate(header.expectations, *header.game, *game, parse_expectation));
    if (header.start) {
        REDOUBT_TRY_ASSIGN(SavedState start, translate(*header.start, *header.game, *game));
        header.start = std::make_shared<SavedState>(std::move(start));
    }
    header.game = std::move(game);
    return {};
}

}  // namespace redoubt::inline legacy
