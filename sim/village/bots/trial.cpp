#include "sim/village/bots/trial.hpp"

#include "sim/village/bots/outlook.hpp"
#include "sim/village/simulation/simulation.hpp"

namespace redoubt {

TrialScore TrialScore::of(const Playthrough& play) {
    const World& world = world_of(play.simulation());
    const Globals& globals = world.globals;
    const bool won = globals.outcome == Outcome::won;
    // A play that has stalled is not finished.
    const bool has_lasted =
        world.game->settings.endless && globals.outcome == Outcome::running && play.is_finished();
    return {won, won || has_lasted ? globals.home_hp : Hp{}, oldest_wave(world), globals.kills};
}

bool StallDetector::look(const World& world) {
    const Globals& globals = world.globals;
    next_look_ = globals.tick + kPeriod;
    Length walked{};
    Hp hp{};
    world.for_each_enemy([&](const Enemy& enemy) {
        walked += enemy.walked;
        hp += enemy.hp;
    });
    const std::int64_t comings_and_goings = globals.spawned + globals.kills + globals.leaks;
    const bool awaits_call =
        world.game->settings.next_wave == NextWave::called && globals.entry == Globals::kCountdown;
    const bool is_due = globals.wave_due != Globals::kNothingDue && !awaits_call;
    const bool are_others = comings_and_goings != comings_and_goings_ || is_due;
    if (are_others || walked >= walked_ + kTile || hp < least_hp_) {
        last_progress_ = globals.tick;
        comings_and_goings_ = comings_and_goings;
        walked_ = walked;
        least_hp_ = are_others ? hp : std::min(hp, least_hp_);
    }
    return globals.tick - last_progress_ >= kPatience;
}

Playthrough play_trial(RunSpec spec) {
    Playthrough play(std::move(spec), Playthrough::Journal::off);
    // The tick of a saved game has been played already.
    if (play.header().start) play.advance_to(play.tick() + kOneTick);
    for (StallDetector detector; !play.is_finished() && !detector.has_stalled(world_of(play.simulation()));)
        play.advance_to(detector.next_look());
    return play;
}

}  // namespace redoubt
