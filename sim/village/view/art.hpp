#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/gfx/image.hpp"
#include "core/io/result.hpp"
#include "data/embedded.hpp"

namespace redoubt {

/// Our art has this many pixels to a tile.
inline constexpr int kArtPixels = 16;

/// The colour of outlines.
inline constexpr Colour kInk = rgb(0x2e222f);

/// Pictures by name, each as frames of one size.
using Art = std::map<std::string, std::vector<Image>, std::less<>>;

/// Reads pictures that are written as grids of letters, which the file palette.txt gives colours.
Result<Art> parse_art(std::span<const EmbeddedFile> files);

}  // namespace redoubt
