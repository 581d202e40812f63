#include "core/collision/broad/kernels.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/math/vector_targets.hpp"

// Highway compiles the vector half of this file once for each target.
#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/collision/broad/kernels.cpp"
#endif
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
HWY_BEFORE_NAMESPACE();
namespace redoubt::broad::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Signed = hn::CappedTag<std::int32_t, kLanes>;
using Unsigned = hn::RebindToUnsigned<Signed>;
constexpr Slot kWidth = hn::MaxLanes(Signed{});
constexpr unsigned kAllLanes = (1U << kWidth) - 1;

/// For each set of lanes, two shuffles that pack them to the front, each lane twice to make room for a pair.
alignas(64) constexpr auto kPackings = [] {
    std::array<std::array<std::array<std::int32_t, kWidth>, 1U << kWidth>, 2> packings{};
    for (unsigned lanes = 0; lanes < 1U << kWidth; ++lanes) {
        for (unsigned rest = lanes, to = 0; rest != 0; rest &= rest - 1, to += 2) {
            auto& shuffle = packings[to / kWidth][lanes];
            shuffle[to % kWidth] = shuffle[to % kWidth + 1] = std::countr_zero(rest);
        }
    }
    return packings;
}();

HWY_INLINE unsigned bits_of(hn::Mask<Signed> mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(Signed{}, mask, bytes.data());
    return bytes[0];
}

/// Always writes a whole vector of pairs and keeps those of `hits`, as a branch on a hit cannot be predicted.
HWY_INLINE Pair* append(hn::Vec<Unsigned> probe, hn::Vec<Unsigned> targets, unsigned hits, Pair* out) {
    constexpr int kPairs = kWidth / 2;
    const auto write = [&](std::ptrdiff_t half) HWY_ATTR {
        const auto packed =
            hn::TableLookupLanes(targets, hn::SetTableIndices(Unsigned{}, kPackings[half][hits].data()));
        hn::StoreU(hn::OddEven(hn::Max(probe, packed), hn::Min(probe, packed)), Unsigned{},
                   &out[half * kPairs].first);
    };
    const int count = std::popcount(hits);
    write(0);
    if (count > kPairs) write(1);
    return out + count;
}

/// A probe's edges, each in every lane.
struct Probe {
    hn::Vec<Signed> min_x, min_y, max_x, max_y;
};

HWY_INLINE Probe probe_at(const Edges& probes, Slot slot) {
    return {hn::Set(Signed{}, probes.min_x[slot]), hn::Set(Signed{}, probes.min_y[slot]),
            hn::Set(Signed{}, probes.max_x[slot]), hn::Set(Signed{}, probes.max_y[slot])};
}

/// A bit for each target from `slot` on that the probe touches.
HWY_INLINE unsigned hits_at(const Probe& probe, const Edges& targets, std::size_t slot) {
    const auto apart_x = hn::Or(hn::Gt(hn::LoadU(Signed{}, targets.min_x + slot), probe.max_x),
                                hn::Gt(probe.min_x, hn::LoadU(Signed{}, targets.max_x + slot)));
    const auto apart_y = hn::Or(hn::Gt(hn::LoadU(Signed{}, targets.min_y + slot), probe.max_y),
                                hn::Gt(probe.min_y, hn::LoadU(Signed{}, targets.max_y + slot)));
    return bits_of(hn::Or(apart_x, apart_y)) ^ kAllLanes;
}

void scan(const Columns& probes, const Columns& targets, std::span<const Run> runs, PairList& found) {
    // A vector store may alias anything, so the compiler would fetch these again after each.
    const Edges from = probes.edges();
    const Edges to = targets.edges();
    Pair* out = found.room.data() + found.count;
    for (const Run& run : runs) {
        const Probe probe = probe_at(from, run.probe);
        const auto index = hn::Set(Unsigned{}, from.index[run.probe]);
        const std::size_t end = run.end;
        std::size_t slot = run.begin;
        for (; slot + kWidth < end; slot += kWidth)
            out = append(index, hn::LoadU(Unsigned{}, to.index + slot), hits_at(probe, to, slot), out);
        const unsigned in_run = (1U << (end - slot)) - 1;
        out = append(index, hn::LoadU(Unsigned{}, to.index + slot), hits_at(probe, to, slot) & in_run, out);
    }
    found.count = out - found.room.data();
}

