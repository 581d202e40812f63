#pragma once

#include <map>
#include <optional>
#include <string>

#include "sim/tools/context.hpp"
#include "sim/tools/play/options.hpp"
#include "sim/tools/verdict.hpp"

namespace redoubt {

struct RunResult {
    PlayResult play;
    std::optional<std::string> recorded{};  ///< The path of its replay.
    std::optional<double> sim_seconds{};    ///< The time of the stepping loop.

    static void fields(auto& self, auto&& field) {
        field(json::kInline, self.play);
        field("recorded", self.recorded, json::kIfAny);
        field("sim_seconds", self.sim_seconds, json::kIfAny);
    }
};

struct RunOptions {
    PlayOptions play{};
    bool timing = false;

    std::optional<std::string> record{};  ///< The replay to write as the game is played.
    std::map<std::string, std::string> meta{};
    std::optional<Tick> checkpoint_every{};
    std::optional<Tick> snapshot_every{};  ///< If it is given, even a large state gets every snapshot.
};

/// Plays a new or a saved game to its end.
Result<RunResult> run_game(const RunOptions& options, ToolContext& context);

}  // namespace redoubt
