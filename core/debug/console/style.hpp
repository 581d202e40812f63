#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/gfx/image.hpp"

namespace redoubt::console {

enum class Colours : std::uint8_t { none, palette, full };  ///< A palette has 256, and full colour 24 bits.

enum class Ink : std::uint8_t { bold, dim, inverse, red, green, yellow, cyan, bold_red, bold_green };

/// How text is coloured. The default leaves it plain.
struct Style {
    Colours colours = Colours::none;

    /// What suits a file descriptor: no colours off a terminal, under NO_COLOR or if TERM is "dumb", and full
    /// colour if COLORTERM promises it.
    static Style of(int descriptor);

    std::string paint(Ink ink, std::string_view text) const;

    /// The escape sequences that choose a colour for text and for what lies behind it, and that end both.
    std::string foreground(Colour colour) const;
    std::string background(Colour colour) const;
    std::string_view reset() const;
};

/// The picture as large as fits in `cells` with its shape kept, two pixels to a cell, in lines with no final
/// newline. Without colours it is drawn in ASCII, by brightness.
std::string terminal_picture(const Image& image, Size cells, Style style);

}  // namespace redoubt::console
