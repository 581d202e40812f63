#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/math/geometry.hpp"

namespace redoubt {

/// The tiles that enemies may stand over. An enemy's box stays within the two tiles that its segment joins,
/// so a bullet over any other tile needs no search, and that is most of a bullet's flight.
class Cover {
public:
    Cover(int width, int height) : pitch_(width + 2 * kBorder), counts_(index(0, height + kBorder)) {}

    /// Changes the number of occupied segments that start or end on a tile.
    void add(int x, int y, int change) { counts_[index(x, y)] += static_cast<std::uint8_t>(change); }

    /// False only if a move from a point of the map touches no covered tile, not even its edge.
    bool may_touch(Point from, Point move) const {
        const Box path = Box::spanning(from, from + move);
        const int left = floor_tiles(path.min.x - Length{1});
        const int top = floor_tiles(path.min.y - Length{1});
        const std::size_t right = floor_tiles(path.max.x) - left;
        const std::size_t down = floor_tiles(path.max.y) - top;
        if ((right | down) > 1) return true;
        const std::uint8_t* upper = &counts_[index(left, top)];
        const std::uint8_t* lower = upper + down * pitch_;
        return (upper[0] | upper[right] | lower[0] | lower[right]) != 0;
    }

private:
    /// Holds the far end of any short move from the map's edge.
    static constexpr int kBorder = 2;

    std::size_t index(int x, int y) const { return (y + kBorder) * pitch_ + x + kBorder; }

    std::size_t pitch_;
    std::vector<std::uint8_t> counts_;
};

}  // namespace redoubt
