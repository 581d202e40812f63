#pragma once

#include <string>

#include "core/gfx/particles.hpp"

namespace redoubt {

/// The particle effects of a skin, at a frame for each tick.
struct ParticleTables {
    ParticleTable explosion{};  ///< Where a bullet with a splash strikes.
    ParticleTable death{};      ///< Where an enemy is killed.
    ParticleTable heal{};       ///< On an enemy that heals.
    ParticleTable fire{};       ///< Along the hero's flash, from its near end.
};

/// What our own scripts bake to. It is stored, so that a game draws particles without linking Lua.
ParticleTables own_particles();

/// The bytes of data/particles/baked.bin, which stores them.
std::string to_stored(ParticleTables tables);

}  // namespace redoubt
