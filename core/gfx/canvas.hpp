#pragma once

#include <cstdint>
#include <vector>

#include "core/gfx/draw_list.hpp"

namespace redoubt {

/// A picture that is painted again and again. It sorts the draws into cells, small enough to stay in the
/// cache, and paints only the cells whose draws differ from the last time.
class Canvas {
public:
    /// The picture of `draws`, which must cover all of it opaquely. It lasts until the next call.
    const Image& paint(Size size, std::span<const Draw> draws, const Kernels& kernels);

    /// Sprites are compared by address, so this must follow the end of any that was painted.
    void forget() { last_.starts.clear(); }

    /// The cells that the latest call had to paint, and how much that is. Their corners are at even places.
    std::span<const Rect> painted() const { return painted_; }
    std::int64_t painted_pixels() const;

private:
    struct SortedDraws {
        std::vector<Draw> draws;
        std::vector<std::uint32_t> order;  ///< Indices into `draws`, cell by cell.
        std::vector<std::size_t> starts;   ///< Where each cell's begin in `order`, and where the last's end.

        void sort_into_cells(Size picture);
        std::span<const std::uint32_t> cell(std::size_t index) const;
    };

    /// What is not hidden of a draw, within one cell.
    struct Showing {
        const Draw* draw;
        Rect area;
    };

    bool is_unchanged(std::size_t cell) const;
    void paint_cell(std::span<const std::uint32_t> order, const Rect& part, const Kernels& kernels);

    Image picture_;
    SortedDraws last_;
    SortedDraws next_;
    std::vector<Rect> painted_;
    std::vector<Showing> showing_;  ///< From front to back.
};

}  // namespace redoubt
