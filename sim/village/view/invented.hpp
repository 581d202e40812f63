#pragma once

#include <string_view>

#include "core/gfx/image.hpp"

// Art for kinds that have none, worked out from their names alone.
namespace redoubt {

Colour invented_colour(std::string_view kind);

/// A creature that faces the viewer, or away.
Image invented_creature(std::string_view kind, bool from_behind);

/// An idol to stand on a tower, which lights up when it fires.
Image invented_idol(std::string_view kind, bool firing);

Image invented_bullet(std::string_view kind);

}  // namespace redoubt
