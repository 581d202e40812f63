#include <algorithm>
#include <bit>
#include <memory>
#include <utility>

#include "benchmarks/collision/scenes.hpp"
#include "benchmarks/harness/own_play.hpp"
#include "core/math/integer.hpp"
#include "sim/village/rules/constants.hpp"

namespace redoubt::bench {
namespace {

/// How many ticks follow the first in the stretch of a play that has up to `boxes` at a time.
std::size_t steps_in_stretch(std::size_t boxes, std::size_t ticks_in_play) {
    // Every contender plays all of it several times, so a crowded play gets fewer. Below 32, no box would
    // leave the margin that a peer gives it, so only a lack of memory makes it shorter.
    const std::size_t in_time = std::clamp<std::size_t>(300'000 / (boxes + 1), 32, 256);
    const std::size_t in_memory = 4'000'000 / (boxes + 1);
    return std::bit_floor(std::max<std::size_t>(std::min({in_time, in_memory, ticks_in_play - 1}), 1));
}

struct Entity {
    Id id;
    Box box;
    bool is_fixed = false;
    Slot slot = 0;
};

/// The entities of one tick, by id.
using Still = std::vector<Entity>;

Box box_at(Point centre, Length half_side) {
    const auto snapped = [](Length at) { return kGrain * floor_div(at.raw, kGrain.raw); };
    return Box::around({snapped(centre.x), snapped(centre.y)}, half_side);
}

Still still_of(const State& state) {
    Still still;
    for (const Enemy& enemy : state.enemies) still.push_back({enemy.id, box_at(enemy.at, kHalfTile)});
    for (const Tower& tower : state.towers)
        still.push_back({tower.id, box_at(tower.centre(), kHalfTile), true});
    for (const Bullet& bullet : state.bullets) still.push_back({bullet.id, box_at(bullet.at, kTile / 8)});
    for (const Drop& drop : state.drops) still.push_back({drop.id, box_at(drop.at, kTile / 4)});
    std::ranges::sort(still, {}, &Entity::id);
    return still;
}

/// The ticks around the one with the most entities.
std::vector<Still> busiest_stretch(const RunSpec& spec) {
    std::vector<std::size_t> counts;
    for_each_tick(spec, [&](const World& world) {
        counts.push_back(world.enemies.size() + world.towers.all().size() + world.bullets.size() +
                         world.drops.size());
    });
    if (counts.empty()) return {};
    const auto peak = std::ranges::max_element(counts);
    const std::size_t length = steps_in_stretch(*peak, counts.size()) + 1;
    const std::size_t end = std::min(std::max(peak - counts.begin() + 1 + length / 2, length), counts.size());

    std::vector<Still> stills;
    std::size_t index = 0;
    for_each_tick(spec, [&](const World& world) {
        if (index < end && index + length >= end) stills.push_back(still_of(state_of(world)));
        ++index;
    });
    return stills;
}

const Entity* find(const Still& still, Id id) {
    const auto found = std::ranges::lower_bound(still, id, {}, &Entity::id);
    return found != still.end() && found->id == id ? &*found : nullptr;
}

/// Gives each entity one slot for life, reusing those of the dead, and returns how many that takes.
std::size_t assign_slots(std::vector<Still>& stills) {
    const Still none;
    const Still* before = &none;
    std::vector<Slot> free;
    Slot slots = 0;
    for (Still& still : stills) {
        for (const Entity& old : *before) {
            if (!find(still, old.id)) free.push_back(old.slot);
        }
        for (Entity& entity : still) {
            if (const Entity* const old = find(*before, entity.id)) {
                entity.slot = old->slot;
                continue;
            }
            if (free.empty()) free.push_back(slots++);
            entity.slot = free.back();
            free.pop_back();
        }
        before = &still;
    }
    return slots;
}

void change(Frame& frame, const Still& from, const Still& to) {
    for (const Entity& old : from) {
        if (!find(to, old.id)) frame.remove(old.slot);
    }
    for (const Entity& entity : to) {
        if (find(from, entity.id))
            frame.move(entity.slot, entity.box);
        else
            frame.add({entity.slot, entity.is_fixed}, entity.box);
    }
}

float mean_side(const Still& still) {
    Length sum{};
    for (const Entity& entity : still) sum += entity.box.max.x - entity.box.min.x;
    return still.empty() ? 1 : in_tiles(sum / std::ssize(still));
}

}  // namespace

Scene play_scene(const std::string& replay) {
    const auto stills = std::make_shared<std::vector<Still>>(busiest_stretch(own_spec(replay)));
    while (stills->size() < 2) stills->emplace_back();
    const std::size_t slots = assign_slots(*stills);

    // Turning round at each end spares the peers a jump, which would void all that they keep.
    const std::size_t period = 2 * (stills->size() - 1);
    const auto at = [stills, period](std::size_t time) -> const Still& {
        return (*stills)[std::min(time % period, period - time % period)];
    };
    return {slots, mean_side((*stills)[stills->size() / 2]),
            [at, time = std::size_t{0}](Frame& frame) mutable {
                if (time == 0)
                    change(frame, {}, at(0));
                else
                    change(frame, at(time - 1), at(time));
                ++time;
            },
            period};
}

}  // namespace redoubt::bench
