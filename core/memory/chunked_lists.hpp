#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/debug/assert.hpp"
#include "core/memory/usage.hpp"

namespace redoubt {

/// Storage for many unordered lists that grow and shrink. Each is a chain of small arrays from one pool, so
/// it scans almost like a vector, and what one list frees the next can use: only their joint peak allocates.
template <class T, std::uint32_t ChunkSize>
class ChunkedLists {
public:
    /// Where an item is stored. It changes only when `remove` says so.
    using Place = std::uint32_t;

    /// The head of one list, which the caller keeps. Only its first chunk is ever partly filled.
    struct List {
        std::uint32_t chunk = 0;
        std::uint32_t size = 0;

        bool empty() const { return size == 0; }
    };

    T& operator[](Place place) { return items_[place]; }
    const T& operator[](Place place) const { return items_[place]; }

    /// The item that was pushed last, or has taken its place. The list must not be empty.
    const T& back(List list) const { return items_[last(list)]; }

    Place push(List& list, const T& item) {
        if (list.size % ChunkSize == 0) list.chunk = take_chunk(list.chunk);
        ++list.size;
        const Place place = last(list);
        items_[place] = item;
        return place;
    }

    /// Removes an item by moving the list's last one into its place. Returns the item that moved, or itself.
    const T& remove(List& list, Place place) {
        REDOUBT_DEBUG_ASSERT(!list.empty());
        items_[place] = items_[last(list)];
        if (--list.size % ChunkSize == 0) list.chunk = release_chunk(list.chunk);
        return items_[place];
    }

    /// Calls `visit` with each item. It may change the item, but no list.
    void for_each(List list, auto&& visit) { scan(*this, list, visit); }
    void for_each(List list, auto&& visit) const { scan(*this, list, visit); }

    /// Empties a list into `out`, which must have room for it.
    void drain(List& list, std::span<T> out) {
        std::size_t count = 0;
        for_each(list, [&](const T& item) { out[count++] = item; });
        for (std::uint32_t chunks = (list.size + ChunkSize - 1) / ChunkSize; chunks > 0; --chunks)
            list.chunk = release_chunk(list.chunk);
        list.size = 0;
    }

    /// `list_of` each of `owners` must give all its lists. The unfilled parts of chunks count as stranded.
    memory::Usage usage(const auto& owners, auto&& list_of) const {
        memory::Usage usage{.kind = "chunked lists",
                            .reserved = items_.capacity() * sizeof(T),
                            .high_water = items_.size() * sizeof(T)};
        for (const auto& owner : owners) {
            const List list = list_of(owner);
            usage.used += list.size * sizeof(T);
            usage.stranded += (ChunkSize - list.size % ChunkSize) % ChunkSize * sizeof(T);
        }
        return usage;
    }

private:
    static constexpr std::uint32_t kNoChunk = UINT32_MAX;

    static Place last(List list) { return list.chunk * ChunkSize + (list.size - 1) % ChunkSize; }

    static void scan(auto& self, List list, auto& visit) {
        for (; list.size > 0; list.chunk = self.next_[list.chunk]) {
            const std::uint32_t count = (list.size - 1) % ChunkSize + 1;
            for (auto& item : std::span(&self.items_[list.chunk * ChunkSize], count)) visit(item);
            list.size -= count;
        }
    }

    /// Returns an unused chunk that is followed by `next`.
    std::uint32_t take_chunk(std::uint32_t next) {
        if (free_ == kNoChunk) [[unlikely]]
            grow();
        const std::uint32_t chunk = free_;
        free_ = next_[chunk];
        next_[chunk] = next;
        return chunk;
    }

    /// Returns the chunk that followed it.
    std::uint32_t release_chunk(std::uint32_t chunk) {
        const std::uint32_t next = next_[chunk];
        next_[chunk] = free_;
        free_ = chunk;
        return next;
    }

    [[gnu::noinline]] void grow() {
        free_ = static_cast<std::uint32_t>(next_.size());
        next_.push_back(kNoChunk);
        items_.resize(items_.size() + ChunkSize);
    }

    std::vector<T> items_;
    std::vector<std::uint32_t> next_;  ///< By chunk: the next in its list, or in the free list.
    std::uint32_t free_ = kNoChunk;
};

}  // namespace redoubt
