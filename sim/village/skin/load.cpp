#include "sim/village/skin/load.hpp"

#include <filesystem>

#include "core/io/file.hpp"
#include "core/io/text.hpp"
#include "core/media/media.hpp"
#include "data/embedded.hpp"
#include "sim/village/content/names.hpp"
#include "sim/village/skin/file_names.hpp"
#include "sim/village/skin/sheets.hpp"

namespace redoubt {
namespace {

/// Adds the kind that a name such as "enemy_fire_bat_sketch" or "bullet_laser" stands for, if any.
void add_kind_of(std::string_view stem, Game& game) {
    const std::string name = canonical_name(stem);
    std::vector<std::string_view> words = split(name, '_');
    const auto take = [&](std::string_view word) { return std::erase(words, word) > 0; };
    const bool is_enemy = take("enemy");
    if (!is_enemy && !take("tower") && !take("bullet")) return;
    if (is_enemy) take("sketch");
    const std::string kind = join(words, "_");
    const auto add_to = [&](auto& kinds) {
        if (!kind.empty() && !KindIndex(names_of(kinds)).find(kind)) kinds.push_back({.name = kind});
    };
    is_enemy ? add_to(game.enemies) : add_to(game.towers);
}

/// The standard kinds, and any other that a picture is named after.
Game kinds_shown_by(const SkinFiles& files) {
    Game game = standard_kinds();
    KindIndex standard;
    for (const SkinPicture& layout : layouts_for(game)) standard.add(layout.stem);
    for (const std::filesystem::path file : files.paths()) {
        const std::string stem = file.stem();
        if (extension_of(file.string()) == ".png" && !standard.find(stem)) add_kind_of(stem, game);
    }
    return game;
}

/// Puts into a skin the files for the kinds in `shown`. Those for the kinds in `expected` may be misnamed.
Skin with_files(Skin skin, const Game& expected, const Game& shown, SkinFiles& files) {
    warn_of_misnamed(expected, files);
    replace_sheets(skin, shown, files);
    skin.particles = load_particles(files);
    return skin;
}

/// A sound that was cut off would end in a click.
void fade_out(Sound& sound) {
    constexpr int kLength = kSampleRate / 100;
    for (int left = 0; left < kLength; ++left) {
        Sample& sample = sound[sound.size() - 1 - left];
        sample = {static_cast<std::int16_t>(sample.left * left / kLength),
                  static_cast<std::int16_t>(sample.right * left / kLength)};
    }
}

Result<Sound> read_cue(const std::string& path, Cue cue) {
    const int max_seconds = cue == Cue::music ? kMaxMusicSeconds : kMaxEffectSeconds;
    Result<Sound> sound = read_sound(path, max_seconds);
    if (sound && std::ssize(*sound) >= std::int64_t{max_seconds} * kSampleRate) fade_out(*sound);
    return sound;
}

}  // namespace

ParticleTable bake_own_script(const ParticleScript& script) {
    const std::string text(embedded_bytes(embedded_particles(), script.file));
    const Result<Source> source = Source::decode(std::string(script.file), text);
    Result<Baked> baked = bake_particles(*source, kParticleTimeline);
    REDOUBT_ASSERT(baked && baked->warnings.empty());
    return std::move(baked->table);
}

ParticleTables load_particles(SkinFiles& files) {
    const auto bake = [&](const std::string& path) -> Result<ParticleTable> {
        REDOUBT_TRY_ASSIGN(const Source source, Source::read(path, kMaxParticleScriptBytes));
        REDOUBT_TRY_ASSIGN(Baked baked, bake_particles(source, kParticleTimeline));
        for (Diagnostic& warning : baked.warnings) files.warn_of_flaw(std::move(warning));
        return std::move(baked.table);
    };
    ParticleTables tables;
    for (const ParticleScript& script : kParticleScripts) {
        std::optional table = files.load<ParticleTable>(script.stem(), kScriptExtensions, bake);
        tables.*script.table = table ? *std::move(table) : bake_own_script(script);
    }
    return tables;
}

Skin load_skin(const Game& game, SkinFiles& files) { return with_files(own_skin(game), game, game, files); }

void check_art(const Game* game, SkinFiles& files) {
    if (files.empty()) return;
    if (game)
        with_files({}, *game, *game, files);
    else
        with_files({}, standard_kinds(), kinds_shown_by(files), files);
}

Sounds load_sounds(SkinFiles& files) {
    return Sounds([&](Cue cue, int variant) {
        const auto read = [&](const std::string& path) { return read_cue(path, cue); };
        std::optional sound = files.load<Sound>(sound_name(cue, variant), kSoundExtensions, read);
        return sound ? *std::move(sound) : own_sound(cue, variant);
    });
}

Result<> check_sounds(SkinFiles& files) {
    Result<> outcome;
    for_each_cue([&](Cue cue, int variant) {
        files.load<Sound>(sound_name(cue, variant), kSoundExtensions, [&](const std::string& path) {
            Result<Sound> sound = read_cue(path, cue);
            if (sound || sound.error().code != "no-media-module") return sound;
            outcome = sound.error();
            return Result(Sound{});
        });
    });
    return outcome;
}

}  // namespace redoubt
