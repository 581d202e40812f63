#include "benchmarks/collision/scenes.hpp"

#include <utility>

#include "core/math/integer.hpp"
#include "core/math/random.hpp"

namespace redoubt::bench {
namespace {

constexpr Length kTopSpeed = kGrain * 51;

Length draw(Pcg32& random, Length least, Length most) {
    return least + kGrain * random.below(static_cast<std::uint32_t>((most - least) / kGrain + 1));
}

/// The side of a square of that many tiles.
Length side_of(std::int64_t area) { return kGrain * isqrt(area * square(Length{kTile / kGrain})); }

/// A box of one tile overlaps those whose centres lie in the 4 square tiles around its own. So 8/3 square
/// tiles for each box make 1.5 overlaps.
Length uniform_side(int count) { return side_of(std::int64_t{count} * 8 / 3); }

std::size_t birth_frame(Slot slot, std::size_t count) { return std::size_t{slot} * kBirthFrames / count; }

struct Bouncer {
    Point at, step, half;

    Box box() const { return {at - half, at + half}; }
};

void bounce(Length& at, Length& step, Length side) {
    if (at + step < Length{} || at + step > side) step = -step;
    at += step;
}

Point draw_step(Pcg32& random, Length top_speed) {
    return {draw(random, -top_speed, top_speed), draw(random, -top_speed, top_speed)};
}

struct Motion {
    int moving_one_in = 1;
    Length top_speed = kTopSpeed;
    std::uint32_t turns_one_in = 0;  ///< Of its frames, or never.
};

/// Boxes whose centres bounce about a square.
Scene bouncing(int count, Length side, Motion motion, Point (*draw_half)(Pcg32&)) {
    Pcg32 random = Pcg32::seeded(count);
    std::vector<Bouncer> all;
    Length sides{};
    for (int i = 0; i < count; ++i) {
        const Point at{draw(random, {}, side), draw(random, {}, side)};
        const Point step = draw_step(random, motion.top_speed);
        all.push_back({at, i % motion.moving_one_in == 0 ? step : Point{}, draw_half(random)});
        sides += all.back().half.x + all.back().half.y;
    }
    return {all.size(), in_tiles(sides / count),
            [all, side, motion, random, time = std::size_t{0}](Frame& frame) mutable {
                for (Slot slot = 0; slot < all.size() && birth_frame(slot, all.size()) <= time; ++slot) {
                    const bool is_new = birth_frame(slot, all.size()) == time;
                    Bouncer& each = all[slot];
                    if (motion.turns_one_in > 0 && random.below(motion.turns_one_in) == 0)
                        each.step = draw_step(random, motion.top_speed);
                    bounce(each.at.x, each.step.x, side);
                    bounce(each.at.y, each.step.y, side);
                    if (is_new)
                        frame.add({slot, each.step == Point{}}, each.box());
                    else
                        frame.move(slot, each.box());
                }
                ++time;
            }};
}

Point one_tile(Pcg32& /*random*/) { return {kHalfTile, kHalfTile}; }

/// Of 100 boxes, 90 have sides up to one tile, 9 up to four and 1 up to 16.
Point any_size(Pcg32& random) {
    const std::uint32_t rank = random.below(100);
    Length most = kHalfTile;
    if (rank < 10) most = most * 4;
    if (rank < 1) most = most * 4;
    return {draw(random, most / 4, most), draw(random, most / 4, most)};
}

/// A road that runs right and left by turns, down a square.
struct WindingRoad {
    static constexpr Length kPitch = kTile * 4;

    Length length;
    Length row = side_of(length / kTile * (kPitch / kTile));

    Point at(Length walked) const {
        const std::int64_t rows = walked / (row + kPitch);
        const Length rest = walked % (row + kPitch);
        const Length along = std::min(rest, row);
        return {rows % 2 == 0 ? along : row - along, kPitch * rows + rest - along};
    }
};

struct Walker {
    Length walked, speed;
    Point aside;
};

}  // namespace

Scene uniform_scene(int count) { return bouncing(count, uniform_side(count), {}, one_tile); }
Scene mixed_scene(int count) { return bouncing(count, side_of(std::int64_t{count} * 4), {}, any_size); }
Scene erratic_scene(int count) {
    return bouncing(count, uniform_side(count), {.top_speed = kTopSpeed * 5, .turns_one_in = 8}, one_tile);
}
Scene pile_scene(int count) { return bouncing(count, kTile, {}, one_tile); }
Scene resting_scene(int count) {
    return bouncing(count, uniform_side(count), {.moving_one_in = 20}, one_tile);
}

Scene road_scene(int count) {
    // A box overlaps those within a tile before and behind it, so 4/3 tiles each makes 1.5 overlaps.
    const WindingRoad road{kTile * (std::int64_t{count} * 4 / 3)};
    Pcg32 random = Pcg32::seeded(count);
    std::vector<Walker> all(count);
    for (Walker& each : all) {
        each = {draw(random, {}, road.length),
                draw(random, kTopSpeed / 3, kTopSpeed),
                {draw(random, {}, kTile), draw(random, {}, kTile)}};
    }
    return {all.size(), 1, [all, road, time = std::size_t{0}](Frame& frame) mutable {
                for (Slot slot = 0; slot < all.size() && birth_frame(slot, all.size()) <= time; ++slot) {
                    const bool is_new = birth_frame(slot, all.size()) == time;
                    Walker& each = all[slot];
                    each.walked += each.speed;
                    const bool has_left = !is_new && each.walked > road.length;
                    if (has_left) {
                        frame.remove(slot);
                        each.walked -= road.length;
                    }
                    const Box box = Box::around(road.at(each.walked) + each.aside, kHalfTile);
                    if (is_new || has_left)
                        frame.add({slot, false}, box);
                    else
                        frame.move(slot, box);
                }
                ++time;
            }};
}

}  // namespace redoubt::bench
