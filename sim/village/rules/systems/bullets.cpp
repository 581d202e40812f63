#include "core/debug/zone.hpp"
#include "sim/village/rules/flight.hpp"
#include "sim/village/rules/systems/damage.hpp"
#include "sim/village/rules/systems/systems.hpp"

namespace redoubt {
namespace {

struct Contact {
    PackedEnemy* struck = nullptr;
    StepPart when = kWholeStep;
    Point enemy_at{};
};

/// The offsets of the enemies whose boxes span a bullet's whole step, along their segment. If it touches one
/// of them, it touches them all at the same moment.
OffsetRange abreast_of(const Bullet& bullet, const Segment& segment) {
    const Box path = Box::spanning(segment.relative(bullet.at), segment.relative(bullet.at + bullet.step));
    return OffsetRange::clipped(path.max.x - kEnemyHalfSide, path.min.x + kEnemyHalfSide);
}

/// Finds the enemy that a bullet touches first, and among those the one with the lowest id.
class ContactSearch {
public:
    ContactSearch(Enemies& enemies, const Bullet& bullet, Tick tick)
        : enemies_(enemies), bullet_(bullet), tick_(tick) {}

    Contact run() {
        enemies_.road().for_each_stretch(
            danger_zone(bullet_), [&](TileIndex tile, OffsetRange interval) { search(tile, interval); });
        return first_;
    }

private:
    void search(TileIndex tile, OffsetRange interval) {
        const Segment& segment = enemies_.road().segment(tile);
        const OffsetRange abreast = abreast_of(bullet_, segment);
        PackedEnemy* eldest = nullptr;  // Of those abreast.
        Id eldest_id{INT64_MAX};
        enemies_.road().for_each_enemy(tile, [&, tick = tick_](PackedEnemy& packed) {
            const std::int32_t offset = packed.offset(tick);
            if (!interval.contains(offset)) return;
            if (offset < abreast.first || offset > abreast.last) {
                consider(packed, segment);
            } else if (const Id id = enemies_.id(packed.slot); id < eldest_id) {
                eldest = &packed;
                eldest_id = id;
            }
        });
        if (eldest) consider(*eldest, segment);
    }

    void consider(PackedEnemy& packed, const Segment& segment) {
        const Point at = segment.at(packed.offset(tick_));
        const std::optional<StepPart> when = first_touch(bullet_, at);
        if (!when || *when > first_.when) return;
        if (first_.struck && *when == first_.when &&
            enemies_.id(packed.slot) > enemies_.id(first_.struck->slot))
            return;
        first_ = {&packed, *when, at};
    }

    Enemies& enemies_;
    const Bullet& bullet_;
    Tick tick_;
    Contact first_;
};

void strike(World& world, const Bullet& bullet, Contact contact) {
    const Point at = position_within_step(bullet, contact.when);
    const BulletKind& kind = world.game->kind(bullet.kind).bullet;
    world.history.add(
        {world.tick(), EventType::struck, bullet.id, static_cast<std::uint8_t>(bullet.kind), at});

    DamageBatch batch(world, bullet.damage, kind.slow);
    const Circle splash{at, kind.splash};
    const bool splashes = kind.splash > Length{};
    if (splashes) batch.hit_all(splash);
    // A box is touched at its edge, so the centre of the struck enemy can lie outside a small splash.
    if (!splashes || !splash.contains(contact.enemy_at)) batch.hit(*contact.struck);
    Hp& dealt = world.damage_dealt[static_cast<std::size_t>(bullet.kind)];
    dealt = std::min(dealt + batch.finish(DamageBatch::Loot::coins), Hp{kMaxTotal});
}

/// Returns whether the bullet has struck an enemy in this step.
bool try_to_strike(World& world, const Bullet& bullet) {
    const Contact contact = ContactSearch(world.enemies, bullet, world.tick()).run();
    if (contact.struck) strike(world, bullet, contact);
    return contact.struck != nullptr;
}

}  // namespace

void fly_bullets(World& world) {
    REDOUBT_ZONE("bullets");
    const Box map = world.game->map.bounds();
    const Road& road = world.enemies.road();
    const Tick tick = world.tick();
    auto kept = world.bullets.begin();
    for (Bullet& bullet : world.bullets) {
        if (road.may_touch(bullet.at, bullet.step) && try_to_strike(world, bullet)) continue;
        const Point at = bullet.at + bullet.step;
        if (tick >= bullet.spent_at || !map.contains(at)) continue;
        if (&*kept != &bullet) *kept = bullet;
        kept->at = at;
        ++kept;
    }
    world.bullets.erase(kept, world.bullets.end());
}

}  // namespace redoubt
