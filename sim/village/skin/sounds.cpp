#include "sim/village/skin/sounds.hpp"

#include <algorithm>

#include "core/media/media.hpp"
#include "sim/village/view/sound/own_sounds.hpp"

namespace redoubt {
namespace {

constexpr int kMaxEffectSeconds = 10;
constexpr int kMaxMusicSeconds = 300;

/// A sound that was cut off would end in a click.
void fade_out(Sound& sound) {
    constexpr int kLength = kSampleRate / 100;
    for (int left = 0; left < kLength; ++left) {
        Sample& sample = sound[sound.size() - 1 - left];
        sample = {static_cast<std::int16_t>(sample.left * left / kLength),
                  static_cast<std::int16_t>(sample.right * left / kLength)};
    }
}

/// The sound in the skin's file for a cue, or nothing if there is no such file.
std::optional<Result<Sound>> read_cue(const SkinFiles& files, Cue cue, int variant) {
    const std::optional<std::string> path = files.find(sound_name(cue, variant), kSoundExtensions);
    if (!path) return std::nullopt;
    const int max_seconds = cue == Cue::music ? kMaxMusicSeconds : kMaxEffectSeconds;
    Result<Sound> sound = read_sound(*path, max_seconds);
    if (sound && std::ssize(*sound) >= std::int64_t{max_seconds} * kSampleRate) fade_out(*sound);
    return sound;
}

}  // namespace

Sounds load_sounds(SkinFiles& files) {
    return Sounds([&](Cue cue, int variant) {
        std::optional<Result<Sound>> sound = read_cue(files, cue, variant);
        if (sound && *sound) return **std::move(sound);
        if (sound) files.reject(sound->error());
        return own_sound(cue, variant);
    });
}

Result<> check_sounds(SkinFiles& files) {
    Result<> outcome;
    const Sounds silent([&](Cue cue, int variant) {
        const std::optional<Result<Sound>> sound = read_cue(files, cue, variant);
        if (!sound || *sound) return Sound{};
        if (sound->error().code == "no-media-module")
            outcome = sound->error();
        else
            files.reject(sound->error());
        return Sound{};
    });
    return outcome;
}

}  // namespace redoubt
