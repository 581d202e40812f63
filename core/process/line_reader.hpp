#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace redoubt {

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

}  // namespace redoubt
