#pragma once

#include "sim/attach/picture/field.hpp"
#include "sim/attach/picture/images.hpp"

namespace redoubt::attach::picture {

/// Paints a simulation's answer to `draw`, and returns the field that it shows. If the game names no `field`,
/// that is as large as its own pixels, or else as the picture. A mistake goes into the cursor.
Area paint_answer(const json::Cursor& answer, const Brush& brush, const Layout& layout, const View& view,
                  const std::optional<Area>& field, ImageCache& images);

}  // namespace redoubt::attach::picture
