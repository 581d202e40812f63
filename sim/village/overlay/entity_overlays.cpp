#include <algorithm>
#include <array>

#include "sim/village/overlay/board.hpp"
#include "sim/village/rules/constants.hpp"
#include "sim/village/rules/targeting.hpp"

namespace redoubt {
namespace {

constexpr std::array kKindColours{kOverlayCyan, kOverlayYellow, rgb(0xff7ad9), kOverlayWhite, kOverlayOrange};

/// More shapes of one sort would only make a picture opaque and slow.
std::size_t most_shapes(const Board& board) {
    return std::max<std::size_t>(board.camera.viewport().size().area() / 1000, 200);
}

Colour colour_of(TowerKindId kind) {
    return kKindColours[static_cast<std::size_t>(kind) % kKindColours.size()];
}

/// Calls `visit` for those of `things` that `is_wanted`, or for an even sample if they are too many.
template <class Thing>
void for_sample(const Board& board, std::span<const Thing> things, const auto& is_wanted, const auto& visit) {
    const auto count = static_cast<std::size_t>(std::ranges::count_if(things, is_wanted));
    const std::size_t stride = count / (most_shapes(board) + 1) + 1;
    if (stride > 1) board.is_partial = true;
    std::size_t seen = 0;
    for (const Thing& thing : things) {
        if (is_wanted(thing) && seen++ % stride == 0) visit(thing);
    }
}

/// The same, for those of the entities with an `at` that are within `reach` of the view.
template <class Thing>
void for_those_in_view(const Board& board, const std::vector<Thing>& things, Length reach,
                       const auto& visit) {
    const Box view = board.camera.visible().grown(reach);
    for_sample<Thing>(board, things, [&](const Thing& thing) { return view.contains(thing.at); }, visit);
}

/// Calls `visit(tower, range)` for the towers whose range may reach into the view.
void for_ranges_in_view(const Board& board, const auto& visit) {
    const Towers& towers = board.subject.world.towers;
    for_sample<Tower>(
        board, board.state.towers,
        [&](const Tower& tower) { return board.sees(tower.centre(), towers.range(tower).radius); },
        [&](const Tower& tower) { visit(tower, towers.range(tower)); });
}

void draw_splashes(const Board& board) {
    const auto splash = [&](const Event& event) {
        return board.game().kind(TowerKindId{event.kind}).bullet.splash;
    };
    const auto is_fresh_splash = [&](const Event& event) {
        return event.type == EventType::struck && board.subject.world.tick() - event.tick < kSecond / 4 &&
               splash(event) > Length{} && board.sees(event.at, splash(event));
    };
    for_sample(board, board.subject.world.history.recent(), is_fresh_splash, [&](const Event& event) {
        board.pen(kOverlayYellow).tinted(30).circle(event.at, splash(event));
    });
}

void draw_attack(const Board& board, const AttackShape& shape, const Attack& attack) {
    if (attack.facing != Direction::none && board.subject.world.tick() <= attack.until)
        board.pen(kOverlayYellow).tinted(30).box(shape.area(attack));
}

}  // namespace

void draw_ranges(const Board& board) {
    // Tints add up, so the towers share one between them.
    const auto tint = static_cast<unsigned>(60 / (board.state.towers.size() + 1));
    for_ranges_in_view(board, [&](const Tower& tower, const Circle& range) {
        board.pen(colour_of(tower.kind)).tinted(tint).circle(range.centre, range.radius);
        if (board.shows_detail()) board.pen(colour_of(tower.kind)).point(range.centre);
    });
    const auto reach = [&](const Enemy& enemy) { return board.game().kind(enemy.kind).heal_range; };
    for_sample<Enemy>(
        board, board.state.enemies,
        [&](const Enemy& enemy) { return reach(enemy) > Length{} && board.sees(enemy.at, reach(enemy)); },
        [&](const Enemy& enemy) { board.pen(rgb(0x0b6b2a)).circle(enemy.at, reach(enemy)); });
}

void draw_hitboxes(const Board& board) {
    const State& state = board.state;
    const bool shows_centres = board.shows_detail();
    draw_splashes(board);
    draw_attack(board, kFlashShape, state.hero.flash);
    draw_attack(board, kImpactShape, state.hero.impact);
    board.pen(kOverlayCyan).box(Box::around(state.hero.at, kHeroHalfSide));
    for_those_in_view(board, state.enemies, kTile, [&](const Enemy& enemy) {
        board.pen(kOverlayRed).box(Box::around(enemy.at, kEnemyHalfSide));
        if (shows_centres) board.pen(kOverlayRed).point(enemy.at);
    });
    if (!shows_centres) return;
    for_those_in_view(board, state.drops, kTile,
                      [&](const Drop& drop) { board.pen(kOverlayCyan).point(drop.at); });
    for_those_in_view(board, state.bullets, kMaxSpeed * kOneTick, [&](const Bullet& bullet) {
        board.pen(kOverlayYellow).point(bullet.at);
        board.pen(kOverlayYellow).line(bullet.at, bullet.at + bullet.step);
    });
}

void draw_targets(const Board& board) {
    const World& world = board.subject.world;
    Arena arena;
    for_ranges_in_view(board, [&](const Tower& tower, const Circle& range) {
        const Arena::Scope scope(arena);
        const std::optional<Point> target =
            find_target(board.game(), world.enemies, range, world.tick(), arena);
        if (!target) return;
        const bool is_ready = tower.ready_at <= world.tick() + kOneTick;
        const bool just_fired =
            tower.ready_at - board.game().kind(tower.kind).interval[tower.level] > world.tick() - kSecond / 6;
        board.bold_arrow(range.centre, *target, is_ready || just_fired ? kOverlayRed : kOverlayWhite,
                         board.stroke());
    });
}

void draw_ids(const Board& board) {
    const auto crowded = board.shows_detail() ? Board::Crowded::move_aside : Board::Crowded::leave_out;
    const auto name = [&](Id id, Point at, Length below, Colour colour) {
        if (!board.label(moved(at, Direction::down, below), std::to_string(static_cast<std::int64_t>(id)),
                         colour, crowded))
            board.is_partial = true;
    };
    const State& state = board.state;
    for_those_in_view(board, state.enemies, {},
                      [&](const Enemy& e) { name(e.id, e.at, kTile * 3 / 8, kOverlayWhite); });
    for_sample<Tower>(
        board, state.towers, [&](const Tower& tower) { return board.sees(tower.centre(), {}); },
        [&](const Tower& tower) { name(tower.id, tower.centre(), kTile * 3 / 8, kOverlayCyan); });
    for_those_in_view(board, state.bullets, {},
                      [&](const Bullet& b) { name(b.id, b.at, kTile / 3, kOverlayViolet); });
    for_those_in_view(board, state.drops, {},
                      [&](const Drop& d) { name(d.id, d.at, kTile / 3, kOverlayYellow); });
}

}  // namespace redoubt
