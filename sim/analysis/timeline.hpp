#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/analysis/keyframes.hpp"
#include "sim/analysis/repro.hpp"
#include "sim/legacy/playback.hpp"

namespace redoubt {

/// What becomes of the input that was still to come when a play branches.
enum class Future : std::uint8_t { keep, drop };

/// A play that can go to any tick, and branch there. It is always at a tick that has had its commands: the
/// spec's, then the bot's, then those that were given to it.
class Timeline {
public:
    /// A command that the play has had.
    struct Entry {
        Tick tick;
        Command command;
        Refusal refusal;
    };

    /// It plays nothing until `restart`, so that a crash handler can be told of its journal first.
    explicit Timeline(RunSpec spec, std::size_t budget_bytes = Keyframes::kUsualBudget);
    Timeline(const Timeline&) = delete;
    Timeline& operator=(const Timeline&) = delete;
    ~Timeline() = default;

    /// Goes to the first tick.
    void restart();

    /// Goes one tick on. It must not be at the end.
    void step();

    /// Goes to that tick, or to the start or the end if it is beyond them.
    void go_to(Tick target);

    /// The instant part of `go_to`, which leaves only steps to take.
    void jump_towards(Tick target);

    /// Whether the game is over, or its recording or spec stops here.
    bool is_at_end() const { return tick() >= stop_ || !world().can_step(); }

    /// Lets it go on until the game is over, wherever its recording or spec stops.
    void lift_end();

    /// Applies a command now, which branches the play. One that is refused is recorded, and keeps the future.
    Refusal give(const Command& command, Future future);

    /// Adds an expectation, which is also judged on the past.
    void expect(Expectation expectation);

    const Header& header() const { return spec_.header; }
    const World& world() const { return now_.world; }
    Tick tick() const { return world().tick(); }
    std::int64_t refused() const { return now_.refused; }

    /// How many cheats it has had so far that were not refused.
    std::int64_t cheats() const { return now_.cheats; }

    /// The commands so far, oldest first.
    std::span<const Entry> commands() const { return std::span(log_).first(now_.given); }

    /// Whether a bot or any command is still to come.
    bool has_input_to_come() const;

    /// The first tick at which it was given a command, if it was.
    std::optional<Tick> branched_at() const;

    /// The failure that counts among those up to now.
    std::optional<Failure> failure() const;

    /// The same among those at this very tick.
    std::optional<Failure> failure_here() const;

    /// For each expectation, its failure at any tick that this branch has been to.
    std::span<const std::optional<Failure>> verdicts() const { return broken_; }

    /// Whether this is the last whole tick of a recording that a crash cut short.
    bool is_before_crash() const;

    /// Where its recording breaks off, if that has no end line.
    std::optional<Tick> cut_short_at() const;

    /// The header and the commands so far, as the lines of a replay. It is always ready for a crash to save.
    const std::string& journal() const { return journal_; }

    /// The play up to now, with the expectations that have come due.
    Repro so_far() const;

    /// The header of a saved game of this moment.
    Header saved_game() const;

private:
    void restore(const Frame& frame);
    void enter_tick();
    void ask_bot();
    Refusal apply_now(const Command& command);
    void settle(Future future);
    void forget_from(Tick first);
    void judge_tick();
    std::optional<std::string> fault_of(const Expectation& expectation) const;
    bool is_judging_end() const;
    std::optional<Failure> first_failure(Tick from) const;

    RunSpec spec_;
    std::vector<TimedCommand> typed_;  ///< By tick.
    Tick bot_until_ = kMaxTick;
    Tick stop_;

    Frame first_;  ///< Before any command.
    Frame now_;
    Keyframes keyframes_;
    std::vector<Entry> log_;  ///< Up to the furthest tick that this branch has been to.
    std::string header_line_;
    std::string journal_;

    Tick unjudged_;                               ///< The first tick that this branch has not been to.
    std::vector<std::optional<Failure>> broken_;  ///< For each expectation.
    RunSpec recorded_;                            ///< Only to compare hashes, up to the branch.
    std::optional<Playback> verification_;
};

}  // namespace redoubt
