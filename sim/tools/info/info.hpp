#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/math/tick.hpp"
#include "sim/interface/game.hpp"
#include "sim/tools/context.hpp"

namespace redoubt {

/// What a replay or a saved game says of itself.
struct ReplayDescription {
    bool saved_game = false;
    std::string rules{};
    std::string build{};
    std::string game{};
    GameFacts facts{};
    std::set<std::string> ignored_keys{};
    std::string seed{};
    std::optional<std::string> bot{};
    std::optional<Tick> tick_rate{};  ///< If it is not that of the result.
    Tick start_tick{};
    Tick tick{};
    bool truncated = false;
    std::optional<std::string> outcome{};  ///< These three are from its end line.
    std::optional<double> home_hp{};
    std::optional<std::string> hash{};
    std::int64_t commands = 0;
    std::int64_t checkpoints = 0;
    std::int64_t snapshots = 0;
    std::optional<std::int64_t> state_lines{};
    std::vector<std::string> expectations{};
    std::map<std::string, std::string> meta{};

    static void fields(auto& self, auto&& field) {
        field("saved_game", self.saved_game);
        field("rules", self.rules);
        field("build", self.build);
        field("game", self.game);
        field(json::kInline, self.facts);
        field("ignored_keys", self.ignored_keys, json::kIfAny);
        field("seed", self.seed);
        field("bot", self.bot);
        field("tick_rate", self.tick_rate, json::kIfAny);
        field("start_tick", self.start_tick);
        field("tick", self.tick);
        field("truncated", self.truncated);
        field("outcome", self.outcome, json::kIfAny);
        field("home_hp", self.home_hp, json::kIfAny);
        field("hash", self.hash, json::kIfAny);
        field("commands", self.commands);
        field("checkpoints", self.checkpoints);
        field("snapshots", self.snapshots);
        field("state_lines", self.state_lines, json::kIfAny);
        field("expect", self.expectations);
        field("meta", self.meta);
    }
};

/// It has either a description or an error.
struct FileInfo {
    std::string file;
    std::optional<ReplayDescription> description{};
    std::optional<Diagnostic> error{};

    static void fields(auto& self, auto&& field) {
        field("file", self.file);
        field(json::kInline, self.description);
        field("error", self.error, json::kIfAny);
    }
};

struct InfoResult {
    std::optional<Diagnostic> error{};  ///< The first among the files.
    std::vector<FileInfo> files{};
    std::vector<std::string> extracted{};

    static void fields(auto& self, auto&& field) {
        field("error", self.error, json::kIfAny);
        field("files", self.files);
        field("extracted", self.extracted, json::kIfAny);
    }
};

struct InfoOptions {
    std::vector<std::string> files{};
    std::optional<std::string> extract{};  ///< The folder to write the one file's game and script into.

    /// Makes rules of that name which can read, but not play, the recordings of an attached game.
    std::function<std::unique_ptr<Ruleset>(std::string name)> absent_rules{};
};

/// Describes recordings without playing them. One that cannot be read does not stop the others.
Result<InfoResult> describe_files(const InfoOptions& options, ToolContext& context);

}  // namespace redoubt