/// Here a vector is one box, and its lanes are the four edges.
Extents extents_of(std::span<const Bounds> boxes, std::span<const Index> members) {
    const hn::Full128<std::int32_t> edges;
    const hn::Full128<std::uint32_t> lengths;
    auto lowest = hn::Set(edges, kHighest);
    auto highest = hn::Set(edges, kLowest);
    auto longest = hn::Zero(lengths);
    for (const Index index : members) {
        const auto box = hn::LoadU(edges, &boxes[index].min_x);
        lowest = hn::Min(lowest, box);
        highest = hn::Max(highest, box);
        longest =
            hn::Max(longest, hn::Sub(hn::BitCast(lengths, hn::Shuffle1032(box)), hn::BitCast(lengths, box)));
    }
    return {
        {hn::GetLane(lowest), hn::ExtractLane(lowest, 1), hn::GetLane(highest), hn::ExtractLane(highest, 1)},
        hn::GetLane(longest),
        hn::ExtractLane(longest, 1)};
}

/// `Axis::cell` in each lane.
template <typename Tag>
HWY_INLINE auto cells_of(Tag tag, const Axis& axis, hn::Vec<Tag> at, std::uint32_t back) {
    const hn::RebindToUnsigned<Tag> cells;
    const auto low = hn::Set(tag, axis.low);
    const auto offset =
        hn::Sub(hn::BitCast(cells, hn::Clamp(at, low, hn::Set(tag, axis.high))), hn::BitCast(cells, low));
    return hn::ShiftRightSame(hn::Sub(hn::Max(offset, hn::Set(cells, back)), hn::Set(cells, back)),
                              axis.shift);
}

void number(Lattice lattice, std::span<const Bounds> boxes, std::span<const Index> members,
            std::uint32_t* cells) {
    const hn::Full128<std::int32_t> four;
    const hn::Full128<std::uint32_t> numbers;
    const auto load = [&](std::size_t i) HWY_ATTR { return hn::LoadU(four, &boxes[members[i]].min_x); };
    std::size_t i = 0;
    for (; i + 4 <= members.size(); i += 4) {
        const auto even = hn::InterleaveLower(four, load(i), load(i + 2));
        const auto odd = hn::InterleaveLower(four, load(i + 1), load(i + 3));
        const auto column = cells_of(four, lattice.x, hn::InterleaveLower(four, even, odd), 0);
        const auto row = cells_of(four, lattice.y, hn::InterleaveUpper(four, even, odd), 0);
        hn::StoreU(hn::Add(hn::Mul(row, hn::Set(numbers, lattice.columns)), column), numbers, cells + i);
    }
    for (; i < members.size(); ++i) cells[i] = lattice.cell(boxes[members[i]]);
}

HWY_INLINE void cells_along(Axis axis, const std::int32_t* at, Slot count, std::uint32_t back,
                            std::uint32_t* cells) {
    for (std::size_t i = 0; i < count; i += kWidth)
        hn::StoreU(cells_of(Signed{}, axis, hn::LoadU(Signed{}, at + i), back), Unsigned{}, cells + i);
}

void locate(const Lattice& lattice, const Columns& boxes, Slot first, Slot count, Blocks& blocks) {
    cells_along(lattice.x, &boxes.min_x[first], count, lattice.widest, blocks.left.data());
    cells_along(lattice.y, &boxes.min_y[first], count, lattice.tallest, blocks.top.data());
    cells_along(lattice.x, &boxes.max_x[first], count, 0, blocks.right.data());
    cells_along(lattice.y, &boxes.max_y[first], count, 0, blocks.bottom.data());
}

using Four = hn::Full128<std::int32_t>;

HWY_INLINE hn::Vec<Four> load_box(const Bounds& box) { return hn::LoadU(Four{}, &box.min_x); }

/// A box with the bits of its maxima flipped, so that in every lane less means farther out.
HWY_INLINE hn::Vec<Four> outward(const Bounds& box) {
    return hn::Xor(load_box(box), hn::ConcatUpperLower(Four{}, hn::Set(Four{}, -1), hn::Zero(Four{})));
}

