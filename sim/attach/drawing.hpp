#pragma once

#include <functional>

#include "core/gfx/rect.hpp"
#include "core/io/json_cursor.hpp"
#include "sim/interface/simulation.hpp"

namespace redoubt::attach {

/// Asks an attached simulation that can `draw` for a picture of that size, and has `read` take the answer. An
/// error that it leaves in the cursor is a broken protocol, and ends the play.
void ask_to_draw(const Simulation& simulation, Size size,
                 const std::function<void(const json::Cursor&)>& read);

}  // namespace redoubt::attach
