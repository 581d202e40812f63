#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/collision/broad/columns.hpp"
#include "core/collision/broad/lattice.hpp"

namespace redoubt::broad {

/// The inner loops of the broad phases, for one instruction set. Every set gives the same output.
struct Kernels {
    /// "avx2", "ssse3", "neon" or "scalar".
    std::string_view name;

    /// Appends, in order, a pair for each of `targets` in a run that its probe touches.
    /// `found` must have room for every test to hit.
    void (*scan)(const Columns& probes, const Columns& targets, std::span<const Run> runs, PairList& found);

    /// The extremes of the boxes that `members` names, none of them empty.
    Extents (*extents_of)(std::span<const Bounds> boxes, std::span<const Index> members);

    /// Writes the cell of each box that `members` names.
    void (*number)(Lattice lattice, std::span<const Bounds> boxes, std::span<const Index> members,
                   std::uint32_t* cells);

    /// Writes `block_for` each of `count` boxes from slot `first` on, at most `Blocks::kCount`.
    void (*locate)(const Lattice& lattice, const Columns& boxes, Slot first, Slot count, Blocks& blocks);

    /// A bit for each of at most `kMaskBits` boxes that its counterpart in `outer` does not contain.
    std::uint64_t (*outside)(const Bounds* outer, std::span<const Bounds> boxes);

    /// A bit for each of at most `kMaskBits` pairs whose boxes touch.
    std::uint64_t (*overlapping)(const Bounds* boxes, std::span<const Pair> pairs);
};

/// The sets that this CPU can run, from the fastest to "scalar".
std::span<const Kernels> supported_kernels();

/// The supported set that the environment variable REDOUBT_SIMD names, and otherwise the fastest.
const Kernels& default_kernels();

}  // namespace redoubt::broad
