#pragma once

#include <span>
#include <string>
#include <string_view>

#include "sim/replay/run_spec.hpp"
#include "sim/tools/context.hpp"
#include "sim/tools/play/options.hpp"

// From the options that say what to play to a RunSpec.
namespace redoubt {

/// The key of the note by which `balance` knows its typical games, which it may replace or remove. No file
/// that is made from one inherits it.
inline constexpr const char* kTypicalNote = "typical_of";

/// A play in any of its forms. A truncated replay is accepted with a warning.
Result<RunSpec> open_play(const PlayOptions& options, ToolContext& context);

/// Reads a replay or a saved game, under the rules that the options allow.
Result<Replay> open_replay(const std::string& path, const GameOptions& options, ToolContext& context);

/// The spec that verifies a replay, with the overrides and any more expectations.
Result<RunSpec> spec_of_replay(Replay replay, const GameOptions& options,
                               std::span<const std::string> expectations, ToolContext& context);

/// For a play that is left at `last`, before its end: an error if the expectation is not due by then. `why`
/// says what stops there.
Result<> check_due(const Expectation& expectation, Tick last, std::string_view why);

/// The same for each of those that a user gave.
Result<> check_due(std::span<const std::string> expectations, const GameDefinition& game, Tick last,
                   std::string_view why);

}  // namespace redoubt
