#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/collision/broad/broad_phase.hpp"
#include "core/math/geometry.hpp"

namespace redoubt::bench {

/// A box keeps its slot for life, and a later one may take it over.
using Slot = broad::Index;

/// Every coordinate is a multiple of this, so that a float holds it exactly for 16,384 tiles either way.
inline constexpr Length kGrain = kTile / 1024;

inline float in_tiles(Length length) { return static_cast<float>(length.raw) / (1 << kTileBits); }

/// A box in tiles, as the peers take it.
struct FloatBox {
    float left, top, right, bottom;

    static FloatBox of(const Box& box) {
        return {in_tiles(box.min.x), in_tiles(box.min.y), in_tiles(box.max.x), in_tiles(box.max.y)};
    }

    /// It has no branches, as a peer's candidates pass or fail at random.
    bool touches(const FloatBox& other) const {
        return (static_cast<int>(left <= other.right) & static_cast<int>(other.left <= right) &
                static_cast<int>(top <= other.bottom) & static_cast<int>(other.top <= bottom)) != 0;
    }
};

struct Birth {
    Slot slot;
    bool is_fixed;  ///< It will never move.
};

struct Move {
    Slot slot;
    float x, y;  ///< How far it went, in tiles.
};

/// The boxes at one moment, and what has changed since the frame before. Deaths come before births.
struct Frame {
    std::vector<broad::Bounds> boxes{};  ///< By slot. An empty one holds `kNowhere`.
    std::vector<FloatBox> floats{};      ///< The same.
    std::vector<Slot> died{};
    std::vector<Birth> born{};
    std::vector<Move> moved{};
    std::vector<Slot> changed{};  ///< The slots of all three, each once.
    std::int64_t alive = 0;

    explicit Frame(std::size_t slots = 0) : boxes(slots, broad::kNowhere), floats(slots) {}

    void forget_changes() {
        died.clear();
        born.clear();
        moved.clear();
        changed.clear();
    }
    void add(Birth birth, const Box& box) {
        born.push_back(birth);
        if (std::ranges::find(died, birth.slot) == died.end()) changed.push_back(birth.slot);
        put(birth.slot, box);
        ++alive;
    }
    void remove(Slot slot) {
        died.push_back(slot);
        changed.push_back(slot);
        boxes[slot] = broad::kNowhere;
        --alive;
    }
    /// A box that stays where it is has not moved.
    void move(Slot slot, const Box& box) {
        const Point step = box.min - Point{{boxes[slot].min_x}, {boxes[slot].min_y}};
        if (step == Point{}) return;
        moved.push_back({slot, in_tiles(step.x), in_tiles(step.y)});
        changed.push_back(slot);
        put(slot, box);
    }

private:
    void put(Slot slot, const Box& box) {
        const auto raw = [](Length length) { return static_cast<std::int32_t>(length.raw); };
        boxes[slot] = {raw(box.min.x), raw(box.min.y), raw(box.max.x), raw(box.max.y)};
        floats[slot] = FloatBox::of(box);
    }
};

/// An endless film of boxes. Each copy plays the same frames, on its own.
struct Scene {
    std::size_t slots;
    float mean_side;                      ///< In tiles, for the peers that are tuned to it.
    std::function<void(Frame&)> advance;  ///< Makes the next frame of the last, or the first of empty slots.

    /// If some frames are far busier than others, the number after which they repeat. It is a power of two.
    std::optional<std::size_t> period{};
};

}  // namespace redoubt::bench
