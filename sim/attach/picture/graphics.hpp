#pragma once

#include <memory>

#include "sim/attach/description.hpp"
#include "sim/attach/drawing.hpp"
#include "sim/interface/graphics.hpp"

namespace redoubt::attach {

/// The pictures of an attached game: what it draws if it can, and otherwise a diagram of its state. They have
/// no sound. `ask` is a parameter so that this library does not depend on the one that links it.
std::unique_ptr<Graphics> make_graphics(const Description& description,
                                        decltype(&ask_to_draw) ask = ask_to_draw);

}  // namespace redoubt::attach
