#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/process/pool.hpp"
#include "sim/tools/context.hpp"
#include "sim/tools/diff/result.hpp"
#include "sim/tools/play/options.hpp"
#include "sim/tools/verdict.hpp"

namespace redoubt {

struct AuditFailure {
    std::optional<Tick> tick{};
    std::string message{};
    /// With `a` from the ordinary play and `b` from the check. None if the check died.
    std::optional<StateDiff> state{};
    std::vector<StackCall> stack{};
    std::string output{};  ///< The last lines of an attached game that died.

    static void fields(auto& self, auto&& field) {
        field("tick", self.tick);
        field("message", self.message);
        field(json::kInline, self.state);
        field("stack", self.stack, json::kIfAny);
        field("output", self.output, json::kIfAny);
    }
};

/// How one way of playing came out.
struct AuditCheck {
    std::string name{};
    std::string detail{};  ///< What it did, or why it is skipped.
    Status status = Status::passed;
    std::optional<AuditFailure> failure{};

    static void fields(auto& self, auto&& field) {
        field("name", self.name);
        field("detail", self.detail);
        field("status", self.status);
        field("failure", self.failure);
    }
};

struct AuditResult {
    std::string game{};
    Tick from{};
    std::int64_t ticks = 0;
    std::int64_t commands = 0;
    std::vector<AuditCheck> checks{};  ///< The first is the ordinary play.
    bool is_interrupted = false;

    bool has_failed() const {
        return std::ranges::any_of(checks, [](const AuditCheck& check) { return check.failure.has_value(); });
    }

    static void fields(auto& self, auto&& field) {
        field("game", self.game);
        field("from", self.from);
        field("ticks", self.ticks);
        field("commands", self.commands);
        field("ways", self.checks);
    }
};

struct AuditOptions {
    PlayOptions play{};
    std::vector<std::string> play_words{};  ///< The same as a command line, for this program started anew.
    std::vector<std::string> checks{};      ///< The names of those to run. None means all.
    PoolLimits limits{};                    ///< Its timeout is for a lack of progress.
};

/// Plays once in the ordinary way, and then in others that must make no difference. It is an error if none of
/// those can be tried.
Result<AuditResult> audit(const AuditOptions& options, ToolContext& context);

}  // namespace redoubt
