#pragma once

#include "sim/interface/time.hpp"
#include "sim/tools/console/result.hpp"
#include "sim/tools/context.hpp"
#include "sim/tools/picture/options.hpp"
#include "sim/tools/play/options.hpp"
#include "sim/tools/stored_result.hpp"

namespace redoubt::console {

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
