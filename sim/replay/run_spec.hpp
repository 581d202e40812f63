#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "sim/interface/bot.hpp"
#include "sim/replay/format/replay.hpp"

namespace redoubt {

/// What it means for a play that its recording has no end line.
enum class Truncation : std::uint8_t {
    fails,
    is_the_end,  ///< Where it stops is its end, for expectations too.
    is_ignored,  ///< It is only looked at, and nothing past the cut is judged.
};

/// A play from start to end, ready to be played any number of times.
struct RunSpec {
    ReplayHeader header{};
    std::vector<ScheduledCommand> commands{};  ///< By tick, and none before the start.
    BotPlayer bot{};                           ///< Within a tick it acts after the commands.
    Tick stop = kMaxTick;                      ///< Where it ends if the game has not.

    std::shared_ptr<const Replay> recording{};  ///< What it was read from, if anything.
    bool compares_hashes = false;               ///< With that recording. Its state lines go with them.
    bool keeps_state_lines = false;             ///< Whether they are compared even if its hashes are not.
    bool requires_outcome = false;              ///< Whether it fails unless it ends as that recording did.
    Truncation truncation = Truncation::fails;
    bool checks_invariants = false;
    const ReferenceModel* model = nullptr;  ///< If set, it plays in place of the game's own simulation.
    bool rebuilds_start = false;            ///< The game adopts the saved state, which is otherwise cloned.

    /// A saved game that was given nothing to play. Tools show it where it stands, not at its end.
    bool is_paused = false;

    bool is_truncated() const { return recording && !recording->ending; }
    bool is_crash_repro() const { return recording && recording->is_crash_repro(); }

    /// The stop, or the last whole tick before a recorded crash, which playing on would only repeat.
    Tick last_safe_tick() const {
        return is_crash_repro() ? std::max(header.start_tick(), *crash_tick() - kOneTick) : stop;
    }

    /// The tick in which its recording crashed, if it did.
    std::optional<Tick> crash_tick() const { return recording ? recording->crash_tick : std::nullopt; }
};

/// The spec that verifies a recording. A truncated one plays on for one more checkpoint interval, to reach a
/// crash that cut it short.
RunSpec spec_to_verify(Replay recording);

/// Frees a recording's spec from its hashes, for a game or rules that have changed. A recording that reached
/// the game's end may now take longer to, and plays on until it does.
void forget_hashes(RunSpec& spec);

/// Moves a spec's commands, expectations and start over to another game. The spec keeps its hashes unless a
/// part that play depends on has changed.
Result<> change_game(RunSpec& spec, SharedDefinition game);

}  // namespace redoubt
