#pragma once

#include <algorithm>
#include <cstddef>

#include "core/debug/assert.hpp"
#include "core/memory/buffer.hpp"
#include "core/memory/usage.hpp"

namespace redoubt::memory {

/// Hands out one buffer from the bottom up, and takes back all that lies above a marker. Unlike an Arena it
/// never grows, so no call after its construction reaches the system.
class StackAllocator {
public:
    /// A height of the stack.
    // NOLINTNEXTLINE(performance-enum-size): it holds any offset, and has no named values.
    enum class Marker : std::size_t { bottom };

    explicit StackAllocator(std::size_t capacity_bytes) : buffer_(capacity_bytes & ~(kPlainAlignment - 1)) {}

    /// Null if there is no room.
    [[nodiscard]] void* allocate(std::size_t size, std::size_t alignment = kPlainAlignment) {
        // The top always has the plain alignment, so most calls need no padding.
        const std::size_t padding = alignment > kPlainAlignment ? padding_at(top_, alignment) : 0;
        const auto room = static_cast<std::size_t>(buffer_.end() - top_);
        if (padding > room || size > room - padding) [[unlikely]]
            return nullptr;
        std::byte* const block = top_ + padding;
        top_ = block + round_up(size, kPlainAlignment);
        return unpoison(block, size);
    }

    /// The room of a block comes back only at a `rewind`.
    static void deallocate(void* block, std::size_t size, std::size_t /*alignment*/ = 0) {
        poison(block, size);
    }

    Marker mark() const { return Marker{used()}; }

    /// Takes back what was allocated since a marker was made. Later markers are void from then on.
    void rewind(Marker marker) {
        const auto height = static_cast<std::size_t>(marker);
        REDOUBT_ASSERT(height <= used());
        high_water_ = std::max(high_water_, used());
        poison(buffer_.begin() + height, used() - height);
        top_ = buffer_.begin() + height;
    }

    void reset() { rewind(Marker::bottom); }

    Usage usage() const {
        return {.kind = "stack",
                .reserved = buffer_.size(),
                .high_water = std::max(high_water_, used()),
                .used = used()};
    }

private:
    std::size_t used() const { return static_cast<std::size_t>(top_ - buffer_.begin()); }

    Buffer buffer_;
    std::byte* top_ = buffer_.begin();
    std::size_t high_water_ = 0;  ///< As of the last rewind.
};

}  // namespace redoubt::memory
