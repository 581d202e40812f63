#pragma once

#include <string_view>

#include "core/gfx/draw_list.hpp"

// A proportional bitmap font of printable ASCII, in which all digits are equally wide. Any other UTF-8
// character is drawn as one box. Sizes are in dots.
namespace redoubt {

inline constexpr int kCapitalHeight = 7;
inline constexpr int kTextHeight = 9;  ///< With the tails of letters such as g.

int text_width(std::string_view text);

/// Draws one line of text with its top left at `corner`, each dot a square of `dot` pixels.
void draw_text(DrawList& list, std::string_view text, Spot corner, int dot, Colour colour);

/// The same line as an image, a pixel to a dot.
Image text_image(std::string_view text, Colour colour);

}  // namespace redoubt
