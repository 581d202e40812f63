#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "sim/legacy/expectation_checker.hpp"
#include "sim/legacy/invariants.hpp"
#include "sim/legacy/play.hpp"
#include "sim/legacy/run_spec.hpp"
#include "sim/legacy/verifier.hpp"

namespace redoubt::inline legacy {

/// Carries out a spec: gives a play its commands and its bot's, and has it checked as the spec asks.
class Playback {
public:
    /// The spec must outlive it.
    explicit Playback(const RunSpec& spec);

    /// For adding watchers before the first move, and for looking.
    Play& play() { return play_; }
    const Play& play() const { return play_; }

    const RunSpec& spec() const { return spec_; }

    /// Gives the commands of the tick that the play is at, if that is not done yet.
    void give_commands();

    /// Plays until `target` has had its commands and checks, or to the end if that comes first.
    void advance_to(Tick target);
    void play_to_end() { advance_to(kMaxTick); }

    /// Like `advance_to`, and the world's history is whole when it gets there.
    void advance_to_see(Tick target);

    /// The failure that counts so far.
    std::optional<Failure> failure() const;
    Status status() const { return failure() ? failure()->status : Status::passed; }

    /// That one, and then all the others by tick.
    std::vector<Failure> failures() const;

    /// How many checkpoints were compared.
    std::int64_t checked() const { return verifier_ ? verifier_->checked() : 0; }

    /// How many of the spec's commands the play has not reached, or reached only after the game was over.
    std::size_t unplayed() const;

    /// Whether the recording needs fresh hashes to pass.
    bool is_stale() const { return !verifier_ || verifier_->failure() || spec_.is_truncated(); }

private:
    void ask_bot();
    Tick next_input() const;
    bool fails_by_truncation() const;

    const RunSpec& spec_;
    Play play_;
    ExpectationChecker expectations_;
    std::optional<Verifier> verifier_;
    InvariantChecker invariants_;
    std::size_t next_command_ = 0;
    std::size_t commands_played_ = 0;
    Tick bot_due_;
};

}  // namespace redoubt::inline legacy
