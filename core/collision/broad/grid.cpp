#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <numeric>
#include <vector>

#include "core/collision/broad/lattice.hpp"
#include "core/collision/broad/layout.hpp"

namespace redoubt::broad {
namespace {

/// More cells make runs tighter, but each has to be cleared and summed in every frame.
constexpr std::uint64_t kCellsPerBox = 1;
constexpr std::uint64_t kFewCells = 16;

/// A box over so many times the typical size goes to a coarser layer, lest it widen every other's search.
constexpr std::uint64_t kSizeRatio = 3;

std::uint32_t side(const Bounds& box) { return std::max(width(box), height(box)); }

/// What a few evenly spaced boxes say of all.
struct Sample {
    std::uint32_t median_side;
    /// Where all but stray boxes lie. Cells cover no more, so one box far away cannot stretch them.
    Bounds crowd;
};

Sample take_sample(std::span<const Bounds> boxes, std::span<const Index> members) {
    constexpr std::size_t kCount = 15;
    constexpr std::size_t kStrays = 2;
    std::array<std::int64_t, kCount> sides{};
    std::array<std::int64_t, kCount> xs{};
    std::array<std::int64_t, kCount> ys{};
    for (std::size_t i = 0; i < kCount; ++i) {
        // Steps of the golden ratio do not fall in with the rows of a scene that was laid out in order.
        const std::uint32_t fraction = static_cast<std::uint32_t>(i + 1) * 0x9e3779b9U;
        const Bounds& box = boxes[members[fraction * std::uint64_t{members.size()} >> 32]];
        sides[i] = side(box);
        xs[i] = box.min_x;
        ys[i] = box.min_y;
    }
    for (auto* values : {&sides, &xs, &ys}) std::ranges::sort(*values);
    const std::int64_t margin =
        2 * std::max(xs[kCount - 1 - kStrays] - xs[kStrays], ys[kCount - 1 - kStrays] - ys[kStrays]);
    const Disc crowd{static_cast<std::int32_t>(xs[kCount / 2]), static_cast<std::int32_t>(ys[kCount / 2]),
                     static_cast<std::int32_t>(std::min<std::int64_t>(margin, kHighest))};
    return {static_cast<std::uint32_t>(sides[kCount / 2]), bounds_of(crowd)};
}

/// Chooses cells for `count` boxes and none larger or farther than `extents` says.
Lattice fit_lattice(const Extents& extents, std::size_t count, std::uint32_t typical_side) {
    // Rows are tall, so that most boxes end in their own. Columns are narrow, as a run may cross any number.
    const int row_shift =
        std::min(static_cast<int>(std::bit_width(2 * std::uint64_t{typical_side} + typical_side / 2)), 31);
    Axis x{extents.corners.min_x, extents.corners.max_x, std::max(row_shift - 3, 0)};
    Axis y{extents.corners.min_y, extents.corners.max_y, row_shift};
    while (x.cells() > (kCellsPerBox * count + kFewCells) / y.cells())
        ++(x.shift <= y.shift && x.shift < 31 ? x : y).shift;
    return {x, y, static_cast<std::uint32_t>(x.cells()), extents.widest, extents.tallest};
}

/// Boxes of like size, sorted by the cell of their top left corner. Each is entered once, so no pair is
/// found twice, and neighbouring cells of a row are one run.
struct Layer {
    Lattice lattice;
    /// The first slot of each cell, and then the count.
    std::vector<Slot> starts;
    Columns boxes;
};

[[gnu::always_inline]] inline void scan_block(const Layer& layer, const Block& block, Slot probe,
                                              Scanner& scanner) {
    for (std::uint32_t row = block.top; row <= block.bottom; ++row) {
        const Slot* starts = &layer.starts[std::size_t{row} * layer.lattice.columns];
        scanner.add(probe, starts[block.left], starts[block.right + 1]);
    }
}

/// All that the boxes which start in a block can cover.
Bounds reach_of(const Lattice& lattice, const Block& block) {
    const auto start = [](const Axis& axis, std::uint32_t cell) {
        return cell == 0 ? kLowest : static_cast<std::int32_t>(axis.low + (std::int64_t{cell} << axis.shift));
    };
    const auto end = [&](const Axis& axis, std::uint32_t cell, std::int64_t size) {
        if (cell + 1 == axis.cells()) return kHighest;
        return static_cast<std::int32_t>(std::min<std::int64_t>(start(axis, cell + 1) + size, kHighest));
    };
    return {start(lattice.x, block.left), start(lattice.y, block.top),
            end(lattice.x, block.right, lattice.widest), end(lattice.y, block.bottom, lattice.tallest)};
}

/// Halves a large block and drops the parts that the shape misses, so a long ray scans only along its path.
// NOLINTNEXTLINE(misc-no-recursion): each level halves the block.
void scan_shape(const Layer& layer, const Block& block, const Shape& shape, Scanner& scanner) {
    constexpr std::uint32_t kFewColumns = 32;
    constexpr std::uint32_t kFewRows = 4;
    if (!touches(shape, reach_of(layer.lattice, block))) return;
    const std::uint32_t across = (block.right - block.left) / kFewColumns;
    const std::uint32_t down = (block.bottom - block.top) / kFewRows;
    if (across == 0 && down == 0) {
        scan_block(layer, block, 0, scanner);
        return;
    }
    Block first = block;
    Block second = block;
    if (across > down) {
        first.right = std::midpoint(block.left, block.right);
        second.left = first.right + 1;
    } else {
        first.bottom = std::midpoint(block.top, block.bottom);
        second.top = first.bottom + 1;
    }
    scan_shape(layer, first, shape, scanner);
    scan_shape(layer, second, shape, scanner);
}

/// A uniform grid for each class of sizes, rebuilt by a counting sort.
class Grid final : public Layout {
public:
    explicit Grid(const Kernels& kernels) : kernels_(kernels) {}

