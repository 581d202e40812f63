#include "sim/village/view/tileset.hpp"

namespace redoubt {
namespace {

constexpr bool within(int index, int first, int last) { return first <= index && index <= last; }
constexpr bool is_water(int index) { return index == 1 || within(index, 7, 13); }
constexpr bool is_bridge(int index) { return index == 32 || index == 57 || index == 58; }

Feature decoration_feature(int index) {
    if (index < 0 || is_water(index)) return Feature::none;
    if (index == 3 || index == 4) return Feature::road;
    if (is_bridge(index)) return Feature::bridge;
    if (index < 28) return Feature::bush;
    if (index < 200) return Feature::building;
    if (index >= 250 && index % kTilesetColumns <= 2) return Feature::rock;
    if (within(index, 233, 236)) return Feature::field;
    return index % kTilesetColumns < 11 ? Feature::tree : Feature::bush;
}

bool are_joined(const Tile& tile, const Tile& next, Direction direction) {
    const bool leads_back =
        delta_x(next.direction) == -delta_x(direction) && delta_y(next.direction) == -delta_y(direction);
    if (tile.direction == direction || leads_back) return true;
    // A road that is only a decoration has no direction to go by, so it joins every road around it.
    const Feature feature = feature_of(next);
    return (feature == Feature::road || feature == Feature::bridge) &&
           !(tile.is_on_flow() && next.is_on_flow());
}

}  // namespace

Ground ground_of(const Tile& tile) {
    if (is_water(tile.terrain) || is_water(tile.decoration)) return Ground::water;
    return within(tile.terrain, 3, 6) ? Ground::sand : Ground::grass;
}

Feature feature_of(const Tile& tile) {
    const Feature feature = tile.is_on_flow() ? Feature::road : decoration_feature(tile.decoration);
    const bool raised = ground_of(tile) == Ground::water || is_bridge(tile.decoration);
    return feature == Feature::road && raised ? Feature::bridge : feature;
}

Sides road_exits(const Map& map, int x, int y) {
    const Tile& tile = map.at(x, y);
    Sides exits;
    for (const Direction direction : kDirections) {
        const std::optional<TileIndex> next = map.neighbour(map.index(x, y), direction);
        if (next && are_joined(tile, map.tiles[*next], direction)) exits.add(direction);
    }
    return exits;
}

}  // namespace redoubt
