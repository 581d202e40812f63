#pragma once

#include <functional>

#include "sim/replay/playthrough.hpp"
#include "sim/tools/audit/audit.hpp"
#include "sim/tools/diff/other_build.hpp"

namespace redoubt {

/// What the ordinary play of an audit was given, and how it went.
struct AuditBaseline {
    RunSpec spec{};  ///< With its bot's commands as fixed input.
    TickHashes hashes{};
    std::int64_t most_entities = 0;

    /// How many ticks lie between two uses of something, if the whole play can afford `uses` of them.
    Tick period_for(std::int64_t uses) const;
};

/// What the worker of a check sends back.
struct CheckReport {
    AuditCheck check{};
    std::optional<GameState> state{};  ///< At its desync, if it found one.

    static void fields(auto& self, auto&& field) {
        field("check", self.check);
        field("state", self.state);
    }
};

/// Holds one way of playing to the baseline. Only its first failure counts.
class Auditor {
public:
    Auditor(const AuditBaseline& held_to, const AuditOptions& given, const Ruleset& played)
        : baseline(held_to), options(given), rules(played), tick_(held_to.hashes.start) {}

    /// Plays a spec's commands, and compares every tick. Before that `look` sees the play, with its
    /// events kept, and afterwards `tamper` may do anything to it that must not show.
    void follow(RunSpec spec, const std::function<void(Playthrough&)>& tamper = {},
                const std::function<void(const Playthrough&)>& look = {});

    const Tick& tick() const { return tick_; }

    /// Fails unless it has the baseline's hash of that tick, and caches that agree with its state.
    void compare(const Simulation& simulation);

    void fail(Status status, std::string message, std::optional<GameState> state = std::nullopt);
    void skip(std::string reason) { report.check = {.detail = std::move(reason), .status = Status::skipped}; }
    bool is_over() const { return report.check.status != Status::passed; }

    /// Says what the check does.
    void describe(std::string detail) { report.check.detail = std::move(detail); }

    const AuditBaseline& baseline;
    const AuditOptions& options;
    const Ruleset& rules;
    CheckReport report;

private:
    Tick tick_;
};

/// Reads a replay or a saved game that a check has just written.
Result<Replay> parse_replay_text(std::string text, const Ruleset& rules);

/// "every tick" or "every 5 ticks".
std::string describe_period(Tick period);

// Each check runs in a worker, and leaves the process as it found it. These work on the simulation itself.
void check_twice(Auditor& auditor);
void check_saving(Auditor& auditor);
void check_rollback(Auditor& auditor);
void check_reference_model(Auditor& auditor);

// These change the process around the play.
void check_fresh_process(Auditor& auditor);
void check_dirty_memory(Auditor& auditor);
void check_other_locale(Auditor& auditor);

// These watch it.
void check_profiling(Auditor& auditor);
void check_drawing(Auditor& auditor);
void check_vector_targets(Auditor& auditor);

}  // namespace redoubt
