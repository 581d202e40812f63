#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/gfx/image.hpp"
#include "data/embedded.hpp"

namespace redoubt {

/// Our art has this many pixels to a tile.
inline constexpr int kArtPixels = 16;

/// The colour of outlines.
inline constexpr Colour kInk = rgb(0x2e222f);

/// Pictures by name, each as frames of one size.
using Art = std::map<std::string, std::vector<Image>, std::less<>>;

/// Reads pictures that are written as grids of letters, which the file palette.txt gives colours.
/// They are compiled in, so a mistake in them is an assertion.
Art parse_art(std::span<const EmbeddedFile> files);

// Art for kinds that have none, worked out from their names alone.

Colour generated_colour(std::string_view kind);

/// A creature that faces the viewer, or away.
Image generated_creature(std::string_view kind, bool from_behind);

/// An idol to stand on a tower, which lights up when it fires.
Image generated_idol(std::string_view kind, bool firing);

Image generated_bullet(std::string_view kind);

// Effects that are painted from noise, each in five frames.

std::vector<Image> paint_jet(Size size);       ///< A jet of fire from the left side.
std::vector<Image> paint_frost(Size size);     ///< A wave of frost from the left side.
std::vector<Image> paint_explosion(int side);  ///< A ball of fire that turns to smoke.
std::vector<Image> paint_puff(int side);       ///< A ring of dust.

}  // namespace redoubt
