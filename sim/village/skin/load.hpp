#pragma once

#include "core/script/bake.hpp"
#include "sim/village/rules/event.hpp"
#include "sim/village/rules/game.hpp"
#include "sim/village/skin/files.hpp"
#include "sim/village/view/skin.hpp"
#include "sim/village/view/sound/cues.hpp"

namespace redoubt {

/// The name of a script's file, ours or a skin's, and the table that it fills.
struct ParticleScript {
    std::string_view file;
    ParticleTable ParticleTables::* table;

    std::string_view stem() const { return file.substr(0, file.find('.')); }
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

/// Our own art and particles for a game, with each replaced for which `files` has a good one.
Skin load_skin(const Game& game, SkinFiles& files);

/// Gathers the warnings that `load_skin` would give. With no game, those are the ones of the standard kinds
/// and of any other kind that a file is named after.
void check_art(const Game* game, SkinFiles& files);

/// Our own sounds, with each replaced for which `files` has a good .wav or .mp3. An effect is cut to ten
/// seconds, and the music to five minutes.
Sounds load_sounds(SkinFiles& files);

/// Gathers the warnings that loading them would give. Fails if there is a sound file, but no media module.
Result<> check_sounds(SkinFiles& files);

}  // namespace redoubt
