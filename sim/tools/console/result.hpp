#pragma once

#include "sim/tools/play_result.hpp"

namespace redoubt::console {

/// Where the console's play stands, after one line of input or at the end.
struct ConsoleResult {
    std::optional<Diagnostic> error;  ///< That of the line, or at the end the first of a pipe.
    std::string game;
    std::string seed;
    Outcome outcome;
    Tick tick;
    std::optional<Score> score;
    std::int64_t cheats;
    std::int64_t refused;
    std::string hash;
    std::optional<Tick> branched_at;
    Verdict verdict;

    static void fields(auto& self, auto&& field) {
        field("error", self.error, json::kIfAny);
        field("game", self.game);
        field("seed", self.seed);
        field("outcome", self.outcome);
        field("tick", self.tick);
        field(json::kInline, self.score);
        field("cheats", self.cheats);
        field("refused", self.refused);
        field("hash", self.hash);
        field("branched_at", self.branched_at);
        field(json::kInline, self.verdict);
    }
};

}  // namespace redoubt::console
