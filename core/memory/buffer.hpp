#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>

#include "core/debug/assert.hpp"
#include "core/memory/alignment.hpp"
#include "core/memory/observer.hpp"
#include "core/memory/poison.hpp"

namespace redoubt::memory {

/// The bytes behind an allocator of fixed capacity. A tracker sees them, under the tag of whoever makes them.
class Buffer {
public:
    /// They start poisoned, and on a cache line at least. There are none if the system refuses.
    explicit Buffer(std::size_t size, std::size_t alignment = kPlainAlignment) {
        constexpr std::size_t kCacheLine = 64;
        REDOUBT_ASSERT(std::has_single_bit(alignment));
        if (size == 0 || std::max(size, alignment) > kLargestRequest) return;
        alignment = std::max(alignment, kCacheLine);
        block_ = reallocate(nullptr, 0, size + alignment);
        if (block_ == nullptr) return;
        begin_ = static_cast<std::byte*>(block_) + padding_at(block_, alignment);
        end_ = begin_ + size;
        poison(block_, size + alignment);
    }
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { reallocate(block_, 0, 0); }

    std::byte* begin() const { return begin_; }
    std::byte* end() const { return end_; }
    std::size_t size() const { return static_cast<std::size_t>(end_ - begin_); }

private:
    void* block_ = nullptr;
    std::byte* begin_ = nullptr;
    std::byte* end_ = nullptr;
};

}  // namespace redoubt::memory
