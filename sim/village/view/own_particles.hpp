#pragma once

#include <string>

#include "sim/village/view/particles.hpp"

namespace redoubt {

/// What our own scripts bake to. It is stored, so that a game draws particles without linking Lua.
ParticleTables own_particles();

/// The bytes of data/particles/baked.bin, which stores them.
std::string to_stored(ParticleTables tables);

}  // namespace redoubt
