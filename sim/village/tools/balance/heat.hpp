#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "sim/interface/balance_figures.hpp"
#include "sim/village/rules/game.hpp"

namespace redoubt::balance {

/// The side of a cell of a heat map. On a large map it is several tiles, to keep a report small.
inline int cell_tiles(const Map& map) {
    constexpr int kMostCells = 128;
    return static_cast<int>(ceil_div(std::max(map.width, map.height), kMostCells));
}

/// Turns an amount for each tile into one for each cell. `combine` joins two amounts into one.
HeatCells heat_cells(const Map& map, std::span<const std::int64_t> by_tile, auto combine) {
    const int side = cell_tiles(map);
    HeatCells cells;
    for (int top = 0; top < map.height; top += side) {
        for (int left = 0; left < map.width; left += side) {
            std::int64_t amount = 0;
            for (int y = top; y < std::min(top + side, map.height); ++y) {
                for (int x = left; x < std::min(left + side, map.width); ++x)
                    amount = combine(amount, by_tile[map.index(x, y)]);
            }
            if (amount != 0) cells.push_back({left, top, amount});
        }
    }
    return cells;
}

}  // namespace redoubt::balance
