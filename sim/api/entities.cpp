#include <algorithm>

#include <redoubt/entities.hpp>

#include "sim/api/parts.hpp"
#include "sim/village/simulation/command_text.hpp"

namespace redoubt::api {
namespace {

// The installed enums are frozen, and these are the inner ones that they are cast from.
static_assert(static_cast<int>(Outcome::lost) == static_cast<int>(redoubt::Outcome::lost));
static_assert(static_cast<int>(Facing::right) + 1 == static_cast<int>(Direction::right));
static_assert(static_cast<int>(Event::Type::chained) + 1 == kEventTypes.size());
static_assert(kTicksPerSecond == kSecond.raw);

Id to_id(redoubt::Id id) { return static_cast<Id>(id); }

}  // namespace

Facing to_facing(Direction direction) { return static_cast<Facing>(static_cast<int>(direction) - 1); }

Event to_event(const redoubt::Game& game, const redoubt::Event& event) {
    const auto type = static_cast<Event::Type>(event.type);
    const std::string_view kind = kind_name(game, event);
    return {type, event.tick.raw, to_id(event.subject), kind, to_tiles(event.at), to_tiles(event.target)};
}

const Game& World::game() const { return parts_->game; }
std::span<const Event> World::events() const { return parts_->events; }
std::string World::hash() const { return to_hex(parts_->play.hash()); }

WorldStatus World::status() const {
    const Globals& globals = parts_->world().globals;
    return {static_cast<Outcome>(globals.outcome),
            globals.tick.raw,
            globals.wave,
            to_number(globals.home_hp),
            globals.coins.raw,
            globals.kills,
            globals.leaks,
            parts_->play.refused(),
            globals.cheated};
}

Hero World::hero() const {
    const redoubt::Hero& hero = parts_->world().hero;
    const Tick tick = parts_->play.tick();
    return {to_tiles(hero.at), to_facing(hero.facing), to_number(hero.mana), hero.flash.runs_after(tick),
            hero.impact.runs_after(tick)};
}

std::vector<Enemy> World::enemies() const {
    const redoubt::World& world = parts_->world();
    std::vector<Enemy> all;
    all.reserve(world.enemies.size());
    world.for_each_enemy([&](const redoubt::Enemy& enemy) {
        const EnemyKind& kind = world.game->kind(enemy.kind);
        all.push_back({to_id(enemy.id), kind.name, to_tiles(enemy.at), to_number(enemy.hp),
                       to_number(full_hp(kind, enemy.hp_factor)), enemy.slow > Speed{}});
    });
    std::ranges::sort(all, {}, &Enemy::id);
    return all;
}

std::vector<Tower> World::towers() const {
    std::vector<Tower> all;
    for (const redoubt::Tower& tower : parts_->world().towers.all())
        all.push_back({to_id(tower.id), parts_->world().game->kind(tower.kind).name, tower.x, tower.y,
                       static_cast<int>(tower.level)});
    return all;
}

std::vector<Bullet> World::bullets() const {
    std::vector<Bullet> all;
    all.reserve(parts_->world().bullets.size());
    for (const redoubt::Bullet& bullet : parts_->world().bullets)
        all.push_back({to_id(bullet.id), parts_->world().game->kind(bullet.kind).name, to_tiles(bullet.at),
                       to_tiles(bullet.step)});
    return all;
}

std::vector<Drop> World::drops() const {
    std::vector<Drop> all;
    parts_->world().drops.for_each(parts_->play.tick(), [&](const redoubt::Drop& drop) {
        all.push_back({to_id(drop.id), to_tiles(drop.at)});
    });
    return all;
}

std::optional<TowerStats> World::tower_stats(std::string_view kind, int more_upgrades) const {
    const redoubt::World& world = parts_->world();
    // A kind goes by every spelling that a command takes.
    const redoubt::Result<redoubt::Command> upgrade =
        parse_command(*world.game, Words(Command::upgrade(kind).text));
    if (!upgrade) return std::nullopt;
    const auto id = static_cast<TowerKindId>(upgrade->arguments[0]);
    const std::int64_t level = world.towers.level(id) + more_upgrades;
    if (level < 0 || level > world.game->kind(id).max_level) return std::nullopt;
    const TowerKind& stats = world.game->kind(id);
    return TowerStats{static_cast<int>(level), to_number(stats.range[level]), to_number(stats.damage[level]),
                      stats.interval[level].raw};
}

}  // namespace redoubt::api
