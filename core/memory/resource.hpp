#pragma once

#include <concepts>
#include <cstddef>
#include <memory_resource>
#include <new>

namespace redoubt::memory {

/// What our allocators of bytes have in common. `allocate` returns null when it cannot, and changes nothing.
template <class A>
concept Allocator = requires(A allocator, void* block, std::size_t size, std::size_t alignment) {
    { allocator.allocate(size, alignment) } -> std::same_as<void*>;
    allocator.deallocate(block, size, alignment);
};

/// Lends an allocator, which must outlive it, to `std::pmr` containers. A refusal throws `std::bad_alloc`.
template <Allocator A>
class Resource final : public std::pmr::memory_resource {
public:
    explicit Resource(A& allocator) : allocator_(&allocator) {}

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        void* const block = allocator_->allocate(size, alignment);
        if (block == nullptr) throw std::bad_alloc();
        return block;
    }

    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        allocator_->deallocate(block, size, alignment);
    }

    bool do_is_equal(const std::pmr::memory_resource& other) const noexcept override {
        return this == &other;
    }

    A* allocator_;
};

}  // namespace redoubt::memory
