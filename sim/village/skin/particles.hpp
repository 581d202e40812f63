#pragma once

#include <array>
#include <string_view>

#include "core/script/bake.hpp"
#include "sim/village/rules/event.hpp"
#include "sim/village/skin/files.hpp"
#include "sim/village/view/particles.hpp"

namespace redoubt {

/// The name of a script's file, ours or a skin's, and the table that it fills.
struct ParticleScript {
    std::string_view file;
    ParticleTable ParticleTables::* table;
};

inline constexpr std::array<ParticleScript, 4> kParticleScripts{{
    {"particles_explosion.lua", &ParticleTables::explosion},
    {"particles_death.lua", &ParticleTables::death},
    {"particles_heal.lua", &ParticleTables::heal},
    {"particles_fire.lua", &ParticleTables::fire},
}};

/// A frame for each tick, for as long as an event is remembered.
inline constexpr ParticleTimeline kParticleTimeline{kSecond.raw, kEventMemory.raw};

/// Bakes our own script of that name.
ParticleTable bake_own_script(const ParticleScript& script);

/// Each effect from its script in `files`, or from ours if that is missing or fails.
ParticleTables load_particles(SkinFiles& files);

}  // namespace redoubt
