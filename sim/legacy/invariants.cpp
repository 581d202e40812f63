#include "sim/legacy/invariants.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "sim/legacy/play.hpp"
#include "sim/village/rules/flaws.hpp"

namespace redoubt::inline legacy {
namespace {

/// Goes through the index as a search does, and ticks off the enemies that it meets.
class IndexCensus {
public:
    explicit IndexCensus(const World& world) : world_(world) {
        presence_.reserve(world.enemies.size());
        world.enemies.for_each_slot([&](EnemySlot slot) {
            presence_.resize(slot, Presence::free);
            presence_.push_back(Presence::awaited);
        });
    }

    std::optional<std::string> take() {
        const Road& road = world_.enemies.road();
        road.for_each_stretch(world_.game->map.bounds(), [&](TileIndex tile, Interval /*interval*/) {
            if (road.segment(tile).walkers.empty()) fail(bucket(tile) + " is empty, but marked as occupied");
            road.for_each_walker(tile, [&](const Walker& walker) { meet(walker, tile); });
        });
        if (const auto lost = std::ranges::find(presence_, Presence::awaited); lost != presence_.end())
            fail(enemy(static_cast<EnemySlot>(lost - presence_.begin())) +
                 " is in no bucket of the index that is marked as occupied");
        return flaw_;
    }

private:
    enum class Presence : std::uint8_t { free, awaited, met };

    void meet(const Walker& walker, TileIndex tile) {
        const EnemySlot slot = walker.slot;
        if (slot >= presence_.size() || presence_[slot] == Presence::free) {
            fail(bucket(tile) + " holds an enemy that is gone");
            return;
        }
        const Point indexed = world_.enemies.road().segment(tile).at(walker.offset(world_.tick()));
        if (indexed != world_.enemies.get(slot, world_.tick()).at)
            fail(fmt::format("{} has an x and y that disagree with {}", enemy(slot), bucket(tile)));
        if (std::exchange(presence_[slot], Presence::met) == Presence::met)
            fail(enemy(slot) + " is in the index twice");
    }

    std::string bucket(TileIndex tile) const {
        const Map& map = world_.game->map;
        return fmt::format("the index's bucket of tile {}, {}", map.x_of(tile), map.y_of(tile));
    }
    std::string enemy(EnemySlot slot) const {
        return fmt::format("enemies[{}]", to_raw(world_.enemies.id(slot)));
    }
    void fail(std::string flaw) {
        if (!flaw_) flaw_ = std::move(flaw);
    }

    const World& world_;
    std::vector<Presence> presence_;  ///< By slot.
    std::optional<std::string> flaw_;
};

std::int64_t count_lasting(std::span<const Drop> drops, Tick tick) {
    return std::ranges::count_if(
        drops, [&](const Drop& drop) { return tick + kOneTick - drop.dropped_at < kDropLife; });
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

std::optional<std::string> find_index_flaw(const World& world) { return IndexCensus(world).take(); }

void InvariantChecker::open_books(const Play& play) {
    if (world_ != nullptr) return;
    world_ = &play.world();
    const Header& header = play.header();
    booked_ = with_coins(world_->globals, header.start ? header.start->state.globals.coins
                                                       : header.game->settings.start_coins);
}

void InvariantChecker::book_step() {
    if (failure_ || world_ == nullptr || world_->tick() == booked_.tick) return;
    const Game& game = *world_->game;
    const Globals& now = world_->globals;
    const bool wave_ended = now.wave != booked_.wave || now.outcome == Outcome::won;
    const Coins reward = wave_ended ? game.waves[booked_.wave - 1].reward : Coins{};
    const std::int64_t picked_up =
        lasting_drops_ + count_dropped(booked_, *world_) - std::ssize(world_->drops);
    // The bounds keep a world whose counts are wild from overflowing the product.
    const Coins pickups = game.settings.coin_value * std::clamp<std::int64_t>(picked_up, 0, 2 * kMaxAlive);
    booked_ = with_coins(now, booked_.coins + reward + pickups);
}

void InvariantChecker::before_command(std::string_view /*line*/) { book_step(); }

void InvariantChecker::after_command(const Play& play, const Command& command, Refusal refusal) {
    open_books(play);
    if (failure_ || refusal != Refusal::none) return;
    const Coins gift{command.verb == Verb::give_coins ? command.arguments[0] : 0};
    booked_ = with_coins(world_->globals, booked_.coins + gift - paid_for(*world_, command));
}

Tick InvariantChecker::on_tick(const Play& play) {
    if (failure_) return kNever;
    open_books(play);
    book_step();
    const State state = state_of(*world_);
    lasting_drops_ = count_lasting(state.drops, play.tick());

    std::optional<std::string> flaw = find_flaw(*world_->game, state);
    if (!flaw) flaw = find_index_flaw(*world_);
    if (!flaw && state.globals.coins != booked_.coins)
        flaw = fmt::format("coins is {}, but the start, rewards, pickups, gifts and prices come to {}",
                           state.globals.coins.raw, booked_.coins.raw);
    if (flaw) failure_ = {Status::invariant, play.tick(), *std::move(flaw)};
    return play.tick() + kOneTick;
}

}  // namespace redoubt::inline legacy
