#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "core/debug/log.hpp"

namespace redoubt::attach {

/// What a simulation prints besides its answers. Each line goes to the log, and the last few are kept.
class OutputLog {
public:
    void add(std::string_view line);

    /// The same for a line of its standard error, which may say why it is about to die.
    void add_error(std::string_view line);

    /// It has answered, so no error so far was fatal.
    void forget_errors() {
        reason_.clear();
        place_.clear();
    }

    /// The last lines, printable and cut short, each with its end.
    std::string tail() const;

    /// Where and why it died, as far as it has said: " in FUNCTION at FILE:LINE: EXCEPTION".
    std::string last_words() const { return reason_.empty() ? place_ : place_ + ": " + reason_; }

private:
    std::deque<std::string> lines_;
    std::string reason_;
    std::string place_;
};

/// Shows at most so many bytes of a line, printable.
std::string excerpt_of(std::string_view line, std::size_t most_bytes = 200);

}  // namespace redoubt::attach
