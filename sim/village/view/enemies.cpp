#include "core/debug/zone.hpp"
#include "sim/village/view/looks.hpp"
#include "sim/village/view/scene.hpp"

namespace redoubt {
namespace {

constexpr Tick kHitFlash{5};
constexpr Colour kChill = rgb(0x2f8cff).faded(115);

/// A kind's look, with its sheets found.
struct Costume {
    EnemyLook look;
    const Sheet* walking;
    const Sheet* hit;
    Length height;  ///< From its centre up to the top of its head.
};

Costume costume_of(const Skin& skin, const EnemyKind& kind) {
    EnemyLook look = enemy_look(kind.name);
    const Sheet& sheet = skin[look.sheet];
    const Sheet& hit = skin[look.hit_sheet];
    return {std::move(look), &sheet, &hit, kTile * (sheet.anchor.y - sheet.headroom) / sheet.pixels_per_tile};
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

/// The sorted ids of the enemies that were just hit.
std::vector<Id> just_hit(const Scene& scene) {
    std::vector<Id> ids;
    for (const Event& event : scene.recent(kHitFlash)) {
        if (event.type == EventType::hit) ids.push_back(event.subject);
    }
    std::ranges::sort(ids);
    return ids;
}

Colour hp_colour(Hp hp, Hp full) {
    if (hp * 2 > full) return rgb(0x7ff04c);
    return hp * 4 > full ? rgb(0xf8c64b) : rgb(0xf0503c);
}

}  // namespace

std::vector<HpBar> draw_enemies(const Stage& stage, const Scene& scene) {
    REDOUBT_ZONE("draw enemies");
    std::vector<Costume> costumes;
    costumes.reserve(scene.game.enemies.size());
    for (const EnemyKind& kind : scene.game.enemies) costumes.push_back(costume_of(stage.skin, kind));
    const std::vector<Id> hit = just_hit(scene);
    const auto enemies =
        stage.in_view<Enemy>(scene.state.enemies, [](const Enemy& e) { return std::pair{e.at, e.kind}; });

    std::vector<HpBar> bars;
    bars.reserve(enemies.size());
    for (const Enemy* enemy : enemies) {
        const Costume& costume = costumes[static_cast<std::size_t>(enemy->kind)];
        const Sheet& sheet = std::ranges::binary_search(hit, enemy->id) ? *costume.hit : *costume.walking;
        // The id keeps a crowd from marching in step.
        const std::int64_t step = scene.now() / costume.look.period + static_cast<std::int64_t>(enemy->id);
        const Image& frame = sheet.at(static_cast<int>(step % sheet.columns),
                                      row_of(costume.look.rows, heading_at(scene.game.map, enemy->at)));
        stage.put(sheet, frame, enemy->at, enemy->slow > Speed{} ? kChill : Colour{});
        bars.push_back(
            {moved(enemy->at, Direction::up, costume.height), enemy->hp, scene.game.kind(enemy->kind).hp});
    }
    return bars;
}

void draw_hp_bars(const Stage& stage, std::span<const HpBar> bars) {
    const Camera& camera = stage.camera;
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
        stage.list.fill(Rect::at(corner, size).grown(rim), kInk);
        stage.list.fill(Rect::at(corner, {filled, size.height}), hp_colour(bar.hp, bar.full));
    }
}

}  // namespace redoubt
