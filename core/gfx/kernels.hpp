#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "core/gfx/colour.hpp"
#include "core/gfx/rect.hpp"

namespace redoubt {

/// A block of pixels within a picture: the first, and how far each row is from the one above.
template <class Pixel>
struct Rows {
    Pixel* first;
    std::ptrdiff_t pitch = 0;

    Pixel* operator[](int y) const { return first + y * pitch; }
};

/// The inner loops of drawing, for one instruction set. Every set gives the same pixels.
struct Kernels {
    /// "avx2", "ssse3", "neon" or "scalar".
    std::string_view name;

    /// Lays each pixel of a block of `source` over its place in `target`.
    void (*blend)(Rows<Colour> target, Rows<const Colour> source, Size size);

    /// The same in a few instructions, for a source whose every pixel is opaque or clear.
    void (*stamp)(Rows<Colour> target, Rows<const Colour> source, Size size);

    /// Lays `colour` over each of `count` pixels.
    void (*cover)(Colour* target, Colour colour, std::size_t count);
};

/// The sets that this CPU can run, from the fastest to "scalar".
std::span<const Kernels> supported_kernels();

/// The supported set that the environment variable REDOUBT_SIMD names, and otherwise the fastest.
const Kernels& default_kernels();

}  // namespace redoubt
