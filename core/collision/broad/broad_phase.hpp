#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/collision/broad/bounds.hpp"

namespace redoubt::broad {

/// A box's place in the array that was last given to `update`.
using Index = std::uint32_t;

/// Two boxes that overlap, with `first < second`.
struct Pair {
    Index first, second;

    friend constexpr auto operator<=>(Pair, Pair) = default;
};

/// Finds what touches what among many boxes. Every answer is exact and names nothing twice. Its order
/// depends on the kind and on the calls so far, and never on the machine. One thread at a time may use it.
class BroadPhase {
public:
    virtual ~BroadPhase() = default;

    /// Starts a frame in which any box may have changed. `boxes` must stay as it is until the next update.
    virtual void update(std::span<const Bounds> boxes) = 0;

    /// The same when only the boxes in `moved` have changed. It may omit those added or dropped at the end.
    virtual void update(std::span<const Bounds> boxes, std::span<const Index> moved) = 0;

    /// All pairs that overlap, valid until the next update.
    virtual std::span<const Pair> pairs() = 0;

    /// Appends the boxes that the shape touches.
    virtual void query(const Bounds& box, std::vector<Index>& found) = 0;
    virtual void query(const Disc& disc, std::vector<Index>& found) = 0;
    virtual void query(const Ray& ray, std::vector<Index>& found) = 0;
};

struct Kernels;

/// One way to do it.
struct Kind {
    /// "brute_force", "grid", "lazy_grid", "quadtree", "sweep" or "tree".
    std::string_view name;

    /// An empty one whose inner loops are `kernels`.
    std::unique_ptr<BroadPhase> (*make_with)(const Kernels& kernels);

    /// An empty one for this CPU.
    std::unique_ptr<BroadPhase> make() const;
};

/// All kinds, brute force first.
std::span<const Kind> kinds();

/// The kind of that name, or null.
const Kind* find_kind(std::string_view name);

}  // namespace redoubt::broad
