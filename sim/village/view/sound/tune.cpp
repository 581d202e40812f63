#include <array>
#include <vector>

#include "core/audio/synth.hpp"
#include "sim/village/view/sound/cues.hpp"

namespace redoubt {
namespace {

constexpr int kBeatMs = 520;
constexpr int kBeatsInBar = 3;

/// In a melody: the note before goes on.
constexpr int kTie = 0;

/// Notes are MIDI numbers.
struct Chord {
    int bass;
    std::array<int, 2> upper;
};
constexpr Chord kC{48, {60, 64}};
constexpr Chord kDm{50, {57, 65}};
constexpr Chord kEm{52, {59, 64}};
constexpr Chord kF{41, {57, 60}};
constexpr Chord kG{43, {59, 62}};
constexpr Chord kAm{45, {60, 64}};

struct Bar {
    Chord chord;
    std::array<int, kBeatsInBar> melody;
};

constexpr std::array<Bar, 16> kBars{{
    {kC, {67, 72, 76}},
    {kEm, {79, kTie, 76}},
    {kF, {77, 76, 72}},
    {kG, {74, kTie, kTie}},
    {kAm, {69, 72, 76}},
    {kF, {81, kTie, 77}},
    {kC, {79, 76, 72}},
    {kG, {74, kTie, 71}},
    {kF, {69, kTie, 72}},
    {kC, {76, 74, 72}},
    {kDm, {77, kTie, 74}},
    {kAm, {76, kTie, kTie}},
    {kF, {81, 79, 77}},
    {kC, {76, kTie, 67}},
    {kG, {71, 76, 74}},
    {kC, {72, kTie, kTie}},
}};

void add_bar(std::vector<Tone>& tones, const Bar& bar, int start_ms) {
    tones.push_back({Timbre::mellow, {note(bar.chord.bass)}, 45, kBeatsInBar * kBeatMs, start_ms, 15});
    for (int beat = 1; beat < kBeatsInBar; ++beat) {
        for (const int number : bar.chord.upper)
            tones.push_back(
                {Timbre::sine, {note(number)}, 16, kBeatMs, start_ms + beat * kBeatMs, 8, 2, -40});
    }
    for (int beat = 0; beat < kBeatsInBar; ++beat) {
        if (bar.melody[beat] == kTie) {
            tones.back().length_ms += kBeatMs;
            continue;
        }
        const int at_ms = start_ms + beat * kBeatMs;
        tones.push_back({Timbre::mellow, {note(bar.melody[beat])}, 38, kBeatMs * 3 / 2, at_ms, 25, 2, 25});
    }
}

}  // namespace

Sound own_tune() {
    std::vector<Tone> tones;
    int time_ms = 0;
    for (const Bar& bar : kBars) {
        add_bar(tones, bar, time_ms);
        time_ms += kBeatsInBar * kBeatMs;
    }
    return synthesize_loop(tones, time_ms);
}

}  // namespace redoubt
