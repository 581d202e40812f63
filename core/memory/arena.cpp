#include "core/memory/arena.hpp"

#include <algorithm>
#include <utility>

namespace redoubt {

Arena& Arena::operator=(Arena other) noexcept {
    blocks_ = std::move(other.blocks_);
    block_ = other.block_;
    used_ = other.used_;
    return *this;
}

std::size_t Arena::capacity_bytes() const {
    std::size_t total = 0;
    for (const Block& block : blocks_) total += block.size;
    return total;
}

void Arena::move_to_block_of(std::size_t size) {
    constexpr std::size_t kSmallestBlock = 4096;
    if (used_ > 0) ++block_;
    used_ = 0;
    while (block_ < blocks_.size() && blocks_[block_].size < size) ++block_;
    if (block_ < blocks_.size()) return;
    // Each block at least doubles the total, so a growing use reaches the heap only a few times.
    const std::size_t bytes = std::max({size, kSmallestBlock, capacity_bytes()});
    block_ = blocks_.size();
    // NOLINTNEXTLINE(modernize-avoid-c-arrays)
    blocks_.push_back({std::make_unique_for_overwrite<std::byte[]>(bytes), bytes});
}

}  // namespace redoubt
