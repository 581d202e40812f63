#pragma once

#include "core/debug/console/registry.hpp"
#include "core/gfx/rect.hpp"

namespace redoubt::console {

/// Lines to show beside the menu, in at most so many cells: a picture of what the settings do.
using Preview = std::function<std::string(Size cells)>;

/// Lets the user walk the settings with the arrow keys until they leave. The reply lists what changed.
/// Without a terminal it lists the whole tree instead.
Reply run_menu(const Registry& registry, const Preview& preview);

}  // namespace redoubt::console