std::uint64_t outside(const Bounds* outer, std::span<const Bounds> boxes) {
    std::uint64_t bits = 0;
    for (std::size_t i = boxes.size(); i-- > 0;)
        bits = 2 * bits + (hn::AllFalse(Four{}, hn::Lt(outward(boxes[i]), outward(outer[i]))) ? 0 : 1);
    return bits;
}

std::uint64_t overlapping(const Bounds* boxes, std::span<const Pair> pairs) {
    std::uint64_t apart = 0;
    for (std::size_t i = pairs.size(); i-- > 0;) {
        const auto a = load_box(boxes[pairs[i].first]);
        const auto b = load_box(boxes[pairs[i].second]);
        // The lower two lanes hold the greater minima, against the lesser maxima.
        std::array<std::uint8_t, 8> gaps{};
        hn::StoreMaskBits(Four{}, hn::Gt(hn::Max(a, b), hn::Shuffle1032(hn::Min(a, b))), gaps.data());
        apart = 2 * apart + ((gaps[0] & 3U) + 3) / 4;
    }
    return pairs.empty() ? 0 : ~apart & ~std::uint64_t{0} >> (kMaskBits - pairs.size());
}

Kernels kernels(std::string_view name) {
    return {name, scan, extents_of, number, locate, outside, overlapping};
}

}  // namespace
}  // namespace redoubt::broad::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
#include "core/math/vector_dispatch.hpp"

namespace redoubt::broad {
namespace {

void plain_scan(const Columns& probes, const Columns& targets, std::span<const Run> runs, PairList& found) {
    for (const Run run : runs) {
        const Bounds probe = probes[run.probe];
        const Index index = probes.index[run.probe];
        for (Slot slot = run.begin; slot < run.end; ++slot) {
            if (!touches(probe, targets[slot])) continue;
            found.room[found.count++] = {std::min(index, targets.index[slot]),
                                         std::max(index, targets.index[slot])};
        }
    }
}

Extents plain_extents_of(std::span<const Bounds> boxes, std::span<const Index> members) {
    Extents all;
    for (const Index index : members) {
        const Bounds& box = boxes[index];
        all.corners = merged(all.corners, {box.min_x, box.min_y, box.min_x, box.min_y});
        all.widest = std::max(all.widest, width(box));
        all.tallest = std::max(all.tallest, height(box));
    }
    return all;
}

void plain_number(Lattice lattice, std::span<const Bounds> boxes, std::span<const Index> members,
                  std::uint32_t* cells) {
    for (std::size_t i = 0; i < members.size(); ++i) cells[i] = lattice.cell(boxes[members[i]]);
}

void plain_locate(const Lattice& lattice, const Columns& boxes, Slot first, Slot count, Blocks& blocks) {
    for (Slot i = 0; i < count; ++i) {
        const Block block = block_for(lattice, boxes[first + i]);
        blocks.left[i] = block.left;
        blocks.top[i] = block.top;
        blocks.right[i] = block.right;
        blocks.bottom[i] = block.bottom;
    }
}

std::uint64_t plain_outside(const Bounds* outer, std::span<const Bounds> boxes) {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < boxes.size(); ++i)
        bits |= std::uint64_t{contains(outer[i], boxes[i]) ? 0U : 1U} << i;
    return bits;
}

std::uint64_t plain_overlapping(const Bounds* boxes, std::span<const Pair> pairs) {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < pairs.size(); ++i)
        bits |= std::uint64_t{touches(boxes[pairs[i].first], boxes[pairs[i].second]) ? 1U : 0U} << i;
    return bits;
}

}  // namespace

std::span<const Kernels> supported_kernels() {
    static const std::vector<Kernels> supported = [] {
        std::vector<Kernels> found;
        REDOUBT_ADD_VECTOR_KERNELS(found)
        found.push_back({"scalar", plain_scan, plain_extents_of, plain_number, plain_locate, plain_outside,
                         plain_overlapping});
        return found;
    }();
    return supported;
}

const Kernels& default_kernels() { return preferred_kernels(supported_kernels()); }

}  // namespace redoubt::broad
#endif
