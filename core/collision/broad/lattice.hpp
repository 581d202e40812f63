#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "core/collision/broad/bounds.hpp"

namespace redoubt::broad {

/// One direction of a grid. Its first and last cells also take in all that lies beyond them.
struct Axis {
    std::int32_t low = 0, high = 0;
    /// A cell is 2^shift long.
    int shift = 0;

    /// The cell of the point that lies `back` before `at`, or an earlier one if `at` is beyond `high`.
    std::uint32_t cell(std::int32_t at, std::uint32_t back = 0) const {
        const std::uint32_t offset =
            static_cast<std::uint32_t>(std::min(std::max(at, low), high)) - static_cast<std::uint32_t>(low);
        return (std::max(offset, back) - back) >> shift;
    }

    std::uint64_t cells() const { return std::uint64_t{cell(high)} + 1; }
};

/// A grid's cells, numbered row by row, and the largest box that it holds.
struct Lattice {
    Axis x, y;
    std::uint32_t columns = 1;
    std::uint32_t widest = 0, tallest = 0;

    /// A box belongs to the cell of its top left corner.
    std::uint32_t cell(const Bounds& box) const { return y.cell(box.min_y) * columns + x.cell(box.min_x); }
};

/// The extremes of some boxes.
struct Extents {
    /// The least box around their top left corners.
    Bounds corners = kNowhere;
    std::uint32_t widest = 0, tallest = 0;
};

/// A rectangle of cells, ends included.
struct Block {
    std::uint32_t left, top, right, bottom;
};

/// The cells in which a box of the lattice must start if it touches `box`.
inline Block block_for(const Lattice& lattice, const Bounds& box) {
    return {lattice.x.cell(box.min_x, lattice.widest), lattice.y.cell(box.min_y, lattice.tallest),
            lattice.x.cell(box.max_x), lattice.y.cell(box.max_y)};
}

/// The blocks of a batch of boxes, as one array for each field.
struct Blocks {
    static constexpr std::uint32_t kCount = 64;

    std::array<std::uint32_t, kCount> left, top, right, bottom;

    Block operator[](std::size_t i) const { return {left[i], top[i], right[i], bottom[i]}; }
};

}  // namespace redoubt::broad