    void build(std::span<const Bounds> boxes, std::span<Index> members) override {
        for (used_ = 0; !members.empty(); ++used_) {
            if (used_ == layers_.size()) layers_.emplace_back();
            members = members.subspan(fill(layers_[used_], boxes, members));
        }
    }

    void pair_up(PairList& found) const override {
        for (std::size_t i = 0; i < used_; ++i) {
            pair_within(layers_[i], found);
            // The larger box looks for the smaller: there are fewer of them, and their runs are long.
            for (const Layer& finer : layers().first(i)) pair_across(layers_[i].boxes, finer, found);
        }
    }

    void pair_with(const Columns& probes, PairList& found) const override {
        for (const Layer& layer : layers()) pair_across(probes, layer, found);
    }

    void search(const Shape& shape, const Columns& probe, PairList& found) const override {
        for (const Layer& layer : layers()) {
            Scanner scanner(kernels_, probe, layer.boxes, found);
            scan_shape(layer, block_for(layer.lattice, probe[0]), shape, scanner);
        }
    }

private:
    std::span<const Layer> layers() const { return {layers_.data(), used_}; }

    /// Fills a layer with the smaller members, moves those to the front and counts them.
    std::size_t fill(Layer& layer, std::span<const Bounds> boxes, std::span<Index> members) {
        if (members.size() <= kLanes) {
            // One vector covers so few, so they share one cell.
            layer.lattice = {};
            layer.starts = {0, static_cast<Slot>(members.size())};
            layer.boxes.gather(boxes, members);
            return members.size();
        }
        const Sample sample = take_sample(boxes, members);
        const std::uint64_t limit = kSizeRatio * sample.median_side;
        Extents extents = kernels_.extents_of(boxes, members);
        if (std::max(extents.widest, extents.tallest) > limit) {
            members = members.first(
                move_to_front(members, [&](Index index) { return side(boxes[index]) <= limit; }));
            extents = kernels_.extents_of(boxes, members);
        }
        if (touches(extents.corners, sample.crowd)) extents.corners = common(extents.corners, sample.crowd);
        layer.lattice = fit_lattice(extents, members.size(), sample.median_side);
        sort_into(layer, boxes, members);
        return members.size();
    }

    /// Only indices are scattered, and the boxes gathered after them, which keeps the writes in the cache.
    void sort_into(Layer& layer, std::span<const Bounds> boxes, std::span<const Index> members) {
        const Lattice lattice = layer.lattice;
        layer.starts.assign(lattice.columns * lattice.y.cells() + 1, 0);
        cells_.resize(members.size());
        order_.resize(members.size());
        ranks_.resize(members.size());
        // Each step has its own loop, as a load must wait on an earlier store whose address comes late.
        Slot* starts = layer.starts.data();
        const std::size_t count = members.size();
        kernels_.number(lattice, boxes, members, cells_.data());
        for (std::size_t i = 0; i < count; ++i) ranks_[i] = starts[cells_[i]]++;
        std::exclusive_scan(layer.starts.begin(), layer.starts.end(), starts, Slot{0});
        for (std::size_t i = 0; i < count; ++i) ranks_[i] += starts[cells_[i]];
        for (std::size_t i = 0; i < count; ++i) order_[ranks_[i]] = members[i];
        layer.boxes.gather(boxes, order_);
    }

    /// Each box looks only at later slots: the rest of its row, and the rows below that it reaches.
    void pair_within(const Layer& layer, PairList& found) const {
        // With nothing to reach down from above, the top of a box's block is its own row.
        Lattice lattice = layer.lattice;
        lattice.tallest = 0;
        const std::size_t columns = lattice.columns;
        const Slot* starts = layer.starts.data();
        Scanner scanner(kernels_, layer.boxes, layer.boxes, found);
        Blocks blocks;
        for (Slot first = 0; first < layer.boxes.count; first += Blocks::kCount) {
            const Slot count = std::min(Blocks::kCount, layer.boxes.count - first);
            kernels_.locate(lattice, layer.boxes, first, count, blocks);
            // Whether a box reaches a second row cannot be predicted, so those that do are noted as bits.
            std::uint64_t reaching = 0;
            for (Slot i = 0; i < count; ++i) {
                scanner.add(first + i, first + i + 1, starts[blocks.top[i] * columns + blocks.right[i] + 1]);
                reaching |= std::uint64_t{blocks.bottom[i] > blocks.top[i] ? 1U : 0U} << i;
            }
            for (; reaching != 0; reaching &= reaching - 1) {
                const Slot i = std::countr_zero(reaching);
                Block below = blocks[i];
                ++below.top;
                scan_block(layer, below, first + i, scanner);
            }
        }
    }

    void pair_across(const Columns& probes, const Layer& layer, PairList& found) const {
        Scanner scanner(kernels_, probes, layer.boxes, found);
        Blocks blocks;
        for (Slot first = 0; first < probes.count; first += Blocks::kCount) {
            const Slot count = std::min(Blocks::kCount, probes.count - first);
            kernels_.locate(layer.lattice, probes, first, count, blocks);
            for (Slot i = 0; i < count; ++i) scan_block(layer, blocks[i], first + i, scanner);
        }
    }

    const Kernels& kernels_;
    /// From the finest to the coarsest. Those beyond `used_` only keep their memory.
    std::vector<Layer> layers_;
    std::size_t used_ = 0;
    std::vector<std::uint32_t> cells_;
    std::vector<Slot> ranks_;
    std::vector<Index> order_;
};

}  // namespace

std::unique_ptr<Layout> make_grid(const Kernels& kernels) { return std::make_unique<Grid>(kernels); }

}  // namespace redoubt::broad
