#pragma once

#include <span>

#include "core/debug/stack.hpp"

namespace redoubt {

/// Fills in the `places` of each frame from the symbols and DWARF of a live process's modules.
/// libdw is opened only now, so that start-up does not pay for it. Without it the frames stay as they are.
void add_source_places(int process_id, std::span<StackFrame> frames);

}  // namespace redoubt
