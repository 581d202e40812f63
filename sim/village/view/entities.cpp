#include <unordered_map>

#include "core/debug/zone.hpp"
#include "sim/village/rules/constants.hpp"
#include "sim/village/view/looks.hpp"
#include "sim/village/view/scene.hpp"

namespace redoubt {
namespace {

constexpr Tick kHitFlash{5};
constexpr Colour kChill = rgb(0x2f8cff).faded(115);

/// A kind's look, with its sheets found.
struct EnemySheets {
    EnemyLook look;
    const Sheet* walking;
    const Sheet* hit;
    Length height;  ///< From its centre up to the top of its head.
};

struct TowerSheets {
    TowerLook look;
    const Sheet* tower;
    const Sheet* bullet;
};

/// How much hp an enemy has left, to be shown over its head.
struct HpBar {
    Point head;
    Hp hp;
    Hp full;
};

/// What `describe` makes of the name of each kind.
template <class Kind>
auto by_kind(const std::vector<Kind>& kinds, const auto& describe) {
    std::vector<decltype(describe(""))> results(kinds.size());
    std::ranges::transform(kinds, results.begin(), describe, &Kind::name);
    return results;
}

void draw_home(const Scene& scene) {
    const auto is_leak = [](const Event& event) { return event.type == EventType::leaked; };
    Colour wash;
    if (std::ranges::any_of(scene.recent(kSecond / 4), is_leak)) wash = rgb(0xf0503c).faded(120);
    if (scene.state.globals.outcome == Outcome::lost) wash = kInk.faded(140);
    const Sheet& sheet = scene.skin["home"];
    scene.put(sheet, sheet.frames.front(), scene.game.map.centre(scene.game.routes.home), wash);
}

/// An enemy walks to the centre of its tile, and only there turns the way that the tile points.
Direction heading_at(const Map& map, Point at) {
    const int x = floor_tiles(at.x);
    const int y = floor_tiles(at.y);
    const Direction onward = map.contains(x, y) ? map.at(x, y).direction : Direction::none;
    const Point offset = at - tile_centre(x, y);
    if (offset == Point{} || offset.x * delta_x(onward) + offset.y * delta_y(onward) > Length{})
        return onward;
    if (offset.x != Length{}) return offset.x < Length{} ? Direction::right : Direction::left;
    return offset.y < Length{} ? Direction::down : Direction::up;
}

std::vector<HpBar> draw_enemies(const Scene& scene) {
    REDOUBT_ZONE("draw enemies");
    const auto kinds = by_kind(scene.game.enemies, [&](std::string_view name) {
        const EnemyLook look = enemy_look(name);
        const Sheet& sheet = scene.skin[look.sheet];
        return EnemySheets{look, &sheet, &scene.skin[look.hit_sheet],
                           kTile * (sheet.anchor.y - sheet.headroom) / sheet.pixels_per_tile};
    });
    std::vector<Id> just_hit;
    for (const Event& event : scene.recent(kHitFlash)) {
        if (event.type == EventType::hit) just_hit.push_back(event.subject);
    }
    std::ranges::sort(just_hit);

    const auto enemies =
        scene.in_view(scene.state.enemies, [](const Enemy& e) { return std::pair{e.at, e.kind}; });
    std::vector<HpBar> bars;
    bars.reserve(enemies.size());
    for (const Enemy* enemy : enemies) {
        const auto& [look, walking, hit, height] = kinds[static_cast<std::size_t>(enemy->kind)];
        const Sheet& sheet = std::ranges::binary_search(just_hit, enemy->id) ? *hit : *walking;
        // The id keeps a crowd from marching in step.
        const std::int64_t step = scene.now() / look.period + static_cast<std::int64_t>(enemy->id);
        const int row = row_of(look.rows, heading_at(scene.game.map, enemy->at));
        scene.put(sheet, sheet.at(static_cast<int>(step % sheet.columns), row), enemy->at,
                  enemy->slow > Speed{} ? kChill : Colour{});
        bars.push_back({moved(enemy->at, Direction::up, height), enemy->hp, scene.game.kind(enemy->kind).hp});
    }
    return bars;
}

Colour hp_colour(Hp hp, Hp full) {
    if (hp * 2 > full) return rgb(0x7ff04c);
    return hp * 4 > full ? rgb(0xf8c64b) : rgb(0xf0503c);
}

void draw_hp_bars(const Scene& scene, std::span<const HpBar> bars) {
    const Camera& camera = scene.camera;
    // On smaller tiles the bars would hide their owners.
    if (camera.scale() < kPixelPerTile * kArtPixels) return;
    const int rim = std::max(1, camera.pixels(kTile / 40));
    const Size size{camera.pixels(kTile * 5 / 8), std::max(2, camera.pixels(kTile / 12))};
    // A bar stays in the picture where the map's first row is at its very top.
    const int ceiling = std::min(camera.to_picture(Point{}).y, camera.viewport().top) + rim;
    for (const HpBar& bar : bars) {
        const Spot head = camera.to_picture(bar.head);
        const Spot corner{head.x - size.width / 2, std::max(head.y - size.height - 2 * rim, ceiling)};
        // It is full only at full hp, and never empty.
        const auto filled =
            static_cast<int>(std::clamp<std::int64_t>(bar.hp * size.width / bar.full, 1, size.width));
        scene.list.fill(Rect::at(corner, size).grown(rim), kInk);
        scene.list.fill(Rect::at(corner, {filled, size.height}), hp_colour(bar.hp, bar.full));
    }
}

/// The nearest of 64 headings, which bounds the number of turned sprites.
Spot rounded_heading(Point heading) {
    const std::int64_t longer = std::max(abs(heading.x), abs(heading.y)).raw;
    if (longer == 0) return SpriteStyle::kUnturned;
    const auto eighths = [&](Length part) {
        return static_cast<int>(floor_div(part.raw * 16 + longer, 2 * longer));
    };
    return {eighths(heading.x), eighths(heading.y)};
}

void draw_bullets(const Scene& scene, std::span<const TowerSheets> kinds) {
    REDOUBT_ZONE("draw bullets");
    const auto describe = [](const Bullet& bullet) { return std::pair{bullet.at, bullet.kind}; };
    for (const Bullet* bullet : scene.in_view(scene.state.bullets, describe)) {
        const auto& [look, tower, sheet] = kinds[static_cast<std::size_t>(bullet->kind)];
        const Image& frame =
            sheet->looped(scene.now() / kFramePeriod + static_cast<std::int64_t>(bullet->id));
        const Spot heading = rounded_heading(look.bullet_turns ? bullet->step : Point{});
        const Sprite& sprite = scene.sprites.get(frame, {scene.size_of(*sheet, frame), {}, heading});
        scene.list.put(sprite, scene.camera.to_picture(bullet->at) - sprite.image().bounds().centre());
    }
}

Direction main_direction(Point vector) {
    if (abs(vector.x) >= abs(vector.y)) return vector.x < Length{} ? Direction::left : Direction::right;
    return vector.y < Length{} ? Direction::up : Direction::down;
}

/// A tower faces its latest shot for as long as that is remembered, and the viewer otherwise.
const Image& tower_frame(const TowerSheets& kind, const Event* shot, Tick now) {
    const int row = row_of(kind.look.rows, shot ? main_direction(shot->target - shot->at) : Direction::down);
    if (shot) {
        const auto step = static_cast<int>((now - shot->tick) / TowerLook::kPeriod);
        if (step < kind.tower->columns) return kind.tower->at(step, row + 4);
    }
    return kind.tower->at(static_cast<int>(now / TowerLook::kPeriod % TowerLook::kIdleFrames), row);
}

void draw_towers(const Scene& scene, std::span<const TowerSheets> kinds) {
    REDOUBT_ZONE("draw towers");
    const Sheet& levels = scene.skin["ui_level"];
    std::unordered_map<Id, const Event*> latest_shots;
    for (const Event& event : scene.recent(kEventMemory)) {
        if (event.type == EventType::fired) latest_shots[event.subject] = &event;
    }

    const auto describe = [](const Tower& tower) { return std::pair{tower.centre(), tower.kind}; };
    for (const Tower* tower : scene.in_view(scene.state.towers, describe)) {
        const TowerSheets& kind = kinds[static_cast<std::size_t>(tower->kind)];
        scene.put(*kind.tower, tower_frame(kind, latest_shots[tower->id], scene.now()), tower->centre());
        if (tower->level > 0) {
            scene.put(levels, levels.looped(tower->level),
                      tower->centre() + Point{kTile * 3 / 8, kTile * 5 / 16});
        }
    }
}

void draw_drops(const Scene& scene) {
    const Sheet& sheet = scene.skin["coin"];
    const auto describe = [](const Drop& drop) { return std::pair{drop.at, 0}; };
    for (const Drop* drop : scene.in_view(scene.state.drops, describe)) {
        // A coin spins in the air, then lies face up.
        const Tick age = scene.now() - drop->dropped_at;
        scene.put(sheet, sheet.looped(age < kDropFlight ? age / (kFramePeriod / 2) : 0), drop->at);
    }
}

void draw_hero(const Scene& scene) {
    const Hero& hero = scene.state.hero;
    const bool attacking = hero.flash.shows_at(scene.now()) || hero.impact.shows_at(scene.now());
    const auto column =
        static_cast<int>(scene.now() / kFramePeriod % (attacking ? kHeroAttackFrames : kHeroIdleFrames));
    const Sheet& sheet = scene.skin["player"];
    scene.put(sheet, sheet.at(column, row_of(kHeroRows, hero.facing) + (attacking ? 4 : 0)), hero.at);
}

/// Takes the place of all the layers where tiles are too small for sprites.
void draw_marks(const Scene& scene) {
    REDOUBT_ZONE("draw marks");
    const auto square = [&](Point at, Length side, int least_pixels) {
        const int pixels = std::max(scene.camera.pixels(side), least_pixels);
        return Rect::around(scene.camera.to_picture(at), {pixels, pixels});
    };
    const auto mark = [&](Point at, Length side, Colour colour) {
        scene.list.fill(square(at, side, 1), colour);
    };
    // For the few things that a reader looks for, however small the map.
    const auto landmark = [&](Point at, Length side, Colour colour) {
        scene.list.fill(square(at, side, 5).grown(2), kInk);
        scene.list.fill(square(at, side, 5).grown(1), kWhite);
        scene.list.fill(square(at, side, 5), colour);
    };
    const Game& game = scene.game;
    const std::vector<EnemyLook> enemies = by_kind(game.enemies, enemy_look);
    const std::vector<TowerLook> towers = by_kind(game.towers, tower_look);

    for (const SpawnPoint& spawn : game.routes.spawns)
        scene.list.fill(square(game.map.centre(spawn.tile), kTile * 3 / 2, 3), rgb(0x52306e));
    for (const Bullet& bullet : scene.state.bullets) mark(bullet.at, kTile / 4, rgb(0xfdeea0));
    for (const Drop& drop : scene.state.drops) mark(drop.at, kTile / 3, rgb(0xf8c64b));
    for (const Tower& tower : scene.state.towers)
        mark(tower.centre(), kTile, towers[static_cast<std::size_t>(tower.kind)].mark);
    for (const Enemy& enemy : scene.state.enemies)
        mark(enemy.at, kTile * 3 / 4, enemies[static_cast<std::size_t>(enemy.kind)].mark);
    landmark(game.map.centre(game.routes.home), kTile, rgb(0x3f78bd));
    landmark(scene.state.hero.at, kHeroHalfSide * 2, rgb(0xe2603f));
}

}  // namespace

void draw_entities(const Scene& scene) {
    scene.list.clip_to(scene.camera.viewport());
    if (!scene.shows_sprites()) {
        draw_marks(scene);
        return;
    }
    const auto towers = by_kind(scene.game.towers, [&](std::string_view name) {
        const TowerLook look = tower_look(name);
        return TowerSheets{look, &scene.skin[look.sheet], &scene.skin[look.bullet_sheet]};
    });
    draw_home(scene);
    const std::vector<HpBar> bars = draw_enemies(scene);
    draw_bullets(scene, towers);
    draw_towers(scene, towers);
    draw_effects(scene);
    draw_drops(scene);
    draw_attacks(scene);
    draw_particles(scene);
    draw_hp_bars(scene, bars);
    draw_hero(scene);
}

}  // namespace redoubt
