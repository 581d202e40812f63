#pragma once

#include "sim/tools/console/keyframes.hpp"

namespace redoubt::console {

/// What becomes of the input that was still to come when a play branches.
enum class LaterInput : std::uint8_t { keep, drop };

/// A command that a play has had.
struct LoggedCommand {
    Tick tick;
    GameCommand command;
    std::optional<std::string> refusal;

    static void fields(auto& self, auto&& field) {
        field("tick", self.tick);
        field("do", self.command.text);
        field("reason", self.refusal);
    }
};

/// A play that can go to any tick, and branch there. It is always at a tick that has had its commands: the
/// spec's, then the bot's, then those that were given to it. While it lives, a crash saves its branch.
class Timeline final : private PlayObserver {
public:
    explicit Timeline(RunSpec spec, std::size_t budget_bytes = Keyframes::kUsualBudget);

    /// Goes one tick on. It must not be at the end.
    void step();

    /// Goes to that tick, or to the start or the end if it is beyond them.
    void go_to(Tick target);

    /// The instant part of `go_to`, which leaves only steps to take.
    void jump_towards(Tick target);

    /// Whether the game is over, or its recording or spec stops here.
    bool is_at_end() const { return tick() >= stop_ || !simulation().can_step(); }

    /// Lets it go on from its end until the game is over.
    void lift_end();

    /// Applies a command now, which branches the play. One that is refused is recorded, and keeps the future.
    std::optional<CommandRefusal> give(const GameCommand& command, LaterInput future);

    /// Adds an expectation, which is also judged on the past.
    void expect(Expectation expectation);

    const Playthrough& play() const { return play_; }
    const Simulation& simulation() const { return play_.simulation(); }
    const ReplayHeader& header() const { return spec_.header; }
    Tick tick() const { return play_.tick(); }

    /// The commands so far, oldest first.
    std::span<const LoggedCommand> commands() const { return std::span(log_).first(play_.commands_given()); }

    /// How many of those were cheats that took effect.
    std::int64_t cheats() const;

    /// Whether a bot or any command is still to come.
    bool has_input_to_come() const;

    /// The first tick at which it was given a command, if it was.
    std::optional<Tick> branched_at() const;

    /// The failure that counts among those from that tick up to now.
    std::optional<Failure> failure(Tick from = {}) const;

    /// Whether this is the last whole tick of a recording that a crash cut short.
    bool is_before_crash() const;

    /// Where its recording breaks off, if that has no end line.
    std::optional<Tick> cut_short_at() const;

    /// The play up to now, with the expectations that have come due.
    RunSpec so_far() const;

private:
    /// A CrashScope cannot be moved, so this makes one in place.
    struct HeldCrashScope {
        explicit HeldCrashScope(const Playthrough& play) : scope(play.crash_scope()) {}
        std::optional<CrashScope> scope;
    };

    void after_command(const Playthrough& play, const GameCommand& command,
                       const std::optional<CommandRefusal>& refusal) override;
    RunSpec branch_spec() const;
    void update_spec();
    void restore(const Playthrough& earlier);
    void enter_tick();
    void check_tick();
    void branch(LaterInput future);
    bool is_judging_end() const;

    RunSpec spec_;
    std::vector<ScheduledCommand> typed_;  ///< By tick.
    Tick bot_until_ = kMaxTick;
    Tick stop_;

    Playthrough first_;  ///< Before any command.
    Playthrough play_;
    std::optional<HeldCrashScope> crash_scope_;
    Keyframes keyframes_;
    std::size_t most_bytes_ = 0;      ///< A simulation keeps the room that it once needed.
    std::vector<LoggedCommand> log_;  ///< Up to the furthest tick that this branch has been to.

    /// Compares the recording's hashes, up to the branch. It only goes forward, so rewinding takes no hashes.
    std::optional<Playthrough> verification_;
};

}  // namespace redoubt::console
