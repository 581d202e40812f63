#include <array>
#include <vector>

#include "core/audio/synth.hpp"
#include "sim/village/view/sound/cues.hpp"

namespace redoubt {
namespace {

/// A tone that is played at each of some pitches, `gap_ms` apart.
struct Phrase {
    Tone first;
    int gap_ms;
    std::vector<int> notes;
};

std::vector<Tone> melody(const std::vector<Phrase>& phrases) {
    std::vector<Tone> tones;
    for (auto [tone, gap_ms, notes] : phrases) {
        for (const int number : notes) {
            tone.pitch = {note(number)};
            tones.push_back(tone);
            tone.start_ms += gap_ms;
        }
    }
    return tones;
}

/// A Tone begins with its timbre, pitch, level and length, then its start, attack and decay. The sounds that
/// come many times a second are short and quiet, and the rare ones that matter stand out above them.
std::vector<Tone> tones_of(Cue cue, int variant) {
    using enum Timbre;
    const int twang = 330 + 45 * variant;
    const int knock = 190 + 35 * variant;
    const int ring = 1050 + 130 * variant;
    switch (cue) {
        case Cue::arrow_fire:  // The twang of the string, and the shaft leaving.
            return {{brassy, {hz(twang * 3 / 2), hz(twang)}, 100, 110, 0, 1, 4},
                    {hiss, {hz(5200), hz(2000)}, 90, 160, 0, 20}};
        case Cue::arrow_hit:  // A dry knock.
            return {{sine, {hz(knock * 2), hz(knock)}, 150, 80, 0, 1, 3},
                    {hiss, {hz(2600), hz(1400)}, 110, 40, 0, 1, 3}};
        case Cue::axe_fire:  // Three turns of the blade through the air, each further off.
            return {{hiss, {hz(500), hz(1300)}, 170, 110, 0, 40, 1},
                    {hiss, {hz(450), hz(1100)}, 120, 110, 95, 45, 1},
                    {hiss, {hz(400), hz(900)}, 70, 120, 190, 45, 1}};
        case Cue::axe_hit:  // A chop. Partials that are no multiples of each other ring like steel.
            return {{sine, {hz(210), hz(95)}, 150, 110, 0, 1, 3},
                    {hiss, {hz(3600), hz(1500)}, 100, 60, 0, 1, 3},
                    {sine, {hz(ring)}, 50, 240, 0, 1, 3},
                    {sine, {hz(ring * 276 / 100)}, 30, 170, 0, 1, 3}};
        case Cue::shell_fire:
            return {{sine, {hz(190), hz(58)}, 230, 230, 0, 2, 3},
                    {rumble, {hz(2600), hz(350)}, 170, 200, 0, 1, 4}};
        case Cue::shell_hit:
            return {{rumble, {hz(1700), hz(130)}, 270, 650, 0, 3, 3},
                    {sine, {hz(105), hz(42)}, 200, 420, 0, 4},
                    {hiss, {hz(4200), hz(900)}, 70, 180, 0, 1, 3}};
        case Cue::flash:  // A jet of flame.
            return {{hiss, {hz(700), hz(3400)}, 210, 480, 0, 45},
                    {rumble, {hz(300), hz(700)}, 170, 420, 0, 25}};
        case Cue::impact:  // A roar over a shock wave.
            return {{brassy, {hz(175), hz(62)}, 150, 700, 0, 12},
                    {brassy, {hz(186), hz(67)}, 120, 700, 0, 12},
                    {rumble, {hz(3200), hz(220)}, 230, 850, 0, 8}};
        case Cue::coin:
            return {{hollow, {note(91)}, 90, 90, 0, 1, 1}, {hollow, {note(96)}, 100, 330, 65, 1, 3}};
        case Cue::home_hurt:  // A blow on the gate, and an alarm that falls by a tritone.
            return {{rumble, {hz(900), hz(160)}, 240, 300, 0, 1, 3},
                    {hollow, {note(63), note(62)}, 170, 190, 0, 3, 1},
                    {hollow, {note(57), note(55)}, 190, 380, 160, 3}};
        case Cue::place_tower:  // Two taps of a mallet, and the tower settles.
            return {{mellow, {hz(560), hz(470)}, 190, 70, 0, 1, 4},
                    {mellow, {hz(620), hz(520)}, 190, 70, 105, 1, 4},
                    {sine, {hz(170), hz(80)}, 270, 200, 220, 2, 3},
                    {rumble, {hz(1400), hz(300)}, 130, 170, 220, 1, 3}};
        case Cue::tower_level_up: return melody({{{mellow, {}, 130, 340}, 65, {72, 76, 79, 84, 88}}});
        case Cue::win:  // A fanfare that climbs to a major chord.
            return melody({{{brassy, {}, 220, 190, 0, 6, 1}, 135, {67, 72, 76, 79}},
                           {{brassy, {}, 200, 150, 620, 6, 1}, 130, {77, 79}},
                           {{brassy, {}, 105, 1100, 880, 12}, 0, {60, 67, 76, 84}}});
        case Cue::loss:  // A line that sinks to a minor chord.
            return melody({{{hollow, {}, 190, 360, 0, 12, 1}, 280, {64, 62, 59}},
                           {{hollow, {}, 110, 1140, 840, 20}, 0, {45, 52, 57, 60}}});
        case Cue::homing_fire:  // A click, and a whistle that climbs away.
            return {{mellow, {hz(420), hz(300)}, 100, 60, 0, 1, 3},
                    {sine, {hz(700), hz(1500)}, 50, 200, 10, 25},
                    {hiss, {hz(1500), hz(4200)}, 70, 220, 0, 30}};
        case Cue::instant_fire:  // A crack, and its echo.
            return {{hiss, {hz(5600), hz(1800)}, 190, 70, 0, 1, 4},
                    {hollow, {hz(1700), hz(240)}, 120, 170, 0, 1, 3},
                    {hiss, {hz(2400), hz(900)}, 45, 220, 90, 8, 3}};
        case Cue::lobbed_fire:  // A thump in a tube, and the whistle of the shell.
            return {{sine, {hz(120), hz(260)}, 240, 130, 0, 3, 3},
                    {rumble, {hz(1100), hz(300)}, 130, 130, 0, 1, 3},
                    {sine, {hz(1900), hz(1250)}, 24, 480, 90, 120, 1}};
        case Cue::pulse_fire:  // A low swell under two partials that beat, like glass.
            return {{sine, {hz(240), hz(130)}, 110, 320, 0, 30},
                    {sine, {hz(1568)}, 32, 400, 0, 12},
                    {sine, {hz(1581)}, 28, 400, 0, 12}};
        case Cue::poison_hit:  // Two bubbles, and a fizz.
            return {{sine, {hz(260), hz(620)}, 120, 70, 0, 4},
                    {sine, {hz(340), hz(820)}, 90, 70, 70, 4},
                    {hiss, {hz(4800), hz(3600)}, 40, 240, 20, 30}};
        case Cue::chain:  // A buzz, and three sparks.
            return {{brassy, {hz(124), hz(98)}, 90, 220, 0, 2, 1},
                    {hiss, {hz(5800), hz(3500)}, 130, 45, 0, 1, 3},
                    {hiss, {hz(5000), hz(3000)}, 110, 45, 60, 1, 3},
                    {hiss, {hz(4400), hz(2600)}, 90, 60, 125, 1, 3}};
        case Cue::sell_tower: {  // The tower comes down, and coins are counted out.
            std::vector<Tone> tones = melody({{{hollow, {}, 85, 200, 110, 1, 3}, 65, {96, 91, 88, 84}}});
            tones.push_back({rumble, {hz(1300), hz(220)}, 190, 280, 0, 3, 3});
            return tones;
        }
        case Cue::bounty:  // A pop, and one small coin.
            return {{sine, {hz(520), hz(190)}, 100, 60, 0, 1, 3}, {mellow, {note(95)}, 55, 170, 35, 1, 3}};
        case Cue::music: break;
    }
    return {};
}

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

/// Our music: a quiet waltz of sixteen bars that loops without a seam.
Sound own_tune() {
    std::vector<Tone> tones;
    int time_ms = 0;
    for (const Bar& bar : kBars) {
        add_bar(tones, bar, time_ms);
        time_ms += kBeatsInBar * kBeatMs;
    }
    return synthesize_loop(tones, time_ms);
}

}  // namespace

Sound own_sound(Cue cue, int variant) {
    if (cue == Cue::music) return own_tune();
    // This is not the number of cues, so that a new one changes the noise of no other.
    constexpr std::uint64_t kSeedsForCue = 15;
    return synthesize(tones_of(cue, variant), static_cast<std::uint64_t>(cue) * kSeedsForCue + variant);
}

}  // namespace redoubt
