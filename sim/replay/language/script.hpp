#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/io/source.hpp"
#include "sim/replay/language/expectation.hpp"

namespace redoubt {

inline constexpr std::size_t kMaxScriptBytes = std::size_t{128} << 20;
inline constexpr std::size_t kMaxScriptLineBytes = 4096;

struct Script {
    std::vector<ScheduledCommand> commands{};  ///< By tick, and within a tick in the order of their lines.
    std::vector<Expectation> expectations{};
};

struct ParsedScript {
    Script script;                   ///< Of the lines that parse.
    std::vector<Diagnostic> errors;  ///< One for each line that does not, up to a hundred.
};

/// Reads a time and then a command.
Result<ScheduledCommand> parse_scheduled_command(const GameDefinition& game, Words words);

/// As a line of a script.
std::string to_string(const ScheduledCommand& scheduled);

/// Commands as JSON, and back, for a worker to send.
std::string commands_text(std::span<const ScheduledCommand> commands);
Result<std::vector<ScheduledCommand>> read_commands(const GameDefinition& game, std::string text);

/// A line up to its `#` or `//`.
std::string_view without_comment(std::string_view line);

ParsedScript parse_script(const GameDefinition& game, const Source& source);

/// A line for each command, then one for each expectation.
std::string to_string(const Script& script);

}  // namespace redoubt
