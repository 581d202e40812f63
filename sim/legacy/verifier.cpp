#include "sim/legacy/verifier.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/legacy/play.hpp"

namespace redoubt::inline legacy {
namespace {

constexpr std::size_t kMaxFields = 100;
constexpr std::size_t kMaxLaterDesyncs = 100;

}  // namespace

Tick Verifier::on_tick(const Play& play) {
    const Header& header = recording_.header;
    const Tick tick = play.tick();
    refuse_strays(tick);
    if (play.is_finished()) check_length(play);
    if (play.is_finished() || (tick > header.start_tick() && tick % header.checkpoint_every == Tick{}))
        check_checkpoint(play);
    if (play.is_finished()) {
        refuse_strays(kNever);
        if (recording_.ending) check_ending(play, *recording_.ending);
    }
    return std::min(next_multiple(tick, header.checkpoint_every), explain(play));
}

void Verifier::check_length(const Play& play) {
    const std::string_view outcome = to_string(play.world().globals.outcome);
    if (play.tick() < recording_.last_tick)
        desync(play.tick(),
               fmt::format("the game is {} here, but the recording goes on to tick {}", outcome,
                           recording_.last_tick.raw),
               {"game"});
    else if (play.commands_given() < recording_.commands.size())
        desync(play.tick(), fmt::format("the game is {} here, but the recording has more commands", outcome),
               {"input"});
}

void Verifier::check_checkpoint(const Play& play) {
    if (next_ < recording_.checkpoints.size() && recording_.checkpoints[next_].tick == play.tick())
        compare(play, recording_.checkpoints[next_++]);
    else if (play.tick() <= recording_.complete_through() && !recording_.is_crash_repro())
        desync(play.tick(), "a checkpoint is due here, and the recording has none");
}

void Verifier::compare(const Play& play, const Checkpoint& recorded) {
    ++checked_;
    const StateHash hash = hash_of(play.world());
    const bool is_edited = recorded.input != play.ledger().input;
    std::vector<std::string_view> sections;
    if (is_edited) sections.emplace_back("input");
    for (std::size_t i = 0; i < hash.sections.size(); ++i) {
        if (recorded.sections[i] != hash.sections[i]) sections.push_back(StateHash::kSections[i]);
    }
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

void Verifier::check_ending(const Play& play, const Ending& ending) {
    const Globals& globals = play.world().globals;
    const auto compare_key = [&](std::string_view key, const auto& recorded, const auto& played) {
        if (recorded != played)
            desync(play.tick(),
                   fmt::format("the end line has {} {}, but the play has {}", key,
                               quote(fmt::format("{}", recorded)), quote(fmt::format("{}", played))));
    };
    compare_key("outcome", ending.outcome, to_string(globals.outcome));
    compare_key("home_hp", ending.home_hp, to_number(globals.home_hp.raw, kScale<Hp>));
    compare_key("hash", ending.hash, to_hex(hash_of(play.world()).whole()));
    compare_key("checkpoints", ending.checkpoints, checked_);
}

void Verifier::refuse_strays(Tick before) {
    const std::vector<Checkpoint>& checkpoints = recording_.checkpoints;
    for (; next_ < checkpoints.size() && checkpoints[next_].tick < before; ++next_) {
        // The checkpoint that comes just before a lost end line is off the grid by right.
        const bool was_the_end = !recording_.ending && checkpoints[next_].tick == recording_.last_tick;
        if (!was_the_end)
            desync(checkpoints[next_].tick, "the recording has a checkpoint here that is not due");
    }
}

void Verifier::desync(Tick tick, std::string message, std::vector<std::string_view> sections) {
    Failure found{Status::desync, tick, std::move(message), last_good_, std::move(sections)};
    // The checkpoints after a desync mostly differ too. It is another desync only if one matched in between.
    if (!failure_ || last_good_ == failure_->last_good_tick)
        keep_first(failure_, std::move(found));
    else if (later_failures_.empty() || (last_good_ != later_failures_.back().last_good_tick &&
                                         later_failures_.size() < kMaxLaterDesyncs))
        later_failures_.push_back(std::move(found));
}

Tick Verifier::explain(const Play& play) {
    if (!failure_ || !failure_->fields.empty()) return kNever;
    const std::vector<SnapshotLine>& snapshots = recording_.snapshots;
    auto snapshot = std::ranges::lower_bound(snapshots, play.tick(), {}, &SnapshotLine::tick);
    for (; snapshot != snapshots.end() && snapshot->tick == play.tick(); ++snapshot) {
        const std::optional<State> recorded = recording_.read(*snapshot);
        if (!recorded) continue;
        failure_->fields = differences(*recorded, state_of(play.world()), kMaxFields);
        // A difference can be gone by the next snapshot, with the enemy that had it, and show again later.
        if (!failure_->fields_tick || !failure_->fields.empty()) failure_->fields_tick = play.tick();
        if (!failure_->fields.empty()) return kNever;
    }
    return snapshot == snapshots.end() ? kNever : snapshot->tick;
}

}  // namespace redoubt::inline legacy
