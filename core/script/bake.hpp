#pragma once

#include <cstddef>
#include <vector>

#include "core/gfx/particles.hpp"
#include "core/io/source.hpp"

namespace redoubt {

/// No particle script is larger.
inline constexpr std::size_t kMaxParticleScriptBytes = std::size_t{64} << 10;

/// The frames that a table may have.
struct ParticleTimeline {
    int frames_per_second;
    int max_frames;
};

struct Baked {
    ParticleTable table;
    std::vector<Diagnostic> warnings;  ///< What the script asks for and does not get.
};

/// Runs a particle script from start to end, once for each variant. docs/skins.md has the contract.
Result<Baked> bake_particles(const Source& script, ParticleTimeline timeline);

}  // namespace redoubt
