#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/io/source.hpp"
#include "sim/legacy/language/expectation.hpp"
#include "sim/village/rules/command.hpp"

namespace redoubt::inline legacy {

inline constexpr std::size_t kMaxScriptBytes = std::size_t{128} << 20;
inline constexpr std::size_t kMaxScriptLineBytes = 4096;

struct Script {
    std::vector<TimedCommand> commands{};  ///< By tick, and within a tick in the order of their lines.
    std::vector<Expectation> expectations{};
};

struct ParsedScript {
    Script script;                   ///< Of the lines that parse.
    std::vector<Diagnostic> errors;  ///< One for each line that does not, up to a hundred.
};

/// A line up to its `#` or `//`.
std::string_view without_comment(std::string_view line);

ParsedScript parse_script(const Game& game, const Source& source);

/// A line for each command, then one for each expectation.
std::string to_string(const Game& game, const Script& script);

}  // namespace redoubt::inline legacy
