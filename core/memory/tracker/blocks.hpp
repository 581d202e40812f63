#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace redoubt::memory {

/// What is remembered of a block of the heap.
struct Block {
    /// The tick of one that is in no figure.
    static constexpr std::int32_t kUncounted = -1;

    const void* address = nullptr;
    const void* freed_by = nullptr;  ///< A return address, or null while it lives.
    std::int64_t size = 0;
    std::uint32_t site = 0;
    std::int32_t tick = 0;

    bool is_counted() const { return tick != kUncounted; }
    bool is_live() const { return address != nullptr && freed_by == nullptr; }
};

/// Blocks by their address. One that was freed stays until the address is used again or the table fills up,
/// which is how a second free is recognised. Its size follows that of the most live blocks.
class BlockTable {
public:
    /// Null if the address is not known.
    Block* find(const void* address) {
        Block& slot = slot_of(address);
        return slot.address == nullptr ? nullptr : &slot;
    }

    void put(const Block& block) {
        Block& slot = slot_of(block.address);
        if (slot.address == nullptr) ++taken_;
        slot = block;
        if (taken_ > slots_.size() / 2) forget_freed();
    }

    /// In no particular order, among empty ones.
    std::span<Block> slots() { return slots_; }

private:
    static constexpr std::size_t kFewestSlots = 4096;

    Block& slot_of(const void* address) {
        const std::size_t mask = slots_.size() - 1;
        std::size_t at = (reinterpret_cast<std::uintptr_t>(address) * 0x9e3779b97f4a7c15U >> 32) & mask;
        while (slots_[at].address != address && slots_[at].address != nullptr) at = (at + 1) & mask;
        return slots_[at];
    }

    void forget_freed() {
        taken_ = static_cast<std::size_t>(std::ranges::count_if(slots_, &Block::is_live));
        const std::size_t size = std::max(slots_.size(), std::bit_ceil(taken_ * 3));
        for (const Block& block : std::exchange(slots_, std::vector<Block>(size))) {
            if (block.is_live()) slot_of(block.address) = block;
        }
    }

    std::vector<Block> slots_ = std::vector<Block>(kFewestSlots);
    std::size_t taken_ = 0;
};

}  // namespace redoubt::memory
