#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/village/rules/units.hpp"

namespace redoubt {

/// A tile's place in `Map::tiles`: y * width + x.
using TileIndex = std::int32_t;

struct Tile {
    static constexpr std::int32_t kNone = -1;
    static constexpr std::int32_t kHome = 0;

    std::int32_t terrain = 0;
    std::int32_t decoration = kNone;
    Direction direction = Direction::none;  ///< Always none on the home tile.
    std::int32_t flag = kNone;              ///< kNone, kHome, or the number of a spawn point.

    /// Whether the map allows a tower here.
    bool is_buildable() const { return decoration == kNone && !is_on_flow(); }
    bool is_on_flow() const { return direction != Direction::none || flag != kNone; }
    bool operator==(const Tile&) const = default;
};

/// A flow field: each road tile says which way to go.
struct Map {
    int width = 0;
    int height = 0;
    std::vector<Tile> tiles{};

    bool contains(std::int64_t x, std::int64_t y) const {
        return x >= 0 && x < width && y >= 0 && y < height;
    }
    TileIndex index(int x, int y) const { return y * width + x; }
    int x_of(TileIndex tile) const { return tile % width; }
    int y_of(TileIndex tile) const { return tile / width; }
    const Tile& at(int x, int y) const { return tiles[index(x, y)]; }
    Point centre(TileIndex tile) const { return tile_centre(x_of(tile), y_of(tile)); }
    Box bounds() const { return {{}, {kTile * width, kTile * height}}; }
    Point middle() const { return {kHalfTile * width, kHalfTile * height}; }

    /// None past the edge.
    std::optional<TileIndex> neighbour(TileIndex tile, Direction direction) const {
        const int x = x_of(tile) + delta_x(direction);
        const int y = y_of(tile) + delta_y(direction);
        return contains(x, y) ? std::optional(index(x, y)) : std::nullopt;
    }

    /// The tile after one that is on a route.
    TileIndex next(TileIndex tile) const {
        const Direction direction = tiles[tile].direction;
        return tile + index(delta_x(direction), delta_y(direction));
    }

    bool operator==(const Map&) const = default;
};

}  // namespace redoubt
