#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "core/gfx/colour.hpp"

namespace redoubt {

/// The inner loops of drawing, for one instruction set. Every set gives the same pixels.
struct Kernels {
    /// "avx2", "ssse3", "neon" or "scalar".
    std::string_view name;

    /// Lays each of `count` pixels of `source` over its place in `target`.
    void (*blend)(Colour* target, const Colour* source, std::size_t count);

    /// Lays `colour` over each of `count` pixels.
    void (*cover)(Colour* target, Colour colour, std::size_t count);
};

/// The sets that this CPU can run, from the fastest to "scalar".
std::span<const Kernels> supported_kernels();

/// The supported set of that name, or null.
const Kernels* find_kernels(std::string_view name);

/// The supported set that the environment variable REDOUBT_SIMD names, and otherwise the fastest.
const Kernels& default_kernels();

}  // namespace redoubt
