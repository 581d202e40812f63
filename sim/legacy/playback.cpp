#include "sim/legacy/playback.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

namespace redoubt::inline legacy {
namespace {

std::optional<Tick> known_through(const RunSpec& spec) {
    if (!spec.is_truncated() || spec.truncation == Truncation::is_the_end) return std::nullopt;
    return spec.recording->complete_through();
}

/// A saved game already holds what its bot did in that tick.
Tick first_bot_tick(const RunSpec& spec) {
    if (!spec.bot.decide) return kNever;
    return spec.header.start ? next_multiple(spec.header.start_tick(), spec.bot.period) : Tick{};
}

Failure truncation_of(const Recording& recording) {
    const char* cause = "it was cut short";
    if (recording.checkpoints.empty()) cause = "it was cut short before its first checkpoint";
    if (recording.is_only_a_header()) cause = "it has only a header";
    if (recording.crash_tick) cause = "a crash cut it short, which did not happen again";
    if (recording.header.is_saved_game) cause = "it is a saved game, which run --load continues";
    return {Status::truncated, recording.last_tick, fmt::format("the recording has no end line: {}", cause)};
}

}  // namespace

Playback::Playback(const RunSpec& spec)
    : spec_(spec),
      play_(spec.header),
      expectations_(spec.header.expectations, known_through(spec)),
      bot_due_(first_bot_tick(spec)) {
    play_.watch(expectations_);
    if (spec.compares_hashes) play_.watch(verifier_.emplace(*spec.recording));
    if (spec.checks_invariants) play_.watch(invariants_);
}

void Playback::give_commands() {
    const std::vector<TimedCommand>& commands = spec_.commands;
    for (; next_command_ < commands.size() && commands[next_command_].tick <= play_.tick(); ++next_command_) {
        if (play_.give(commands[next_command_].command) != Refusal::game_over) ++commands_played_;
    }
    if (bot_due_ == play_.tick()) ask_bot();
}

void Playback::ask_bot() {
    bot_due_ += spec_.bot.period;
    spec_.bot.take_turn(play_.world(), [&](const Command& command) { play_.give(command); });
}

Tick Playback::next_input() const {
    const bool has_more = next_command_ < spec_.commands.size();
    return std::min(bot_due_, has_more ? spec_.commands[next_command_].tick : kNever);
}

void Playback::advance_to(Tick target) {
    while (!play_.is_finished()) {
        give_commands();
        if (play_.tick() >= spec_.stop || !play_.world().can_step()) {
            play_.finish();
        } else if (play_.tick() >= target) {
            play_.close_tick();
            return;
        } else {
            play_.run_until(std::min({target, spec_.stop, next_input()}));
        }
    }
}

void Playback::advance_to_see(Tick target) {
    if (target - kEventMemory >= play_.tick()) advance_to(target - kEventMemory);
    play_.keep_events();
    advance_to(target);
}

bool Playback::fails_by_truncation() const {
    if (!spec_.is_truncated()) return false;
    const Recording& recording = *spec_.recording;
    // A changed game may end before the cut.
    return spec_.truncation == Truncation::fails &&
           (play_.tick() >= recording.last_tick || play_.is_finished());
}

std::size_t Playback::unplayed() const {
    // Those that an update kept aside join the spec only when its hashes are forgotten.
    const bool has_more = spec_.compares_hashes && spec_.recording->ending;
    return spec_.commands.size() - commands_played_ +
           (has_more ? spec_.recording->ending->unplayed.size() : 0);
}

std::optional<Failure> Playback::failure() const {
    std::optional<Failure> first = play_.failure();
    if (fails_by_truncation()) keep_first(first, truncation_of(*spec_.recording));
    return first;
}

std::vector<Failure> Playback::failures() const {
    // A multiset keeps the failures of one tick in the order in which they were found.
    std::multiset<Failure, decltype(&counts_before)> all(counts_before);
    for (Failure& failure : play_.failures()) all.insert(std::move(failure));
    if (fails_by_truncation()) all.insert(truncation_of(*spec_.recording));
    return {all.begin(), all.end()};
}

}  // namespace redoubt::inline legacy
