#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/replay/format/replay.hpp"
#include "sim/tools/verdict.hpp"

namespace redoubt {

/// How a play under a changed game departs from its recording.
struct PlayChanges {
    Ending previous;
    std::int64_t newly_refused = 0;
    std::vector<GivenCommand> newly_refused_commands{};  ///< The first few.

    static void fields(auto& self, auto&& field) {
        field("previous", self.previous);
        field("newly_refused", self.newly_refused);
        field("newly_refused_commands", self.newly_refused_commands);
    }
};

/// What was done to verify a recording that could be played.
struct Verification {
    Tick start_tick{};
    std::int64_t checked = 0;  ///< The checkpoints that were compared.
    bool updated = false;
    std::optional<std::vector<std::string>> changed{};  ///< The parts of the game, if any may have changed.
    std::optional<PlayChanges> changes{};

    static void fields(auto& self, auto&& field) {
        field("start_tick", self.start_tick);
        field("checked", self.checked);
        field("updated", self.updated);
        field("changed", self.changed, json::kIfAny);
        field(json::kInline, self.changes);
    }
};

/// The result of verifying one recording. One that cannot be read, or ends its process, has only a verdict.
struct ReplayResult {
    std::string file;
    std::optional<PlaySummary> summary{};
    Verdict verdict{};
    std::optional<std::vector<Verdict>> other_failures{};  ///< By tick.
    std::set<std::string> ignored_keys{};
    std::optional<Verification> verification{};

    static void fields(auto& self, auto&& field) {
        field("file", self.file);
        field(json::kInline, self.summary);
        field(json::kInline, self.verdict);
        field("other_failures", self.other_failures, json::kIfAny);
        field("ignored_keys", self.ignored_keys, json::kIfAny);
        field(json::kInline, self.verification);
    }
};

}  // namespace redoubt
