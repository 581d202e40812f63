#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace redoubt::memory {

/// Steps of 16 bytes, and then four to each doubling: from 64 bytes on, under a fifth of a block is waste.
inline constexpr std::array<std::uint16_t, 28> kClassSizes{
    16,  32,  48,  64,  80,  96,   112,  128,  160,  192,  224,  256,  320,  384,
    448, 512, 640, 768, 896, 1024, 1280, 1536, 1792, 2048, 2560, 3072, 3584, 4096};

inline constexpr auto kClassBySteps = [] {
    std::array<std::uint8_t, kClassSizes.back() / kClassSizes.front() + 1> classes{};
    std::uint8_t size_class = 0;
    for (std::size_t steps = 0; steps < classes.size(); ++steps) {
        if (steps * kClassSizes.front() > kClassSizes[size_class]) ++size_class;
        classes[steps] = size_class;
    }
    return classes;
}();

/// The smallest class that holds a size, which must be no more than the largest.
constexpr std::size_t class_of(std::size_t size) {
    return kClassBySteps[(size + kClassSizes.front() - 1) / kClassSizes.front()];
}

}  // namespace redoubt::memory
