#pragma once

#include "sim/village/view/sound/cues.hpp"

namespace redoubt {

/// Synthesizes our own sound for a variant of a cue.
Sound own_sound(Cue cue, int variant);

}  // namespace redoubt
