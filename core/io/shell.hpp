#pragma once

#include <span>
#include <string>
#include <string_view>

namespace redoubt {

/// Text that any POSIX shell reads as exactly this word. It is printable, whatever bytes the word has, and
/// holds no marker that a CI service acts on.
std::string shell_word(std::string_view word);

/// The same for a whole command.
std::string shell_line(std::span<const std::string> words);

/// A path in a form that no command takes for a flag.
std::string as_operand(const std::string& path);

}  // namespace redoubt
