#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <vector>

#include "core/debug/assert.hpp"
#include "core/memory/alignment.hpp"
#include "core/memory/poison.hpp"
#include "core/memory/usage.hpp"

namespace redoubt {

/// Scratch memory that is handed out by moving a pointer and taken back all at once. It keeps its blocks, so
/// it stops calling the heap once it has seen its largest use. A copy starts empty.
class Arena {
public:
    Arena() = default;
    /// One that never holds more than `most_bytes`.
    explicit Arena(std::size_t most_bytes) : most_bytes_(most_bytes) {}
    Arena(const Arena& other) : most_bytes_(other.most_bytes_) {}
    Arena(Arena&& other) noexcept;
    Arena& operator=(Arena other) noexcept;
    ~Arena() = default;

    /// Gives back, at its own end, everything that was allocated during its life.
    class Scope {
    public:
        explicit Scope(Arena& arena) : arena_(arena), block_(arena.block_), used_(arena.used_) {}
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() { arena_.rewind(block_, used_); }

    private:
        Arena& arena_;
        std::size_t block_;
        std::size_t used_;
    };

    /// Room for `count` items, whose values are unspecified. Throws `std::bad_alloc` if there is none.
    template <class T>
        requires std::is_trivially_copyable_v<T>
    std::span<T> allocate(std::size_t count) {
        constexpr std::size_t kMostItems = memory::kLargestRequest / sizeof(T);
        void* const room = count <= kMostItems ? allocate(count * sizeof(T), alignof(T)) : nullptr;
        if (room == nullptr) throw std::bad_alloc();
        return {static_cast<T*>(room), count};
    }

    /// Null if it can grow no further.
    [[nodiscard]] void* allocate(std::size_t size, std::size_t alignment = memory::kPlainAlignment) {
        if (alignment > memory::kPlainAlignment || block_ >= blocks_.size() ||
            size > blocks_[block_].reached - used_) [[unlikely]]
            return allocate_further(size, alignment);
        return take(size);
    }

    /// The room of a block comes back only with its scope, or at `reset`.
    static void deallocate(void* block, std::size_t size, std::size_t /*alignment*/ = 0) {
        memory::poison(block, size);
    }

    /// Takes everything back. No scope may be open.
    void reset() { rewind(0, 0); }

    /// The bytes that it holds from the heap.
    std::size_t capacity_bytes() const;

    /// Free room outside the longest free run counts as stranded.
    memory::Usage usage() const;

private:
    struct Block {
        std::unique_ptr<std::byte[]> bytes;  // NOLINT(modernize-avoid-c-arrays): a vector would zero it.
        std::size_t size;
        std::size_t reached;  ///< The most that was ever in use. Only passing it leaves the fast path.
    };

    void* take(std::size_t size) {
        std::byte* const room = blocks_[block_].bytes.get() + used_;
        used_ += memory::round_up(size, memory::kPlainAlignment);
        return memory::unpoison(room, size);
    }

    void rewind(std::size_t block, std::size_t used) {
        if constexpr (memory::kPoisons) poison_from(block, used);
        block_ = block;
        used_ = used;
    }

    void* allocate_further(std::size_t size, std::size_t alignment);
    bool move_to_block_of(std::size_t size);
    bool add_block(std::size_t least_size);
    void poison_from(std::size_t block, std::size_t used) const;

    std::vector<Block> blocks_;
    std::size_t block_ = 0;
    std::size_t used_ = 0;  ///< Of the current block.
    std::size_t most_bytes_ = memory::kLargestRequest;
};

/// A list in an arena, for when a bound on its length is known. Room that it does not use is never touched.
template <class T>
class ScratchList {
public:
    ScratchList(Arena& arena, std::size_t capacity) : room_(arena.allocate<T>(capacity)) {}

    void push_back(const T& item) {
        REDOUBT_DEBUG_ASSERT(size_ < room_.size());
        room_[size_++] = item;
    }

    std::span<T> items() const { return room_.first(size_); }

private:
    std::span<T> room_;
    std::size_t size_ = 0;
};

}  // namespace redoubt
