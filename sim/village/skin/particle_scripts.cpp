#include "sim/village/skin/particle_scripts.hpp"

#include <algorithm>

#include "data/embedded.hpp"

namespace redoubt {

ParticleTable bake_own_script(const ParticleScript& script) {
    const std::span files = embedded_particles();
    const auto file = std::ranges::find(files, script.file, &EmbeddedFile::path);
    REDOUBT_ASSERT(file != files.end());
    const Result<Source> source = Source::decode(std::string(file->path), std::string(file->bytes));
    Result<Baked> baked = bake_particles(*source, kParticleTimeline);
    REDOUBT_ASSERT(baked && baked->warnings.empty());
    return std::move(baked->table);
}

}  // namespace redoubt
