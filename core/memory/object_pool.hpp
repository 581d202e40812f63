#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "core/memory/buffer.hpp"
#include "core/memory/usage.hpp"

namespace redoubt::memory {

/// A fixed number of objects that never move. They are named by handles, and the handle of a destroyed one
/// never finds another: a slot that has run out of generations is not used again.
template <class T, std::unsigned_integral Generation = std::uint32_t>
class ObjectPool {
public:
    /// It means something only to the pool that made it. The default one names nothing.
    struct Handle {
        std::uint32_t index = 0;
        Generation generation = 0;

        explicit operator bool() const { return generation != 0; }
        bool operator==(const Handle&) const = default;
    };

    explicit ObjectPool(std::uint32_t capacity)
        : buffer_(capacity <= kLargestRequest / kStride ? capacity * kStride : 0, alignof(T)) {
        slots_.reserve(buffer_.size() / kStride);
    }
    ~ObjectPool() {
        for (std::uint32_t i = 0; i < slots_.size(); ++i) destroy({i, slots_[i].generation});
    }

    std::size_t size() const { return size_; }

    /// The default handle if the pool is full. If the constructor throws, the slot stays free.
    template <class... Arguments>
    [[nodiscard]] Handle create(Arguments&&... arguments) {
        if (free_ == kNoSlot && !open_slot()) return {};
        // The slot leaves the list first, since a constructor may create further objects.
        const std::uint32_t index = std::exchange(free_, slots_[free_].next_free);
        try {
            ::new (unpoison(room(index), sizeof(T))) T(std::forward<Arguments>(arguments)...);
        } catch (...) {
            release(index);
            throw;
        }
        ++size_;
        return {index, ++slots_[index].generation};
    }

    /// Null unless the object lives.
    T* find(Handle handle) { return lives(handle) ? object(handle.index) : nullptr; }
    const T* find(Handle handle) const { return lives(handle) ? object(handle.index) : nullptr; }

    /// Returns false, and does nothing, unless the object lives.
    bool destroy(Handle handle) {
        if (!lives(handle)) return false;
        const bool is_worn_out = ++slots_[handle.index].generation == 0;
        std::destroy_at(object(handle.index));
        --size_;
        if (is_worn_out)
            poison(room(handle.index), kStride);
        else
            release(handle.index);
        return true;
    }

    Usage usage() const {
        constexpr std::size_t kEach = kStride + sizeof(Slot);
        return {.kind = "object pool",
                .reserved = buffer_.size() / kStride * kEach,
                .high_water = slots_.size() * kEach,
                .used = size_ * kEach};
    }

private:
    static constexpr std::uint32_t kNoSlot = UINT32_MAX;

    /// AddressSanitizer can tell neighbours apart only if each starts on a multiple of 8.
    static constexpr std::size_t kStride = round_up(sizeof(T), 8);

    struct Slot {
        Generation generation = 0;  ///< Odd while its object lives.
        std::uint32_t next_free = kNoSlot;
    };

    bool lives(Handle handle) const {
        return handle.index < slots_.size() && slots_[handle.index].generation == handle.generation &&
               handle.generation % 2 == 1;
    }

    void* room(std::uint32_t index) const { return buffer_.begin() + index * kStride; }
    T* object(std::uint32_t index) const { return std::launder(static_cast<T*>(room(index))); }

    bool open_slot() {
        if (slots_.size() * kStride == buffer_.size()) return false;
        free_ = static_cast<std::uint32_t>(slots_.size());
        slots_.emplace_back();
        return true;
    }

    void release(std::uint32_t index) {
        poison(room(index), kStride);
        slots_[index].next_free = std::exchange(free_, index);
    }

    Buffer buffer_;
    std::vector<Slot> slots_;
    std::uint32_t free_ = kNoSlot;
    std::size_t size_ = 0;
};

}  // namespace redoubt::memory
