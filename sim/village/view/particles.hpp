#pragma once

#include "core/gfx/particles.hpp"

namespace redoubt {

struct Scene;
struct Stage;

/// The particle effects of a skin, at a frame for each tick.
struct ParticleTables {
    ParticleTable explosion{};  ///< Where a bullet with a splash strikes.
    ParticleTable death{};      ///< Where an enemy is killed.
    ParticleTable heal{};       ///< On an enemy that heals.
    ParticleTable fire{};       ///< Along the hero's flash, from its near end.
};

/// Besides the hero's fire, a picture has no more particles than this.
inline constexpr std::int64_t kParticleBudget = 10'000;

/// Draws the bursts of the recent events, as far as the budget goes, and the hero's fire.
void draw_particles(const Stage& stage, const Scene& scene);

}  // namespace redoubt
