#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sim/village/rules/game.hpp"

namespace redoubt::balance {

/// An amount for each place on a map. On a large map a cell is several tiles wide, to keep a report small.
class Heat {
public:
    explicit Heat(const Map& map)
        : cell_tiles_(cell_tiles(map)),
          columns_(cells_along(map.width)),
          amounts_(index(0, cells_along(map.height))) {}

    static int cell_tiles(const Map& map) {
        return static_cast<int>(ceil_div(std::max(map.width, map.height), kMostCells));
    }

    /// The amount of the cell that holds a tile.
    std::int64_t& at(int x, int y) { return amounts_[index(x / cell_tiles_, y / cell_tiles_)]; }

    /// Calls `visit(x, y, amount)` with the first tile of each cell that has any.
    void for_each(auto&& visit) const {
        for (int i = 0; i < std::ssize(amounts_); ++i) {
            if (amounts_[i] != 0) visit(i % columns_ * cell_tiles_, i / columns_ * cell_tiles_, amounts_[i]);
        }
    }

private:
    static constexpr int kMostCells = 128;  ///< Along either side.

    int cells_along(int tiles) const { return static_cast<int>(ceil_div(tiles, cell_tiles_)); }
    std::size_t index(int column, int row) const { return static_cast<std::size_t>(row) * columns_ + column; }

    int cell_tiles_;
    int columns_;
    std::vector<std::int64_t> amounts_;
};

}  // namespace redoubt::balance
