#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/interface/failure.hpp"
#include "sim/replay/format/replay.hpp"

namespace redoubt {

class Playthrough;

/// Compares a play with its recording, if its spec asks for that. Every checkpoint that is due must be there
/// and match, no other may be, and the end line must agree, so it cannot pass by accident.
class ReplayVerifier {
public:
    /// Checks the play's tick. Returns the next tick that it must see.
    Tick check(const Playthrough& play);

    /// How many checkpoints it has compared.
    std::int64_t checked() const { return checked_; }

    /// The first one, and any that came after a checkpoint matched again.
    std::span<const Failure> desyncs() const { return desyncs_; }

private:
    void check_length(const Playthrough& play, const Replay& recording);
    void compare(const Playthrough& play, const Checkpoint& recorded);
    void compare(const Playthrough& play, const Ending& recorded);
    void report_extra_checkpoints(const Replay& recording, Tick before);
    void desync(Tick tick, std::string message, std::vector<std::string> sections = {});

    /// Lists the fields of a desync if a snapshot is due. Returns the tick of the one that it waits for.
    Tick explain(const Playthrough& play, const Replay& recording);

    std::size_t next_ = 0;  ///< Among the checkpoints.
    std::int64_t checked_ = 0;
    std::optional<Tick> last_good_;
    std::vector<Failure> desyncs_;
};

/// What is wrong with how a play's recording ends, by the spec's `truncation` and `requires_outcome`.
std::optional<Failure> check_ending(const Playthrough& play);

}  // namespace redoubt
