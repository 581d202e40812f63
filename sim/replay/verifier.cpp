#include "sim/replay/verifier.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/replay/playthrough.hpp"
#include "sim/replay/state_comparison.hpp"

namespace redoubt {
namespace {

constexpr std::size_t kMaxFields = 100;
constexpr std::size_t kMaxLaterDesyncs = 100;

Failure truncation_of(const Replay& recording) {
    const char* cause = "it was cut short";
    if (!recording.has_checkpoints()) cause = "it was cut short before its first checkpoint";
    if (recording.is_only_a_header()) cause = "it has only a header";
    if (recording.crash_tick) cause = "a crash cut it short, which did not happen again";
    if (recording.header.is_saved_game) cause = "it is a saved game, which run --load continues";
    return {Status::truncated, recording.last_tick, fmt::format("the recording has no end line: {}", cause)};
}

}  // namespace

Tick ReplayVerifier::check(const Playthrough& play) {
    const RunSpec& spec = play.spec();
    compare_states(play, SIZE_MAX);
    if (spec.compares_hashes) return std::min(check_hashes(play, *spec.recording), next_state_tick(play));
    if (play.is_finished() && next_state_tick(play) != kNever) check_length(play, *spec.recording);
    return next_state_tick(play);
}

void ReplayVerifier::before_command(const Playthrough& play) { compare_states(play, play.commands_given()); }

Tick ReplayVerifier::next_state_tick(const Playthrough& play) const {
    const RunSpec& spec = play.spec();
    if (!spec.compares_hashes && !spec.keeps_state_lines) return kNever;
    return spec.recording->states[next_state_].tick;
}

void ReplayVerifier::compare_states(const Playthrough& play, std::size_t commands_given) {
    for (; next_state_tick(play) <= play.tick(); ++next_state_) {
        const Replay& recording = *play.spec().recording;
        const StateLine& line = recording.states[next_state_];
        if (line.commands_before > commands_given) return;
        if (std::optional<Failure> found = compare_state(play, line))
            add(*std::move(found));
        else if (recording.checkpoints.empty())  // A few keys may well match while the hashes do not.
            last_good_ = play.tick();
    }
}

Tick ReplayVerifier::check_hashes(const Playthrough& play, const Replay& recording) {
    const Tick tick = play.tick();
    const Tick period = recording.hash_period();
    const auto next_recorded = [&] { return recording.checkpoints[next_].tick; };

    report_extra_checkpoints(recording, tick);
    if (recording.chunks->error) return kNever;
    if (play.is_finished()) check_length(play, recording);
    if (period == Tick{}) {
        while (next_recorded() == tick) compare(play, recording.checkpoints[next_++]);
    } else if (play.is_finished() || (tick > recording.header.start_tick() && tick % period == Tick{})) {
        if (next_recorded() == tick)
            compare(play, recording.checkpoints[next_++]);
        else if (tick <= recording.complete_through() && !recording.is_crash_repro())
            desync(tick, "a checkpoint is due here, and the recording has none");
    }
    if (play.is_finished()) {
        report_extra_checkpoints(recording, kNever);
        if (recording.ending) compare(play, *recording.ending);
    }
    return std::min(period == Tick{} ? next_recorded() : next_multiple(tick, period),
                    explain(play, recording));
}

void ReplayVerifier::check_length(const Playthrough& play, const Replay& recording) {
    const std::string_view outcome = to_string(play.outcome());
    if (play.tick() < recording.last_tick)
        desync(play.tick(),
               fmt::format("the game is {} here, but the recording goes on to tick {}", outcome,
                           recording.last_tick.raw),
               {"game"});
    else if (play.commands_given() < recording.commands.size())
        desync(play.tick(), fmt::format("the game is {} here, but the recording has more commands", outcome),
               {"input"});
}

void ReplayVerifier::compare(const Playthrough& play, const Checkpoint& recorded) {
    ++checked_;
    std::vector<std::string> sections = recorded.mismatches(play.simulation().hash());
    const bool is_edited = recorded.input != play.input_hash();
    if (is_edited) sections.insert(sections.begin(), "input");
    if (sections.empty()) {
        last_good_ = play.tick();
        return;
    }
    desync(play.tick(),
           is_edited ? "the commands are not those that were recorded; if the file was edited on purpose, "
                       "--update gives it fresh hashes"
                     : "the same commands led to another state than was recorded",
           std::move(sections));
}

void ReplayVerifier::compare(const Playthrough& play, const Ending& recorded) {
    const auto compare_key = [&](std::string_view key, const auto& in_file, const auto& played) {
        if (in_file != played)
            desync(play.tick(),
                   fmt::format("the end line has {} {}, but the play has {}", key,
                               quote(fmt::format("{}", in_file)), quote(fmt::format("{}", played))));
    };
    const Replay& recording = *play.spec().recording;
    if (recording.has_outcome()) compare_key("outcome", recorded.outcome, to_string(play.outcome()));
    if (const std::optional<Score> score = play.simulation().score(); score && recorded.home_hp)
        compare_key("home_hp", *recorded.home_hp, score->home_hp);
    if (recording.needs_whole_ending() || !recorded.hash.empty())
        compare_key("hash", recorded.hash, to_hex(play.hash()));
    if (recorded.checkpoints) compare_key("checkpoints", *recorded.checkpoints, checked_);
}

void ReplayVerifier::report_extra_checkpoints(const Replay& recording, Tick before) {
    const RecordedLines<Checkpoint>& checkpoints = recording.checkpoints;
    for (; checkpoints[next_].tick < before; ++next_) {
        // The checkpoint that comes just before a lost end line is off the grid by right.
        const bool was_the_end = !recording.ending && checkpoints[next_].tick == recording.last_tick;
        if (!was_the_end)
            desync(checkpoints[next_].tick, "the recording has a checkpoint here that is not due");
    }
}

void ReplayVerifier::desync(Tick tick, std::string message, std::vector<std::string> sections) {
    add({Status::desync, tick, std::move(message), {}, Desync{.sections = std::move(sections)}});
}

void ReplayVerifier::add(Failure found) {
    found.desync->last_good_tick = last_good_;
    // The checkpoints after a desync mostly differ too. It is another desync only if one matched in between.
    if (desyncs_.empty() || last_good_ != desyncs_.back().desync->last_good_tick) {
        if (desyncs_.size() <= kMaxLaterDesyncs) desyncs_.push_back(std::move(found));
    } else if (desyncs_.size() == 1 && found.tick < desyncs_.front().tick) {
        desyncs_.front() = std::move(found);
    }
}

Tick ReplayVerifier::explain(const Playthrough& play, const Replay& recording) {
    if (desyncs_.empty()) return kNever;
    Desync& first = *desyncs_.front().desync;
    if (!first.differences.empty()) return kNever;

    const RecordedLines<SnapshotLine>& snapshots = recording.snapshots;
    while (snapshots[next_snapshot_].tick < play.tick()) ++next_snapshot_;
    for (; snapshots[next_snapshot_].tick == play.tick(); ++next_snapshot_) {
        const std::optional<GameState> recorded = recording.read(snapshots[next_snapshot_]);
        if (!recorded) continue;
        first.differences = differences(*recorded, play.simulation().state(), kMaxFields);
        // A difference can be gone by the next snapshot, with the entity that had it, and show again later.
        if (!first.differences_tick || !first.differences.empty()) first.differences_tick = play.tick();
        if (!first.differences.empty()) return kNever;
    }
    return snapshots[next_snapshot_].tick;
}

std::optional<Failure> check_still_readable(const RunSpec& spec) {
    if (!spec.recording || !spec.recording->chunks->error) return std::nullopt;
    return Failure{Status::unreadable, spec.header.start_tick(), spec.recording->chunks->error->message};
}

std::optional<Failure> check_ending(const Playthrough& play) {
    const RunSpec& spec = play.spec();
    if (std::optional<Failure> lost = check_still_readable(spec)) return lost;
    if (spec.is_truncated() && spec.truncation == Truncation::fails) {
        // A changed game may end before the cut.
        const bool is_reached = play.tick() >= spec.recording->last_tick || play.is_finished();
        return is_reached ? std::optional(truncation_of(*spec.recording)) : std::nullopt;
    }
    if (!spec.requires_outcome || !play.is_finished()) return std::nullopt;
    if (spec.is_truncated())
        return Failure{Status::truncated, play.tick(),
                       "the recording has no end line, so no outcome to compare"};
    if (!spec.recording->has_outcome())
        return Failure{Status::truncated, play.tick(), "the recording's end line has no outcome to compare"};

    const std::string& recorded = spec.recording->ending->outcome;
    const std::string_view played = to_string(play.outcome());
    if (played == recorded) return std::nullopt;
    return Failure{Status::expectation, play.tick(),
                   fmt::format("the outcome was {} and is now {}", quote(recorded), quote(played))};
}

}  // namespace redoubt
