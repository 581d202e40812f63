#include "sim/village/simulation/invariants.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "sim/village/rules/apply.hpp"
#include "sim/village/rules/constants.hpp"
#include "sim/village/rules/raw.hpp"

namespace redoubt {
namespace {

std::int64_t count_lasting_drops(const World& world) {
    std::int64_t count = 0;
    world.drops.for_each(world.tick(), [&](const Drop& drop) {
        if (world.tick() + kOneTick - drop.dropped_at < kDropLife) ++count;
    });
    return count;
}

/// A coin can fall and be picked up within one step, so the drops of a step are counted by their ids: those
/// that went to neither an enemy nor a bullet.
std::int64_t count_dropped(const Globals& before, const World& world) {
    const auto first_fired = std::ranges::upper_bound(world.bullets, before.last_id, {}, &Bullet::id);
    return to_raw(world.globals.last_id) - to_raw(before.last_id) - (world.globals.spawned - before.spawned) -
           (world.bullets.end() - first_fired);
}

Globals with_coins(Globals globals, Coins coins) {
    globals.coins = std::min(coins, Coins{kMaxTotal});
    return globals;
}

}  // namespace

// It goes through the index as a search does, and ticks off the enemies that it meets.
std::optional<std::string> find_index_flaw(const World& world) {
    enum class Presence : std::uint8_t { free, awaited, met };
    std::vector<Presence> presence;  // By slot.
    presence.reserve(world.enemies.size());
    world.enemies.for_each_slot([&](EnemySlot slot) {
        presence.resize(slot, Presence::free);
        presence.push_back(Presence::awaited);
    });

    const Map& map = world.game->map;
    const Road& road = world.enemies.road();
    const auto bucket = [&](TileIndex tile) {
        return fmt::format("the index's bucket of tile {}, {}", map.x_of(tile), map.y_of(tile));
    };
    const auto enemy = [&](EnemySlot slot) {
        return fmt::format("enemies[{}]", to_raw(world.enemies.id(slot)));
    };
    std::optional<std::string> flaw;
    const auto meet = [&](const PackedEnemy& packed, TileIndex tile) {
        const EnemySlot slot = packed.slot;
        if (slot >= presence.size() || presence[slot] == Presence::free)
            flaw = bucket(tile) + " holds an enemy that is gone";
        else if (road.segment(tile).at(packed.offset(world.tick())) !=
                 world.enemies.get(slot, world.tick()).at)
            flaw = fmt::format("{} has an x and y that disagree with {}", enemy(slot), bucket(tile));
        else if (std::exchange(presence[slot], Presence::met) == Presence::met)
            flaw = enemy(slot) + " is in the index twice";
    };
    road.for_each_stretch(map.bounds(), [&](TileIndex tile, OffsetRange /*interval*/) {
        if (!flaw && road.segment(tile).enemies.empty())
            flaw = bucket(tile) + " is empty, but marked as occupied";
        road.for_each_enemy(tile, [&](const PackedEnemy& packed) {
            if (!flaw) meet(packed, tile);
        });
    });
    const auto lost = std::ranges::find(presence, Presence::awaited);
    if (flaw || lost == presence.end()) return flaw;
    return enemy(static_cast<EnemySlot>(lost - presence.begin())) +
           " is in no bucket of the index that is marked as occupied";
}

void CoinCheck::book_step(const World& world) {
    if (world.tick() == booked_.tick) return;
    const Game& game = *world.game;
    const Globals& now = world.globals;
    const bool wave_ended = now.wave != booked_.wave || now.outcome == Outcome::won;
    const Coins reward = wave_ended ? game.waves[booked_.wave - 1].reward : Coins{};
    const std::int64_t picked_up = lasting_drops_ + count_dropped(booked_, world) - std::ssize(world.drops);
    // The bounds keep a world whose counts are wild from overflowing the product.
    const Coins pickups = game.settings.coin_value * std::clamp<std::int64_t>(picked_up, 0, 2 * kMaxAlive);
    booked_ = with_coins(now, booked_.coins + reward + pickups);
}

void CoinCheck::book_command(const World& world, const Command& command) {
    const Coins gift{command.verb == Verb::give_coins ? command.arguments[0] : 0};
    const Coins paid = price(world, command, command.verb == Verb::upgrade ? -1 : 0);
    booked_ = with_coins(world.globals, booked_.coins + gift - paid);
}

std::optional<std::string> CoinCheck::close_tick(const World& world) {
    book_step(world);
    lasting_drops_ = count_lasting_drops(world);
    if (world.globals.coins == booked_.coins) return std::nullopt;
    return fmt::format("coins is {}, but the start, rewards, pickups, gifts and prices come to {}",
                       world.globals.coins.raw, booked_.coins.raw);
}

}  // namespace redoubt
