#include "sim/village/view/landscape.hpp"

#include "core/gfx/transform.hpp"
#include "sim/village/view/ground.hpp"
#include "sim/village/view/noise.hpp"

namespace redoubt {
namespace {

/// The tiles in view, and those next to them, whose scenery may reach in.
Rect tiles_in_view(const Map& map, const Camera& camera) {
    const Box box = camera.visible();
    const Rect tiles{floor_tiles(box.min.x), floor_tiles(box.min.y), floor_tiles(box.max.x) + 1,
                     floor_tiles(box.max.y) + 1};
    return tiles.grown(1).clipped({0, 0, map.width, map.height});
}

Box tile_box(int x, int y) { return Box::around(tile_centre(x, y), kHalfTile); }

/// The ground goes on past the map's edge as it is at the edge.
Ground ground_near(const Map& map, int x, int y) {
    return ground_of(map.at(std::clamp(x, 0, map.width - 1), std::clamp(y, 0, map.height - 1)));
}

Ground ground_with_depth(const Map& map, int x, int y) {
    const Ground ground = ground_near(map, x, y);
    if (ground != Ground::water) return ground;
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
            if (ground_near(map, x + dx, y + dy) != Ground::water) return ground;
        }
    }
    return Ground::deep_water;
}

/// The image under `key`, which is painted on first use.
template <class Key>
const Image& remembered(std::map<Key, Image>& images, const Key& key, const auto& paint) {
    const auto found = images.find(key);
    return found != images.end() ? found->second : images.emplace(key, paint()).first->second;
}

/// Whether a skin's tileset has the pictures for both of a tile's numbers.
bool covers(const Sheet& tileset, const Tile& tile) {
    return std::max(tile.terrain, tile.decoration) < std::ssize(tileset.frames);
}

bool covers(const Sheet& tileset, const Map& map, const Rect& tiles) {
    for (int y = tiles.top; y < tiles.bottom; ++y) {
        for (int x = tiles.left; x < tiles.right; ++x) {
            if (!covers(tileset, map.at(x, y))) return false;
        }
    }
    return true;
}

/// A tileset does not show where enemies come from, so spawn points get a mark.
void draw_tiles(const Stage& stage, const Sheet& tileset, const Map& map, const Rect& tiles) {
    const Image& spawn_mark = stage.skin["spawn_mark"].frames.front();
    for (int y = tiles.top; y < tiles.bottom; ++y) {
        for (int x = tiles.left; x < tiles.right; ++x) {
            const Tile& tile = map.at(x, y);
            if (!covers(tileset, tile)) continue;
            const Rect area = stage.camera.to_picture(tile_box(x, y));
            stage.stretch(tileset.frames[tile.terrain], area);
            if (tile.decoration >= 0) stage.stretch(tileset.frames[tile.decoration], area);
            if (tile.flag > Tile::kHome) stage.stretch(spawn_mark, area);
        }
    }
}

/// The sheets of scenery, found once for all tiles.
struct Scenery {
    explicit Scenery(const Skin& skin)
        : building(skin["building"]),
          rock(skin["rock"]),
          field(skin["field"]),
          tree(skin["tree"]),
          bush(skin["bush"]),
          sprig(skin["sprig"]),
          spawn(skin["spawn"]) {}

    const Sheet& building;
    const Sheet& rock;
    const Sheet& field;
    const Sheet& tree;
    const Sheet& bush;
    const Sheet& sprig;
    const Sheet& spawn;
};

/// Crops, with a ridge of earth on each side where the field ends.
void draw_field(const Stage& stage, const Image& crops, const Map& map, int x, int y) {
    const Rect area = stage.camera.to_picture(tile_box(x, y));
    stage.stretch(crops, area);
    const int inset = area.width() - stage.camera.pixels(kTile / kArtPixels);
    for (const Spot side : {Spot{-1, 0}, Spot{1, 0}, Spot{0, -1}, Spot{0, 1}}) {
        const Spot next = Spot{x, y} + side;
        if (map.contains(next.x, next.y) && feature_of(map.at(next.x, next.y)) == Feature::field) continue;
        stage.list.fill(area.clipped(area.moved({side.x * inset, side.y * inset})), rgb(0x7a4a32));
    }
}

