#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/collision/broad/broad_phase.hpp"

namespace redoubt::broad {

/// The most boxes that a kernel takes at once, and so the most that it may read or write past an end.
inline constexpr std::size_t kLanes = 8;

/// The most items that a kernel answers for with a bit each.
inline constexpr std::size_t kMaskBits = 64;

/// A box's place in `Columns`.
using Slot = std::uint32_t;

/// Where the arrays of `Columns` start.
struct Edges {
    const std::int32_t *min_x, *min_y, *max_x, *max_y;
    const Index* index;
};

/// Boxes as one array for each field, so that a vector loads the same edge of several. None is empty.
struct Columns {
    // Even with no boxes there is a vector's worth to read.
    std::vector<std::int32_t> min_x = std::vector<std::int32_t>(kLanes), min_y = min_x, max_x = min_x,
                              max_y = min_x;
    std::vector<Index> index = std::vector<Index>(kLanes);
    Slot count = 0;

    Bounds operator[](Slot slot) const { return {min_x[slot], min_y[slot], max_x[slot], max_y[slot]}; }
    Edges edges() const { return {min_x.data(), min_y.data(), max_x.data(), max_y.data(), index.data()}; }

    /// Becomes the boxes that `order` names, in that order.
    void gather(std::span<const Bounds> boxes, std::span<const Index> order) {
        count = static_cast<Slot>(order.size());
        for (auto* edge : {&min_x, &min_y, &max_x, &max_y}) edge->resize(count + kLanes);
        index.resize(count + kLanes);
        for (std::size_t slot = 0; slot < order.size(); ++slot) {
            const Bounds box = boxes[order[slot]];
            min_x[slot] = box.min_x;
            min_y[slot] = box.min_y;
            max_x[slot] = box.max_x;
            max_y[slot] = box.max_y;
            index[slot] = order[slot];
        }
    }
};

/// An order to test one box, the probe, against the slots from `begin` up to `end`.
struct Run {
    Slot probe, begin, end;
};

/// Pairs, followed by room that a kernel may scribble on.
struct PairList {
    std::vector<Pair> room;
    std::size_t count = 0;
    /// A `Scanner` queues its runs here. Were they inside it, its counters could not live in registers.
    std::array<Run, 256> queue{};

    std::span<const Pair> pairs() const { return {room.data(), count}; }

    /// Makes room for `more` pairs and a vector's overshoot.
    void reserve(std::size_t more) {
        const std::size_t needed = count + more + kLanes;
        if (needed > room.size()) room.resize(needed + needed / 2);
    }

    /// Drops the pairs from `start` on that are `unwanted`.
    void drop(std::size_t start, auto unwanted) {
        std::size_t kept = start;
        for (const Pair pair : pairs().subspan(start)) {
            room[kept] = pair;
            kept += unwanted(pair) ? 0 : 1;
        }
        count = kept;
    }
};

}  // namespace redoubt::broad
