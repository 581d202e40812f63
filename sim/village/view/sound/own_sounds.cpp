#include "sim/village/view/sound/own_sounds.hpp"

#include <initializer_list>

#include "core/audio/synth.hpp"
#include "sim/village/view/sound/tune.hpp"

namespace redoubt {
namespace {

using enum Timbre;
using Tones = std::vector<Tone>;

// A Tone begins with its timbre, pitch, level and length, then its start, attack and decay. The sounds that
// come many times a second are short and quiet, and the rare ones that matter stand out above them.

/// The twang of the string, and the shaft leaving.
Tones arrow_fire(int variant) {
    const int pitch = 330 + 45 * variant;
    return {{brassy, {hz(pitch * 3 / 2), hz(pitch)}, 100, 110, 0, 1, 4},
            {hiss, {hz(5200), hz(2000)}, 90, 160, 0, 20}};
}

/// A dry knock.
Tones arrow_hit(int variant) {
    const int pitch = 190 + 35 * variant;
    return {{sine, {hz(pitch * 2), hz(pitch)}, 150, 80, 0, 1, 3},
            {hiss, {hz(2600), hz(1400)}, 110, 40, 0, 1, 3}};
}

/// Three turns of the blade through the air, each further off.
Tones axe_fire() {
    return {{hiss, {hz(500), hz(1300)}, 170, 110, 0, 40, 1},
            {hiss, {hz(450), hz(1100)}, 120, 110, 95, 45, 1},
            {hiss, {hz(400), hz(900)}, 70, 120, 190, 45, 1}};
}

/// A chop. Partials that are no multiples of each other ring like steel.
Tones axe_hit(int variant) {
    const int ring = 1050 + 130 * variant;
    return {{sine, {hz(210), hz(95)}, 150, 110, 0, 1, 3},
            {hiss, {hz(3600), hz(1500)}, 100, 60, 0, 1, 3},
            {sine, {hz(ring)}, 50, 240, 0, 1, 3},
            {sine, {hz(ring * 276 / 100)}, 30, 170, 0, 1, 3}};
}

Tones shell_fire() {
    return {{sine, {hz(190), hz(58)}, 230, 230, 0, 2, 3}, {rumble, {hz(2600), hz(350)}, 170, 200, 0, 1, 4}};
}

Tones shell_hit() {
    return {{rumble, {hz(1700), hz(130)}, 270, 650, 0, 3, 3},
            {sine, {hz(105), hz(42)}, 200, 420, 0, 4},
            {hiss, {hz(4200), hz(900)}, 70, 180, 0, 1, 3}};
}

/// A jet of flame.
Tones flash() {
    return {{hiss, {hz(700), hz(3400)}, 210, 480, 0, 45}, {rumble, {hz(300), hz(700)}, 170, 420, 0, 25}};
}

/// A roar over a shock wave.
Tones impact() {
    return {{brassy, {hz(175), hz(62)}, 150, 700, 0, 12},
            {brassy, {hz(186), hz(67)}, 120, 700, 0, 12},
            {rumble, {hz(3200), hz(220)}, 230, 850, 0, 8}};
}

Tones coin() { return {{hollow, {note(91)}, 90, 90, 0, 1, 1}, {hollow, {note(96)}, 100, 330, 65, 1, 3}}; }

/// A blow on the gate, and an alarm that falls by a tritone.
Tones home_hurt() {
    return {{rumble, {hz(900), hz(160)}, 240, 300, 0, 1, 3},
            {hollow, {note(63), note(62)}, 170, 190, 0, 3, 1},
            {hollow, {note(57), note(55)}, 190, 380, 160, 3}};
}

/// Two taps of a mallet, and the tower settles.
Tones place_tower() {
    return {{mellow, {hz(560), hz(470)}, 190, 70, 0, 1, 4},
            {mellow, {hz(620), hz(520)}, 190, 70, 105, 1, 4},
            {sine, {hz(170), hz(80)}, 270, 200, 220, 2, 3},
            {rumble, {hz(1400), hz(300)}, 130, 170, 220, 1, 3}};
}

/// Adds `first` again at each of some pitches, `gap_ms` apart.
void add_notes(Tones& tones, Tone first, int gap_ms, std::initializer_list<int> numbers) {
    for (const int number : numbers) {
        first.pitch = {note(number)};
        tones.push_back(first);
        first.start_ms += gap_ms;
    }
}

Tones tower_level_up() {
    Tones tones;
    add_notes(tones, {mellow, {}, 130, 340}, 65, {72, 76, 79, 84, 88});
    return tones;
}

/// A fanfare that climbs to a major chord.
Tones win() {
    Tones tones;
    add_notes(tones, {brassy, {}, 220, 190, 0, 6, 1}, 135, {67, 72, 76, 79});
    add_notes(tones, {brassy, {}, 200, 150, 620, 6, 1}, 130, {77, 79});
    add_notes(tones, {brassy, {}, 105, 1100, 880, 12}, 0, {60, 67, 76, 84});
    return tones;
}

/// A line that sinks to a minor chord.
Tones loss() {
    Tones tones;
    add_notes(tones, {hollow, {}, 190, 360, 0, 12, 1}, 280, {64, 62, 59});
    add_notes(tones, {hollow, {}, 110, 1140, 840, 20}, 0, {45, 52, 57, 60});
    return tones;
}

}  // namespace

Sound own_sound(Cue cue, int variant) {
    const auto play = [&](const Tones& tones) {
        return synthesize(tones, static_cast<std::uint64_t>(cue) * kCueCount + variant);
    };
    switch (cue) {
        case Cue::arrow_fire: return play(arrow_fire(variant));
        case Cue::arrow_hit: return play(arrow_hit(variant));
        case Cue::axe_fire: return play(axe_fire());
        case Cue::axe_hit: return play(axe_hit(variant));
        case Cue::shell_fire: return play(shell_fire());
        case Cue::shell_hit: return play(shell_hit());
        case Cue::flash: return play(flash());
        case Cue::impact: return play(impact());
        case Cue::coin: return play(coin());
        case Cue::home_hurt: return play(home_hurt());
        case Cue::place_tower: return play(place_tower());
        case Cue::tower_level_up: return play(tower_level_up());
        case Cue::win: return play(win());
        case Cue::loss: return play(loss());
        case Cue::music: break;
    }
    return own_tune();
}

}  // namespace redoubt
