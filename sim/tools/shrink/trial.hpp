#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/process/pool.hpp"
#include "sim/replay/run_spec.hpp"
#include "sim/tools/verdict.hpp"

namespace redoubt {

/// Whether one play failed, and how.
struct TrialResult {
    Verdict verdict{};
    Tick tick{};                       ///< Of the failure, or else the play's last.
    std::optional<Outcome> outcome{};  ///< Of the game, if the failure may depend on how that ended.
    std::optional<int> exit_code{};    ///< Of a user's test.
    std::string test_error{};          ///< The first line of that test's standard error.
    std::int64_t commands = 0;
    std::int64_t refused = 0;

    /// What a worker sent, or how it died. `stop` stands in for a tick that is not known.
    static TrialResult of(const JobEnd& end, Tick stop);

    /// Whether the two show the same failure.
    bool is_like(const TrialResult& other) const;

    /// Whether the process does not survive it.
    bool is_fatal() const {
        return verdict.status == Status::crash || verdict.status == Status::timeout ||
               verdict.status == Status::out_of_memory;
    }

    static void fields(auto& self, auto&& field) {
        field(json::kInline, self.verdict);
        field("tick", self.tick);
        field("outcome", self.outcome);
        field("exit_code", self.exit_code);
        field("test_error", self.test_error);
        field("commands", self.commands);
        field("refused", self.refused);
    }
};

/// Finds out whether a play fails. It may crash or hang, so it is only called in a worker.
using Trial = std::function<TrialResult(RunSpec spec)>;

/// How far a trial in this build plays, unless the play ends first. Only the last checks the invariants.
enum class TrialLength : std::uint8_t { whole_play, to_first_failure, to_broken_invariant };

/// Plays in this build. The pool's timeout applies to each second of play, so only a hang is a timeout.
TrialResult play_here(TrialLength length, RunSpec spec);

/// The quickest trial in this build that shows this failure.
Trial own_trial_for(const TrialResult& failure);

/// Fails where another build's hashes differ from ours. Files go into `folder`.
TrialResult play_in_other_build(const std::string& program, const std::string& folder, RunSpec spec);

/// Fails where the hashes differ from those of the same play under another header, of an attached game.
/// It may miss a difference that lasts less than `period`.
TrialResult play_beside(const ReplayHeader& other, Tick period, RunSpec spec);

/// Runs a shell command on the play's file. Every exit code counts as a failure of its own.
TrialResult run_shell_test(const std::string& command, const std::string& folder, const RunSpec& spec);

/// Puts the file where the command has {}, or else at its end.
std::string command_on_file(const std::string& command, const std::string& path);

/// Runs one trial in a worker.
Result<TrialResult> run_trial(Pool& pool, const Trial& trial, const RunSpec& spec);

}  // namespace redoubt
