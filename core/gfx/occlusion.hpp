#pragma once

#include <array>
#include <cstdint>

#include "core/gfx/sprite.hpp"

namespace redoubt {

/// The pixels of a small part of a picture that opaque sprites hide, one bit each. Going through a crowd's
/// draws from the front, it tells how little of each is worth painting.
class Occlusion {
public:
    static constexpr Size kMostSize{128, 32};

    /// For the part whose first pixel is at `corner`. Every area below must lie within it.
    explicit Occlusion(Spot corner) : corner_(corner) {}

    /// The least rectangle around what is not hidden of an area. It may be empty.
    Rect showing(const Rect& area) const;

    /// Notes that the sprite at `corner` is in front of all that is still to come, within `area`.
    void add(const Sprite& sprite, Spot corner, const Rect& area);

private:
    using Word = std::uint64_t;
    static constexpr int kWordBits = 64;

    /// Calls `visit(strip, columns)` for each strip, one word wide, that an area reaches.
    void for_each_strip(const Rect& area, auto&& visit) const;

    Spot corner_;
    /// By strip and row.
    std::array<std::array<Word, kMostSize.height>, kMostSize.width / kWordBits> hidden_{};
};

}  // namespace redoubt
