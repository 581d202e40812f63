#include "sim/village/skin/particles.hpp"

#include <algorithm>

#include "data/embedded.hpp"

namespace redoubt {
namespace {

Result<Baked> bake_file(const std::string& path) {
    REDOUBT_TRY_ASSIGN(const Source source, Source::read(path, kMaxParticleScriptBytes));
    return bake_particles(source, kParticleTimeline);
}

ParticleTable load_table(const ParticleScript& script, SkinFiles& files) {
    if (const std::optional<std::string> path = files.find(script.file)) {
        Result<Baked> baked = bake_file(*path);
        if (baked) {
            for (Diagnostic& warning : baked->warnings) files.warn_of_flaw(std::move(warning));
            return std::move(baked->table);
        }
        files.reject(baked.error());
    }
    return bake_own_script(script);
}

}  // namespace

ParticleTable bake_own_script(const ParticleScript& script) {
    const std::span files = embedded_particles();
    const auto file = std::ranges::find(files, script.file, &EmbeddedFile::path);
    REDOUBT_ASSERT(file != files.end());
    const Result<Source> source = Source::decode(std::string(file->path), std::string(file->bytes));
    Result<Baked> baked = bake_particles(*source, kParticleTimeline);
    REDOUBT_ASSERT(baked && baked->warnings.empty());
    return std::move(baked->table);
}

ParticleTables load_particles(SkinFiles& files) {
    ParticleTables tables;
    for (const ParticleScript& script : kParticleScripts) tables.*script.table = load_table(script, files);
    return tables;
}

}  // namespace redoubt
