#pragma once

#include <cstdint>

#include "sim/village/rules/map.hpp"

// What a map's numbers stand for. They index the tileset that most games share, of which we know the classes.
namespace redoubt {

inline constexpr int kTilesetColumns = 25;
inline constexpr int kTilesetRows = 14;

/// From the lowest to the highest: each forms a shore against those before it.
enum class Ground : std::uint8_t { deep_water, water, sand, grass };

enum class Feature : std::uint8_t { none, road, bridge, building, rock, field, tree, bush };

/// Never deep water, which is a matter of a tile's neighbours.
Ground ground_of(const Tile& tile);

/// A tile that has a direction or a flag is a road or a bridge, whatever its decoration.
Feature feature_of(const Tile& tile);

/// A set of a tile's four sides.
struct Sides {
    std::uint8_t bits = 0;

    constexpr bool has(Direction side) const { return (bits >> static_cast<int>(side) & 1) != 0; }
    constexpr void add(Direction side) { bits |= static_cast<std::uint8_t>(1 << static_cast<int>(side)); }
    bool operator==(const Sides&) const = default;
};

/// The sides by which the road on a tile goes on. Roads that only run side by side are not joined.
Sides road_exits(const Map& map, int x, int y);

}  // namespace redoubt
