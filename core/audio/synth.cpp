#include "core/audio/synth.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <vector>

#include "core/debug/assert.hpp"
#include "core/math/integer.hpp"
#include "core/math/random.hpp"

namespace redoubt {
namespace {

/// Waves and envelopes are fixed-point numbers with this many bits after the point.
constexpr int kBits = 15;
constexpr std::int64_t kOne = 1 << kBits;

constexpr std::int64_t samples_in(int ms) { return std::int64_t{ms} * kSampleRate / 1000; }
constexpr std::int64_t times(std::int64_t a, std::int64_t b) { return a * b / kOne; }

/// A whole turn of `phase` is 2^32. The polynomial is good to one part in 5,000.
constexpr std::int64_t sine(std::uint32_t phase) {
    std::int64_t x = static_cast<std::int32_t>(phase) >> kBits;
    if (x > kOne) x = 2 * kOne - x;
    if (x < -kOne) x = -2 * kOne - x;
    const std::int64_t square = times(x, x);
    return times(x, 51456 - times(square, 21041 - times(square, 2353)));
}

constexpr std::uint32_t phase_per_sample(Frequency frequency) {
    return static_cast<std::uint32_t>((frequency.raw << 32) / hz(kSampleRate).raw);
}

/// The strength of each harmonic, in hundredths.
std::span<const int> harmonics_of(Timbre timbre) {
    static constexpr std::array kSine{100};
    static constexpr std::array kMellow{88, 20, 9};
    static constexpr std::array kHollow{100, 0, 30, 0, 14, 0, 6};
    static constexpr std::array kBrassy{62, 31, 20, 13, 9, 5};
    if (timbre == Timbre::mellow) return kMellow;
    if (timbre == Timbre::hollow) return kHollow;
    if (timbre == Timbre::brassy) return kBrassy;
    return kSine;
}

/// Gives the next value of a wave each time that it is called with a pitch.
auto oscillator(Timbre timbre) {
    return [harmonics = harmonics_of(timbre), base = std::uint32_t{0}](Frequency pitch) mutable {
        std::int64_t sum = 0;
        std::uint32_t phase = 0;
        for (const int strength : harmonics) {
            phase += base;
            sum += strength * sine(phase);
        }
        base += phase_per_sample(pitch);
        return sum / 100;
    };
}

/// The same for white noise through Chamberlin's state-variable filter.
auto filtered_noise(Timbre timbre, Pcg32 random) {
    return [=, low = std::int64_t{0}, band = std::int64_t{0}](Frequency cutoff) mutable {
        const std::int64_t white = random.below(2 * kOne + 1) - kOne;
        const std::int64_t tuning = 2 * sine(phase_per_sample(cutoff) / 2);
        low += times(tuning, band);
        band += times(tuning, white - low - band);
        // The power that passes goes with the cutoff, which this makes up for.
        return (timbre == Timbre::hiss ? band : low) * kOne * 3 / (4 * isqrt(tuning * kOne));
    };
}

std::int64_t envelope(const Tone& tone, std::int64_t time) {
    const std::int64_t attack = samples_in(tone.attack_ms);
    if (time < attack) return kOne * time / attack;
    const std::int64_t last = samples_in(tone.length_ms) - 1;
    const std::int64_t left = kOne * (last - time) / (last - attack);
    std::int64_t level = kOne;
    for (int power = 0; power < tone.decay; ++power) level = times(level, left);
    return level;
}

/// The values of a tone by itself, before it is placed in time and between the speakers.
using Wave = std::vector<std::int32_t>;

Wave play(const Tone& tone, auto source) {
    REDOUBT_ASSERT(tone.attack_ms > 0 && tone.attack_ms < tone.length_ms && tone.pitch.to > Frequency{});
    const std::int64_t length = samples_in(tone.length_ms);
    Wave wave(static_cast<std::size_t>(length));
    for (std::int64_t time = 0; time < length; ++time) {
        const std::int64_t left = kOne * (length - time) / length;
        const Frequency pitch = tone.pitch.to + (tone.pitch.from - tone.pitch.to) * times(left, left) / kOne;
        wave[time] =
            static_cast<std::int32_t>(times(source(pitch), envelope(tone, time)) * tone.level / 1000);
    }
    return wave;
}

void add_wave(const Wave& wave, const Tone& tone, Sound& sound) {
    auto index = static_cast<std::size_t>(samples_in(tone.start_ms));
    for (const std::int64_t value : wave) {
        const auto add = [&](std::int16_t& side, int pan_away) {
            const std::int64_t sum = side + value * (100 - std::max(pan_away, 0)) / 100;
            side = static_cast<std::int16_t>(std::clamp(sum, -kOne, kOne - 1));
        };
        if (index >= sound.size()) index %= sound.size();
        add(sound[index].left, tone.pan);
        add(sound[index++].right, -tone.pan);
    }
}

/// All that the wave of a tone with a pitch depends on.
auto voice_of(const Tone& tone) {
    return std::tuple(tone.timbre, tone.pitch.from.raw, tone.pitch.to.raw, tone.level, tone.length_ms,
                      tone.attack_ms, tone.decay);
}

Sound render(std::span<const Tone> tones, int length_ms, std::uint64_t seed) {
    Sound sound(static_cast<std::size_t>(samples_in(length_ms)));
    // A tune repeats its notes, so each is worked out once.
    std::map<decltype(voice_of({})), Wave> notes;
    for (std::size_t i = 0; i < tones.size(); ++i) {
        const Tone& tone = tones[i];
        if (tone.timbre == Timbre::hiss || tone.timbre == Timbre::rumble) {
            add_wave(play(tone, filtered_noise(tone.timbre, Pcg32::seeded(mix(seed, i)))), tone, sound);
            continue;
        }
        Wave& wave = notes[voice_of(tone)];
        if (wave.empty()) wave = play(tone, oscillator(tone.timbre));
        add_wave(wave, tone, sound);
    }
    return sound;
}

}  // namespace

Sound synthesize(std::span<const Tone> tones, std::uint64_t seed) {
    int length_ms = 0;
    for (const Tone& tone : tones) length_ms = std::max(length_ms, tone.start_ms + tone.length_ms);
    return render(tones, length_ms, seed);
}

Sound synthesize_loop(std::span<const Tone> tones, int length_ms) {
    REDOUBT_ASSERT(length_ms > 0);
    return render(tones, length_ms, 0);
}

}  // namespace redoubt
