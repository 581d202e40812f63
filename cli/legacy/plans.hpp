#pragma once

#include <string>

#include "cli/invocation.hpp"
#include "cli/play_options.hpp"
#include "sim/legacy/run_spec.hpp"

// From the options in play_options.hpp to a RunSpec.
namespace redoubt::cli {

/// The key of the note by which `balance` knows its typical games, which it may replace or remove. No file
/// that is made from one inherits it.
inline constexpr const char* kTypicalNote = "typical_of";

Result<const BotKind*> parse_bot(std::string_view name);

/// An error if --rules names rules that this build lacks.
Result<> check_rules(const Arguments& arguments);

/// For a play that is left at `last`, before its end: an error if the expectation is not due by then. `why`
/// says what stops there.
Result<> check_due(const Game& game, const Expectation& expectation, Tick last, std::string_view why);

/// The same for each --expect.
Result<> check_expectations_due(const Arguments& arguments, const Game& game, Tick last,
                                std::string_view why);

/// Reads a replay or a saved game, under the rules that the command line allows.
Result<Recording> open_recording(Invocation& call, const std::string& path);

/// A replay, with the overrides and any more expectations.
Result<RunSpec> plan_replay(Invocation& call, Recording recording);

/// PLAY in any of its forms. A truncated replay is accepted with a warning.
Result<RunSpec> plan_play(Invocation& call, const Option& play);

/// The same for one of several, which only `--load` lets be absent.
Result<RunSpec> plan_named_play(Invocation& call, const std::optional<std::string>& named);

}  // namespace redoubt::cli
