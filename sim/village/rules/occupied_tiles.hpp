#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/math/geometry.hpp"

namespace redoubt {

/// The tiles that enemies may stand over. An enemy's box stays within the two tiles that its segment joins,
/// so a bullet over any other tile needs no search, and that is most of a bullet's flight.
class OccupiedTiles {
public:
    OccupiedTiles(int width, int height) : pitch_(width + 2 * kBorder), counts_(index(0, height + kBorder)) {}

    /// Counts the segment from a tile to its neighbour as occupied (1), or as no longer so (-1).
    void add(int x, int y, int dx, int dy, int change) {
        std::uint8_t* const start = &counts_[index(x, y)];
        std::uint8_t* const end = start + dy * static_cast<std::ptrdiff_t>(pitch_) + dx;
        *start += static_cast<std::uint8_t>(change);
        *end += static_cast<std::uint8_t>(change);
    }

    /// False only if a move from a point of the map touches no covered tile, not even its edge.
    bool may_touch(Point from, Point move) const {
        const Box path = Box::spanning(from, from + move);
        const int left = floor_tiles(path.min.x - Length{1});
        const int top = floor_tiles(path.min.y - Length{1});
        const std::size_t more_columns = floor_tiles(path.max.x) - left;
        const std::size_t more_rows = floor_tiles(path.max.y) - top;
        // Four corners are all of a path's tiles only up to two by two. A faster bullet always searches.
        if ((more_columns | more_rows) > 1) return true;
        const std::uint8_t* upper = &counts_[index(left, top)];
        const std::uint8_t* lower = upper + more_rows * pitch_;
        return (upper[0] | upper[more_columns] | lower[0] | lower[more_columns]) != 0;
    }

private:
    /// Holds the far end of any short move from the map's edge.
    static constexpr int kBorder = 2;

    std::size_t index(int x, int y) const { return (y + kBorder) * pitch_ + x + kBorder; }

    std::size_t pitch_;
    std::vector<std::uint8_t> counts_;
};

}  // namespace redoubt
