#pragma once

#include <deque>
#include <optional>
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
    void forget_errors() { reason_.clear(); }

    /// The last lines, printable and cut short, each with its end.
    std::string tail() const;

    /// The line that best tells why it died, such as that of an exception. It may be empty.
    const std::string& reason() const { return reason_; }

private:
    std::deque<std::string> lines_;
    std::string reason_;
    bool reason_needs_place_ = false;
};

/// Shows at most so many bytes of a line, printable.
std::string excerpt_of(std::string_view line, std::size_t most_bytes = 200);

/// Cuts a stream into lines. Of one that is longer than its limit it gives the start, and drops the rest.
class LineReader {
public:
    explicit LineReader(std::size_t most_bytes) : most_bytes_(most_bytes) {}

    /// Reads what is there without waiting. Returns how much that was: 0 at the end, and below 0 if nothing
    /// yet.
    std::ptrdiff_t read_from(int descriptor);

    /// The next whole line, without its end. It lasts until the next read.
    std::optional<std::string_view> next();

    /// Whether that line was longer than the limit.
    bool was_cut() const { return is_skipping_; }

    /// Ends the last line, if the stream did not.
    void end();

private:
    std::size_t most_bytes_;
    std::string bytes_;
    std::size_t start_ = 0;    ///< Of the next line.
    std::size_t scanned_ = 0;  ///< There is no line end between `start_` and this.
    bool is_skipping_ = false;
};

}  // namespace redoubt::attach
