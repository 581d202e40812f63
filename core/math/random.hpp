#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>

namespace redoubt {

/// PCG32 (XSH-RR 64/32) on one fixed stream, so that `state` is all there is to save.
struct Pcg32 {
    /// The stream of the algorithm's published test vectors.
    static constexpr std::uint64_t kStream = 54;

    std::uint64_t state = 0;

    static constexpr Pcg32 seeded(std::uint64_t seed) {
        Pcg32 random;
        random.next();
        random.state += seed;
        random.next();
        return random;
    }

    constexpr std::uint32_t next() {
        const std::uint64_t old = state;
        state = old * 6364136223846793005U + (2 * kStream + 1);
        return std::rotr(static_cast<std::uint32_t>(((old >> 18) ^ old) >> 27), static_cast<int>(old >> 59));
    }

    /// A number from 0 to bound - 1, from exactly one draw. Its bias is under bound / 2^32.
    constexpr std::uint32_t below(std::uint32_t bound) {
        return static_cast<std::uint32_t>(std::uint64_t{next()} * bound >> 32);
    }

    /// Both ends are included, and are less than 2^32 apart.
    template <class Integer = std::int64_t>
    constexpr Integer between(std::int64_t least, std::int64_t most) {
        return static_cast<Integer>(least + below(static_cast<std::uint32_t>(most - least + 1)));
    }

    template <class Items = std::initializer_list<std::int64_t>>
    constexpr Items::value_type pick(const Items& items) {
        return items.begin()[below(static_cast<std::uint32_t>(items.size()))];
    }
};

/// Scrambles two numbers into one, to derive unrelated seeds from related ones (SplitMix64's finaliser).
constexpr std::uint64_t mix(std::uint64_t a, std::uint64_t b) {
    std::uint64_t x = a + (b + 1) * 0x9e3779b97f4a7c15U;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31);
}

}  // namespace redoubt
