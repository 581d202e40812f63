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

constexpr std::array<std::string_view, 2> kExtensions{".wav", ".mp3"};

int max_seconds_of(Cue cue) { return cue == Cue::music ? kMaxMusicSeconds : kMaxEffectSeconds; }

Sound load_sound(SkinFiles& files, Cue cue, int variant) {
    const std::optional<std::string> path = files.find(sound_name(cue, variant), kExtensions);
    if (!path) return own_sound(cue, variant);

    Result<Sound> sound = read_sound(*path, max_seconds_of(cue));
    if (!sound) {
        files.reject(sound.error());
        return own_sound(cue, variant);
    }
    if (std::ssize(*sound) >= std::int64_t{max_seconds_of(cue)} * kSampleRate) fade_out(*sound);
    return *std::move(sound);
}

}  // namespace

Sounds load_sounds(SkinFiles& files) {
    return Sounds([&](Cue cue, int variant) { return load_sound(files, cue, variant); });
}

Result<> check_sounds(SkinFiles& files) {
    Result<> outcome;
    const Sounds silent([&](Cue cue, int variant) {
        const std::optional<std::string> path = files.find(sound_name(cue, variant), kExtensions);
        if (!path) return Sound{};
        const Result<Sound> sound = read_sound(*path, max_seconds_of(cue));
        if (!sound && sound.error().code == "no-media-module")
            outcome = sound.error();
        else if (!sound)
            files.reject(sound.error());
        return Sound{};
    });
    return outcome;
}

}  // namespace redoubt
