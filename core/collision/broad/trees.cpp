#include <array>
#include <utility>

#include "core/collision/broad/layout.hpp"

namespace redoubt::broad {
namespace {

/// So many boxes are cheaper to scan than to divide.
constexpr std::size_t kLeafSize = 2 * kLanes;

/// The middle of a box, rounded down, as a box of no size.
constexpr Bounds centre(const Bounds& box) {
    const std::int32_t x = box.min_x + static_cast<std::int32_t>(width(box) / 2);
    const std::int32_t y = box.min_y + static_cast<std::int32_t>(height(box) / 2);
    return {x, y, x, y};
}

/// The least box around the members' centres.
Bounds around_centres(std::span<const Bounds> boxes, std::span<const Index> members) {
    Bounds around = kNowhere;
    for (const Index index : members) around = merged(around, centre(boxes[index]));
    return around;
}

/// What the quadtree and the tree share: nested nodes, each of which may own a run of boxes.
class Hierarchy : public Layout {
public:
    explicit Hierarchy(const Kernels& kernels) : kernels_(kernels) {}

    void build(std::span<const Bounds> boxes, std::span<Index> members) final {
        nodes_.clear();
        if (!members.empty()) divide(boxes, members);
        boxes_.gather(boxes, members);
    }

    void pair_up(PairList& found) const final {
        Scanner scanner(kernels_, boxes_, boxes_, found);
        for (std::size_t at = 0; at < nodes_.size(); ++at) {
            const Node& node = nodes_[at];
            if (node.begin == node.end) continue;
            for (Slot slot = node.begin; slot < node.end; ++slot) scanner.add(slot, slot + 1, node.end);
            // One walk serves all of a node's boxes. It meets only later nodes, so it finds each pair once.
            walk(at + 1, node.bounds, [&](const Node& other) {
                for (Slot slot = node.begin; slot < node.end; ++slot) {
                    if (touches(boxes_[slot], other.bounds)) scanner.add(slot, other.begin, other.end);
                }
            });
        }
    }

    void pair_with(const Columns& probes, PairList& found) const final {
        Scanner scanner(kernels_, probes, boxes_, found);
        for (Slot probe = 0; probe < probes.count; ++probe)
            walk(0, probes[probe], [&](const Node& node) { scanner.add(probe, node.begin, node.end); });
    }

    void search(const Shape& shape, const Columns& probe, PairList& found) const final {
        Scanner scanner(kernels_, probe, boxes_, found);
        walk(0, shape, [&](const Node& node) { scanner.add(0, node.begin, node.end); });
    }

protected:
    /// Adds a node that owns the next members. Those added until it is closed lie below it.
    std::size_t open(std::span<const Bounds> boxes, std::span<const Index> owned) {
        Bounds bounds = kNowhere;
        for (const Index index : owned) bounds = merged(bounds, boxes[index]);
        const Slot begin = nodes_.empty() ? 0 : nodes_.back().end;
        nodes_.push_back({bounds, begin, begin + static_cast<Slot>(owned.size()), 0});
        return nodes_.size() - 1;
    }

    void close(std::size_t node) {
        Node& parent = nodes_[node];
        parent.skip = nodes_.size();
        for (std::size_t child = node + 1; child < parent.skip; child = nodes_[child].skip)
            parent.bounds = merged(parent.bounds, nodes_[child].bounds);
    }

private:
    /// Adds the root and all below it. It leaves `members`, at least one, in the order of their nodes.
    virtual void divide(std::span<const Bounds> boxes, std::span<Index> members) = 0;

    /// Nodes lie in depth-first order, so a walk needs no stack: it steps into a node or skips it.
    struct Node {
        /// Around its own boxes and all below it.
        Bounds bounds;
        Slot begin, end;
        /// The first later node that is not below it.
        std::size_t skip;
    };

    /// Visits the nodes from `start` on that own boxes and that the region touches.
    void walk(std::size_t start, const auto& region, auto visit) const {
        for (std::size_t at = start; at < nodes_.size();) {
            const Node& node = nodes_[at];
            const bool touched = touches(region, node.bounds);
            if (touched && node.begin < node.end) visit(node);
            at = touched ? at + 1 : node.skip;
        }
    }

    const Kernels& kernels_;
    std::vector<Node> nodes_;
    Columns boxes_;
};

struct Square {
    std::int64_t x, y, side;
};

/// A loose quadtree: a box sinks by its centre to the smallest square that is at least its size. It may
/// stick out by half a side, so no small box is stuck near the root for lying across a border.
class Quadtree final : public Hierarchy {
public:
    using Hierarchy::Hierarchy;

private:
    void divide(std::span<const Bounds> boxes, std::span<Index> members) override {
        const Bounds centres = around_centres(boxes, members);
        const std::int64_t side = std::int64_t{std::max(width(centres), height(centres))} + 1;
        fill({centres.min_x, centres.min_y, side}, boxes, members);
    }

    // NOLINTNEXTLINE(misc-no-recursion): each level halves a 32-bit side.
    void fill(const Square& square, std::span<const Bounds> boxes, std::span<Index> members) {
        if (members.empty()) return;
        if (members.size() <= 2 * kLeafSize || square.side == 1) {
            close(open(boxes, members));
            return;
        }
        const std::int64_t half = (square.side + 1) / 2;
        const auto is_large = [&](Index i) {
            return std::cmp_greater(std::max(width(boxes[i]), height(boxes[i])), half);
        };
        const auto is_above = [&](Index i) { return centre(boxes[i]).min_y < square.y + half; };
        const auto is_left = [&](Index i) { return centre(boxes[i]).min_x < square.x + half; };

        const std::size_t large = move_to_front(members, is_large);
        const std::size_t node = open(boxes, members.first(large));
        const std::span<Index> small = members.subspan(large);
        const std::size_t above = move_to_front(small, is_above);
        std::int64_t y = square.y;
        for (const std::span<Index> row : std::array{small.first(above), small.subspan(above)}) {
            const std::size_t left = move_to_front(row, is_left);
            fill({square.x, y, half}, boxes, row.first(left));
            fill({square.x + half, y, half}, boxes, row.subspan(left));
            y += half;
        }
        close(node);
    }
};

/// A bounding-volume tree: each node cuts the longer side of the box around its members' centres in half.
class Tree final : public Hierarchy {
public:
    using Hierarchy::Hierarchy;

private:
    // NOLINTNEXTLINE(misc-no-recursion): each level halves one of two 32-bit sides.
    void divide(std::span<const Bounds> boxes, std::span<Index> members) override {
        const Bounds centres = members.size() > kLeafSize ? around_centres(boxes, members) : Bounds{};
        if (width(centres) == 0 && height(centres) == 0) {
            close(open(boxes, members));
            return;
        }
        const auto axis = width(centres) >= height(centres) ? &Bounds::min_x : &Bounds::min_y;
        const std::int32_t cut = centre(centres).*axis;
        const std::size_t before =
            move_to_front(members, [&](Index index) { return centre(boxes[index]).*axis <= cut; });
        const std::size_t node = open(boxes, {});
        divide(boxes, members.first(before));
        divide(boxes, members.subspan(before));
        close(node);
    }
};

}  // namespace

std::unique_ptr<Layout> make_quadtree(const Kernels& kernels) { return std::make_unique<Quadtree>(kernels); }
std::unique_ptr<Layout> make_tree(const Kernels& kernels) { return std::make_unique<Tree>(kernels); }

}  // namespace redoubt::broad
