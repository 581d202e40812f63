#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/interface/failure.hpp"
#include "sim/replay/format/replay.hpp"

namespace redoubt {

class Playthrough;
struct RunSpec;

/// Compares a play with its recording, if its spec asks for that. Every checkpoint that is due must be there
/// and match, no other may be, and the end line must agree, so it cannot pass by accident.
class ReplayVerifier {
public:
    /// Checks the play's tick. Returns the next tick that it must see.
    Tick check(const Playthrough& play);

    /// Compares the state lines that the file has before the command that the play is about to give.
    void before_command(const Playthrough& play);

    /// The tick of the next state line to be compared, for which it will want the whole state, or kNever.
    Tick next_state_tick(const Playthrough& play) const;

    /// How many checkpoints it has compared, state lines included.
    std::int64_t checked() const { return checked_ + static_cast<std::int64_t>(next_state_); }

    /// How many of those were state lines.
    std::size_t checked_states() const { return next_state_; }

    /// The first one, and any that came after a checkpoint matched again.
    std::span<const Failure> desyncs() const { return desyncs_; }

private:
    void check_length(const Playthrough& play, const Replay& recording);
    void compare_states(const Playthrough& play, std::size_t commands_given);
    void compare(const Playthrough& play, const Checkpoint& recorded);
    void compare(const Playthrough& play, const Ending& recorded);
    void report_extra_checkpoints(const Replay& recording, Tick before);
    void desync(Tick tick, std::string message, std::vector<std::string> sections = {});
    void add(Failure found);

    /// Compares what Redoubt records: hashes and the end line. Returns the next tick that it must see.
    Tick check_hashes(const Playthrough& play, const Replay& recording);

    /// Lists the fields of a desync if a snapshot is due. Returns the tick of the one that it waits for.
    Tick explain(const Playthrough& play, const Replay& recording);

    std::size_t next_ = 0;  ///< Among the checkpoints.
    std::size_t next_state_ = 0;
    std::size_t next_snapshot_ = 0;
    std::int64_t checked_ = 0;  ///< Of those with hashes.
    std::optional<Tick> last_good_;
    std::vector<Failure> desyncs_;
};

/// The failure of a spec whose recording could not be read again where a play needed it.
std::optional<Failure> check_still_readable(const RunSpec& spec);

/// That, or what is wrong with how a play's recording ends, by the spec's `truncation` and
/// `requires_outcome`.
std::optional<Failure> check_ending(const Playthrough& play);

}  // namespace redoubt
