#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/tools/verdict.hpp"

namespace redoubt {

/// How much there is to a play.
struct PlaySize {
    std::int64_t commands = 0;
    Tick ticks{};
    std::optional<std::int64_t> waves{};  ///< If its game has such things.
    std::optional<std::int64_t> spawn_entries{};

    static void fields(auto& self, auto&& field) {
        field("commands", self.commands);
        field("ticks", self.ticks);
        field("waves", self.waves, json::kIfAny);
        field("spawn_entries", self.spawn_entries, json::kIfAny);
    }
};

/// A small play that fails, and is saved as a replay. A result has the failure first, and lists the rest
/// itself.
struct ShrunkPlay {
    Verdict verdict{};
    std::string cause{};
    PlaySize size{};
    std::vector<std::string> script{};  ///< Its commands, as lines.
    std::string rerun{};                ///< The shell command that shows the failure again.

    static void fields(auto& self, auto&& field) {
        field("status", self.verdict.status);
        field("cause", self.cause);
        field("failure", self.verdict.failure, json::kOneLine);
    }
};

struct ShrinkResult {
    std::string file{};
    std::string output{};
    ShrunkPlay shrunk{};
    PlaySize before{};
    std::int64_t trials = 0;
    bool interrupted = false;

    static void fields(auto& self, auto&& field) {
        field("file", self.file);
        field("output", self.output);
        field(json::kInline, self.shrunk);
        field("before", self.before);
        field("after", self.shrunk.size);
        field("script", self.shrunk.script);
        field("trials", self.trials);
        field("interrupted", self.interrupted);
        field("rerun", self.shrunk.rerun);
    }
};

}  // namespace redoubt
