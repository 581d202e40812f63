#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/process/pool.hpp"
#include "sim/tools/context.hpp"
#include "sim/tools/play/options.hpp"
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

/// A small failing play, saved as a replay. `fields` has only the failure; the owner writes the rest.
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

struct ShrinkOptions {
    std::string file{};
    std::vector<std::string> outputs{};  ///< At least one. Each gets the shrunk replay.
    GameOptions game{};
    std::vector<std::string> expectations{};
    bool invariants_first = false;           ///< Whether a broken invariant counts before a later failure.
    std::optional<std::string> against{};    ///< Another build. The failure is then a difference from it.
    const Ruleset* against_rules = nullptr;  ///< The same for another build of an attached game.
    std::vector<std::string> sim_words{};    ///< The flags that name both builds of that.
    std::optional<std::string> test{};       ///< A shell command. The failure is then its exit code.
    PoolLimits limits{};
    std::vector<std::string> limit_words{};  ///< The flags that give those limits again.
};

/// The code of the error for an interrupt that comes before there is anything to save.
inline constexpr const char* kShrinkInterrupted = "interrupted";

/// Cuts a failing replay down to the least input that fails in the same way, and saves that.
Result<ShrinkResult> shrink_replay(const ShrinkOptions& options, ToolContext& context);

}  // namespace redoubt
