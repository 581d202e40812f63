#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/collision/broad/layout.hpp"

namespace redoubt::broad {

/// What the quadtree and the tree share: nested nodes, each of which may own a run of boxes.
class Hierarchy : public Layout {
public:
    explicit Hierarchy(const Kernels& kernels) : kernels_(kernels) {}

    void build(std::span<const Bounds> boxes, std::span<Index> members) final;
    void pair_up(PairList& found) const final;
    void pair_with(const Columns& probes, PairList& found) const final;
    void search(const Shape& shape, const Columns& probe, PairList& found) const final;

protected:
    /// So many boxes are cheaper to scan than to divide.
    static constexpr std::size_t kLeafSize = 2 * kLanes;

    /// Adds a node that owns the next members. Those added until it is closed lie below it.
    std::size_t open(std::span<const Bounds> boxes, std::span<const Index> owned);
    void close(std::size_t node);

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

    template <typename Region, typename Visit>
    void walk(std::size_t start, const Region& region, Visit visit) const;

    const Kernels& kernels_;
    std::vector<Node> nodes_;
    Columns boxes_;
};

/// The middle of a box, rounded down, as a box of no size.
constexpr Bounds centre(const Bounds& box) {
    const std::int32_t x = box.min_x + static_cast<std::int32_t>(width(box) / 2);
    const std::int32_t y = box.min_y + static_cast<std::int32_t>(height(box) / 2);
    return {x, y, x, y};
}

/// The least box around the members' centres.
Bounds around_centres(std::span<const Bounds> boxes, std::span<const Index> members);

}  // namespace redoubt::broad
