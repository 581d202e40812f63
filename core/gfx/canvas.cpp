#include "core/gfx/canvas.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include "core/debug/zone.hpp"

namespace redoubt {
namespace {

constexpr Size kCell{128, 32};
static_assert(kCell.width % 2 == 0 && kCell.height % 2 == 0, "video takes changes in blocks of two by two");

/// Looking for what is hidden costs about as much as painting this many pixels of each draw. So it pays only
/// where the draws are larger than that, and lie several deep.
constexpr std::int64_t kPixelsPerLook = 200;
constexpr std::int64_t kLeastDepth = 4;

/// The cells that an area touches, which must not be empty.
Rect cells_under(const Rect& area) {
    return {area.left / kCell.width, area.top / kCell.height, (area.right - 1) / kCell.width + 1,
            (area.bottom - 1) / kCell.height + 1};
}

bool is_sprite(const Draw& draw) { return std::holds_alternative<Draw::Placed>(draw.content); }

/// The pixels of a cell that opaque sprites hide, one bit each. Going through a crowd's draws from the front,
/// it tells how little of each is worth painting. Every area must lie within the cell.
class Occlusion {
public:
    explicit Occlusion(Spot corner) : corner_(corner) {}

    /// The least rectangle around what is not hidden of an area. It may be empty.
    Rect showing(const Rect& area) const {
        Rect found{area.right, area.bottom, area.left, area.top};
        for (int strip = strip_of(area.left); strip <= strip_of(area.right - 1); ++strip) {
            const Word columns = columns_of(area, strip);
            const auto open_in = [&](int y) { return ~hidden_[strip][y - corner_.y] & columns; };
            Word open = 0;
            for (int y = area.top; y < area.bottom; ++y) open |= open_in(y);
            if (open == 0) continue;
            int top = area.top;
            int bottom = area.bottom;
            while (open_in(top) == 0) ++top;
            while (open_in(bottom - 1) == 0) --bottom;
            found = {std::min(found.left, left_of(strip) + std::countr_zero(open)), std::min(found.top, top),
                     left_of(strip + 1) - std::countl_zero(open), std::max(found.bottom, bottom)};
        }
        return found;
    }

    /// Notes that a sprite is in front of all that is still to come, within `area`.
    void add(const Draw::Placed& placed, const Rect& area) {
        const std::span<const Word> opaque = placed.sprite->opaque_bits();
        if (opaque.empty()) return;
        const Spot corner = placed.corner;
        for (int strip = strip_of(area.left); strip <= strip_of(area.right - 1); ++strip) {
            const Word columns = columns_of(area, strip);
            const int shift = corner.x + placed.sprite->visible_bounds().left - left_of(strip);
            for (int y = area.top; y < area.bottom; ++y) {
                const Word row = opaque[y - corner.y];
                hidden_[strip][y - corner_.y] |= (shift >= 0 ? row << shift : row >> -shift) & columns;
            }
        }
    }

private:
    using Word = std::uint64_t;
    static constexpr int kWordBits = 64;

    // A strip is a part of the cell that is one word wide.
    int strip_of(int x) const { return (x - corner_.x) / kWordBits; }
    int left_of(int strip) const { return corner_.x + strip * kWordBits; }
    Word columns_of(const Rect& area, int strip) const {
        return (~Word{0} << std::max(area.left - left_of(strip), 0)) &
               (~Word{0} >> std::max(left_of(strip + 1) - area.right, 0));
    }

    Spot corner_;
    std::array<std::array<Word, kCell.height>, kCell.width / kWordBits> hidden_{};  ///< By strip and row.
};

}  // namespace

void Canvas::SortedDraws::sort_into_cells(Size picture) {
    REDOUBT_ZONE("sort into cells");
    const Rect bounds = Rect::at({}, picture);
    const Size grid = cells_under(bounds).size();
    const auto for_each_cell = [&](const Draw& draw, const auto& visit) {
        const Rect area = draw.area.clipped(bounds);
        if (area.empty()) return;
        for_each_spot(cells_under(area), [&](int x, int y) { visit(starts[y * grid.width + x]); });
    };

    // A counting sort. Filling each cell from its end leaves its counter at its start.
    starts.assign(grid.area() + 1, 0);
    for (const Draw& draw : draws) for_each_cell(draw, [](std::size_t& count) { ++count; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    order.resize(starts.back());
    for (auto index = static_cast<std::uint32_t>(draws.size()); index-- > 0;)
        for_each_cell(draws[index], [&](std::size_t& end) { order[--end] = index; });
}

std::span<const std::uint32_t> Canvas::SortedDraws::cell(std::size_t index) const {
    return std::span(order).subspan(starts[index], starts[index + 1] - starts[index]);
}

bool Canvas::is_unchanged(std::size_t cell) const {
    return !last_.starts.empty() &&
           std::ranges::equal(last_.cell(cell), next_.cell(cell), [&](std::uint32_t old, std::uint32_t now) {
               return last_.draws[old] == next_.draws[now];
           });
}

void Canvas::paint_cell(std::span<const std::uint32_t> order, const Rect& part, const Kernels& kernels) {
    std::int64_t pixels = 0;
    for (const std::uint32_t index : order) pixels += next_.draws[index].area.clipped(part).size().area();
    if (pixels < kLeastDepth * part.size().area() + kPixelsPerLook * std::ssize(order)) {
        for (const std::uint32_t index : order) rasterise(next_.draws[index], picture_, part, kernels);
        return;
    }
    Occlusion occlusion(part.corner());
    showing_.clear();
    for (std::size_t i = order.size(); i-- > 0;) {
        const Draw& draw = next_.draws[order[i]];
        const Rect area = occlusion.showing(draw.area.clipped(part));
        if (area.empty()) continue;
        showing_.push_back({&draw, area});
        if (const auto* placed = std::get_if<Draw::Placed>(&draw.content)) occlusion.add(*placed, area);
    }
    for (std::size_t i = showing_.size(); i-- > 0;)
        rasterise(*showing_[i].draw, picture_, showing_[i].area, kernels);
}

std::int64_t Canvas::painted_pixels() const {
    return std::accumulate(painted_.begin(), painted_.end(), std::int64_t{0},
                           [](std::int64_t sum, const Rect& cell) { return sum + cell.size().area(); });
}

const Image& Canvas::paint(Size size, std::span<const Draw> draws, const Kernels& kernels) {
    REDOUBT_ASSERT(size.width > 0 && size.height > 0);
    REDOUBT_ZONE("paint");
    REDOUBT_COUNT("sprites", std::ranges::count_if(draws, is_sprite));
    if (picture_.size() != size) {
        picture_ = Image(size);
        forget();
    }
    next_.draws.assign(draws.begin(), draws.end());
    next_.sort_into_cells(size);

    painted_.clear();
    std::size_t cell = 0;
    for (int top = 0; top < size.height; top += kCell.height) {
        for (int left = 0; left < size.width; left += kCell.width, ++cell) {
            if (is_unchanged(cell)) continue;
            const Rect part = Rect::at({left, top}, kCell).clipped(picture_.bounds());
            paint_cell(next_.cell(cell), part, kernels);
            painted_.push_back(part);
        }
    }
    std::swap(last_, next_);
    return picture_;
}

}  // namespace redoubt
