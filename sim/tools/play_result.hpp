#pragma once

#include <optional>
#include <string>

#include "sim/interface/command.hpp"
#include "sim/interface/outcome.hpp"
#include "sim/tools/verdict.hpp"

namespace redoubt {

/// Where a play stands.
struct PlaySummary {
    std::string game;
    std::string seed;  ///< In decimal, since not every reader of JSON keeps 64 bits.
    Outcome outcome = Outcome::running;
    Tick tick{};
    std::optional<Score> score{};
    std::int64_t refused = 0;   ///< Commands that the rules refused.
    std::int64_t unplayed = 0;  ///< Commands that the play did not reach.
    std::string hash{};
    std::int64_t expectations = 0;

    static void fields(auto& self, auto&& field) {
        field("game", self.game);
        field("seed", self.seed);
        field("outcome", self.outcome);
        field("tick", self.tick);
        field(json::kInline, self.score);
        field("refused", self.refused);
        field("unplayed", self.unplayed);
        field("hash", self.hash);
        field("expectations", self.expectations);
    }
};

/// What the result of every play has.
struct PlayResult {
    PlaySummary summary;
    Verdict verdict;

    static void fields(auto& self, auto&& field) {
        field(json::kInline, self.summary);
        field(json::kInline, self.verdict);
    }
};

}  // namespace redoubt
