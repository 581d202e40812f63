#pragma once

#include "sim/interface/time.hpp"
#include "sim/tools/context.hpp"
#include "sim/tools/play/options.hpp"
#include "sim/tools/stored_result.hpp"
#include "sim/tools/verdict.hpp"

namespace redoubt::console {

/// Where the console's play stands, after one line of input or at the end.
struct ConsoleResult {
    std::optional<Diagnostic> error{};  ///< That of the line, or at the end the first of a pipe.
    PlaySummary summary{};
    std::int64_t cheats = 0;
    std::optional<Tick> branched_at{};
    Verdict verdict{};

    static void fields(auto& self, auto&& field) {
        field("error", self.error, json::kIfAny);
        field("game", self.summary.game);
        field("seed", self.summary.seed);
        field("outcome", self.summary.outcome);
        field("tick", self.summary.tick);
        // The number of cheats stands within the score, beside "cheated".
        const auto with_cheats = [&](std::string_view name, auto& value, auto... options) {
            field(name, value, options...);
            if (name == "cheated") field("cheats", self.cheats);
        };
        self.summary.score ? Score::fields(*self.summary.score, with_cheats) : field("cheats", self.cheats);
        field("refused", self.summary.refused);
        field("hash", self.summary.hash);
        field("branched_at", self.branched_at);
        field(json::kInline, self.verdict);
    }
};

struct ConsoleOptions {
    PlayOptions play{};
    PictureOptions picture{};
    std::optional<Moment> at{};  ///< Where it starts, if not at the first tick.
    bool allows_cheats = true;
    std::optional<ResultHeader> json_header{};  ///< With one, each answer is a line of JSON that begins so.
    std::function<Result<>(std::string_view lines)> print{};
};

/// Answers the user, or whatever is on standard input, until that ends.
Result<ConsoleResult> run_console(const ConsoleOptions& options, ToolContext& context);

/// A result on one line, followed by the members of the JSON object `more`.
std::string json_line(const ResultHeader& header, const ConsoleResult& result, std::string_view more = "{}");

}  // namespace redoubt::console
