#include "core/collision/bit_grid.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "core/math/random.hpp"

namespace redoubt {
namespace {

using Cell = std::pair<int, int>;
using Cells = std::vector<Cell>;

constexpr int kHeight = 4;

int between(Pcg32& random, int low, int high) { return low + static_cast<int>(random.below(high - low + 1)); }

/// It may be empty, inside out or off the grid.
CellRange random_range(Pcg32& random, int width) {
    return {between(random, -70, width + 2), between(random, -2, kHeight), between(random, -2, width + 70),
            between(random, -1, kHeight + 1)};
}

Cells cells_in(CellRange range, int width) {
    Cells cells;
    for (int x = 0; x < width; ++x) {
        for (int y = 0; y < kHeight; ++y) {
            if (range.left <= x && x <= range.right && range.top <= y && y <= range.bottom)
                cells.emplace_back(x, y);
        }
    }
    return cells;
}

Cells marked_in(const BitGrid& grid, CellRange range) {
    Cells cells;
    grid.for_each_set(range, [&](int x, int y) { cells.emplace_back(x, y); });
    std::ranges::sort(cells);
    return cells;
}

void change_at_random(BitGrid& grid, std::set<Cell>& twin, Pcg32& random, int width) {
    const CellRange range = random_range(random, width);
    const bool marks = random.below(2) == 0;
    if (marks)
        grid.set(range);
    else
        grid.for_each_set(range, [&](int x, int y) { grid.reset(x, y); });
    for (const Cell& cell : cells_in(range, width)) {
        twin.erase(cell);
        if (marks) twin.insert(cell);
    }
    const Cell one{between(random, 0, width - 1), between(random, 0, kHeight - 1)};
    EXPECT_EQ(grid.test(one.first, one.second), twin.contains(one));
    grid.set(one.first, one.second);
    twin.insert(one);
}

TEST(BitGrid, AgreesWithAPlainSetAtWidthsAroundAWord) {
    Pcg32 random = Pcg32::seeded(1);
    for (const int width : {1, 63, 64, 65, 128, 200}) {
        BitGrid grid(width, kHeight);
        std::set<Cell> twin;
        for (int i = 0; i < 300; ++i) {
            change_at_random(grid, twin, random, width);
            const CellRange range = random_range(random, width);
            Cells expected = cells_in(range, width);
            std::erase_if(expected, [&](Cell cell) { return !twin.contains(cell); });
            ASSERT_EQ(marked_in(grid, range), expected) << "width " << width;
        }
    }
}

TEST(BitGrid, ARangeIncludesItsEdgesAcrossWords) {
    BitGrid grid(130, kHeight);
    grid.set({63, 1, 64, 2});
    EXPECT_EQ(marked_in(grid, {-1000, -1000, 1000, 1000}), (Cells{{63, 1}, {63, 2}, {64, 1}, {64, 2}}));
    EXPECT_EQ(marked_in(grid, {64, 2, 64, 2}), (Cells{{64, 2}}));
}

}  // namespace
}  // namespace redoubt