/// A decoration's number picks its variety. Wild things also stand a little off centre, to break up the grid.
void draw_scenery(const Stage& stage, const Scenery& scenery, const Map& map, int x, int y) {
    const Tile& tile = map.at(x, y);
    const std::uint64_t roll = dice(x, y, 0);
    const auto variety = static_cast<std::uint64_t>(tile.decoration);
    const Point centre = tile_centre(x, y);
    const auto nudged = [&](std::int64_t most) {
        const auto nudge = [&](std::uint64_t bits) {
            return kTile * (static_cast<std::int64_t>(bits % (2 * most + 1)) - most) / kArtPixels;
        };
        return centre + Point{nudge(roll >> 16), nudge(roll >> 32)};
    };
    const auto put = [&](const Sheet& sheet, std::uint64_t n, Point at) {
        stage.put(sheet, sheet.looped(n), at);
    };

    switch (feature_of(tile)) {
        case Feature::building: put(scenery.building, variety, centre); break;
        case Feature::rock: put(scenery.rock, roll, nudged(1)); break;
        case Feature::tree: put(scenery.tree, roll % 5 == 0 ? roll >> 8 : variety, nudged(1)); break;
        case Feature::bush: put(scenery.bush, variety, nudged(1)); break;
        case Feature::field: draw_field(stage, scenery.field.looped(variety + 1), map, x, y); break;
        case Feature::road:
        case Feature::bridge:
            if (tile.flag > Tile::kHome) put(scenery.spawn, 0, centre);
            break;
        case Feature::none:
            if (ground_of(tile) == Ground::grass && roll % 4 == 0) put(scenery.sprig, roll >> 8, nudged(2));
            break;
    }
}

}  // namespace

void Landscape::draw(const Stage& stage) {
    const Rect tiles = tiles_in_view(*map_, stage.camera);
    if (tiles.empty()) return;
    stage.list.clip_to(stage.camera.to_picture(map_->bounds()).clipped(stage.camera.viewport()));
    if (!stage.shows_sprites()) {
        draw_flat(stage, tiles);
        return;
    }
    const Sheet* tileset = stage.skin.find("tileset");
    if (!tileset || !covers(*tileset, *map_, tiles)) draw_own(stage, tiles);
    if (tileset) draw_tiles(stage, *tileset, *map_, tiles);
}

void Landscape::draw_own(const Stage& stage, const Rect& tiles) {
    draw_ground(stage, tiles);
    draw_roads(stage, tiles);
    const Scenery scenery(stage.skin);
    for (int y = tiles.top; y < tiles.bottom; ++y) {
        for (int x = tiles.left; x < tiles.right; ++x) draw_scenery(stage, scenery, *map_, x, y);
    }
}

void Landscape::draw_ground(const Stage& stage, const Rect& tiles) {
    for (int y = tiles.top; y <= tiles.bottom; ++y) {
        for (int x = tiles.left; x <= tiles.right; ++x) {
            const std::array corners{ground_with_depth(*map_, x - 1, y - 1),
                                     ground_with_depth(*map_, x, y - 1), ground_with_depth(*map_, x - 1, y),
                                     ground_with_depth(*map_, x, y)};
            const Spot phase{x % kTexturePeriod, y % kTexturePeriod};
            const Image& square = remembered(grounds_, {corners, phase.x, phase.y},
                                             [&] { return paint_ground(corners, phase); });
            stage.stretch(square, stage.camera.to_picture(Box::around({kTile * x, kTile * y}, kHalfTile)));
        }
    }
}

void Landscape::draw_roads(const Stage& stage, const Rect& tiles) {
    for (int y = tiles.top; y < tiles.bottom; ++y) {
        for (int x = tiles.left; x < tiles.right; ++x) {
            const Feature feature = feature_of(map_->at(x, y));
            if (feature != Feature::road && feature != Feature::bridge) continue;
            const Sides exits = road_exits(*map_, x, y);
            const Spot phase =
                feature == Feature::road ? Spot{x % kTexturePeriod, y % kTexturePeriod} : Spot{};
            const Image& square = remembered(roads_, {feature, exits.bits, phase.x, phase.y}, [&] {
                return feature == Feature::road ? paint_road(exits, phase) : paint_bridge(exits);
            });
            stage.stretch(square, stage.camera.to_picture(tile_box(x, y)));
        }
    }
}

void Landscape::draw_flat(const Stage& stage, const Rect& tiles) {
    const Sheet* tileset = stage.skin.find("tileset");
    if (tileset && means_.empty()) {
        for (const Image& frame : tileset->frames) means_.push_back(scaled(frame, {1, 1}).at(0, 0));
    }
    const Image colours = painted(tiles.size(), [&](int x, int y) {
        const Tile& tile = map_->at(tiles.left + x, tiles.top + y);
        if (!tileset || !covers(*tileset, tile)) return flat_colour(tile);
        return over(tile.decoration >= 0 ? means_[tile.decoration] : Colour{}, means_[tile.terrain]);
    });
    const Rect area = stage.camera.to_picture(
        Box{{kTile * tiles.left, kTile * tiles.top}, {kTile * tiles.right, kTile * tiles.bottom}});
    stage.list.put(flat_.emplace(scaled(colours, area.size())), area.corner());
}

}  // namespace redoubt
