#pragma once

#include <string>
#include <vector>

#include "core/debug/console/menu_model.hpp"
#include "core/gfx/rect.hpp"

namespace redoubt::console {

/// The screen, in `cells.height` lines that are no wider than it. The rows scroll with the cursor.
std::vector<std::string> menu_lines(const MenuModel& menu, Size cells, Style style);

/// The part of that screen which the menu leaves free. It may be empty.
Rect free_cells(Size cells);

}  // namespace redoubt::console
