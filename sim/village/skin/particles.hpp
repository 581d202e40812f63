#pragma once

#include "sim/village/skin/files.hpp"
#include "sim/village/view/particles.hpp"

namespace redoubt {

/// Each effect from its script in `files`, or from ours if that is missing or fails.
ParticleTables load_particles(SkinFiles& files);

}  // namespace redoubt
