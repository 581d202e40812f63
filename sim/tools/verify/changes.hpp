#pragma once

#include <string>
#include <vector>

#include "sim/replay/playthrough.hpp"
#include "sim/tools/verify/result.hpp"

namespace redoubt {

/// Whether a play can be held to its recording's outcome, and to nothing else of it: its game has changed.
inline bool has_only_an_outcome(const RunSpec& spec) {
    return spec.recording && !spec.compares_hashes && !spec.is_truncated();
}

/// Notes how a play departs from its recording, if its game or its rules may have changed.
class ChangeTracker : public PlayObserver {
public:
    /// The play must not have begun.
    explicit ChangeTracker(Playthrough& play) { play.observe(*this); }

    void after_command(const Playthrough& play, const GameCommand& command,
                       const std::optional<CommandRefusal>& refusal) override;

    /// How the recording ended, and which of its commands are refused only now. Nothing if it has no end.
    std::optional<PlayChanges> changes(const RunSpec& spec) const;

private:
    struct Refused {
        std::size_t index;  ///< Among the spec's commands.
        GivenCommand command;
    };

    std::vector<Refused> newly_refused(const RunSpec& spec) const;

    std::vector<Refused> refused_;
};

/// The parts of a spec's game that differ from its recording's, and "rules" if those do.
std::vector<std::string> changed_since_recording(const RunSpec& spec);

}  // namespace redoubt
