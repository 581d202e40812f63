#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// The figures of an allocator besides its mean time.
namespace redoubt::bench {

/// The bytes of the 4 KiB pages on which any of these blocks lies.
std::size_t bytes_of_pages_under(std::span<const std::span<const std::byte>> blocks);

/// Finds the slowest of a sequence of calls that is made several times. Each stretch of calls counts with the
/// median of its slowest ones: a slow path comes back in most passes, unlike an interrupt or a preemption.
class WorstCall {
public:
    static constexpr int kPasses = 9;

    /// For passes of so many calls.
    explicit WorstCall(std::size_t calls);

    void time(auto&& call) {
        const Clock::time_point start = Clock::now();
        call();
        note(Clock::now() - start);
    }

    void end_pass();

    /// With the cost of reading the clock taken off.
    double nanoseconds() const;

private:
    using Clock = std::chrono::steady_clock;

    void note(Clock::duration time);

    std::vector<Clock::duration> slowest_;  ///< By stretch, and then by pass.
    std::size_t call_ = 0;
    std::size_t pass_ = 0;
};

}  // namespace redoubt::bench
