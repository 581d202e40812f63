#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace redoubt {

/// A place in a file. Lines and columns count from 1, columns in characters; 0 is unknown.
struct Position {
    std::string file{};
    int line = 0;
    int column = 0;
    std::string excerpt{};   ///< The source line, cut down to the part around the column if it is long.
    int excerpt_column = 0;  ///< Where `column` falls within `excerpt`.
};

enum class Severity : std::uint8_t { error, warning };

/// Something wrong with the user's input or surroundings.
struct Diagnostic {
    std::string code;     ///< A stable name for the kind of problem, such as "route-loop".
    std::string message;  ///< The cause, and the fix where one is known. Lower case, with no full stop.
    Position where{};
    Severity severity = Severity::error;
    std::string output{};  ///< The last lines of another program that it is about, each with its end.
};

/// An error in how a command was called.
inline Diagnostic usage_error(std::string message) { return {"usage", std::move(message)}; }

/// "map.csv:3:7: message", leaving out the parts of the position that are unknown.
std::string to_string(const Diagnostic& diagnostic);

/// Those lines, indented under a heading. Nothing if there are none.
std::string describe_output(std::string_view output, std::string_view indent = "");

/// The way a compiler prints it: "map.csv:3:7: error: message [code]", then the excerpt over a caret.
/// Control characters are made harmless, and there is no final newline.
std::string to_compiler_style(const Diagnostic& diagnostic);

}  // namespace redoubt
