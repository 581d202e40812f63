#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/result.hpp"

namespace redoubt {

/// A text file in one form, however it was saved: valid UTF-8, with no byte-order mark and '\n' line ends.
class Source {
public:
    /// Decodes a file's bytes as `to_utf8` does. `name` is what diagnostics call it. If they are a
    /// later part of the file, `lines_before` is the number of lines before them.
    static Result<Source> decode(std::string name, std::string bytes, std::size_t lines_before = 0);

    /// A line that a program has written, which is taken to be UTF-8 and has no name.
    static Source of_line(std::string_view line);

    /// Reads and decodes a file of at most `max_bytes`.
    static Result<Source> read(const std::string& path, std::size_t max_bytes);

    const std::string& name() const { return name_; }
    std::string_view text() const { return text_; }

    /// At least 1. A final '\n' ends the last line and does not start another.
    std::size_t line_count() const { return line_starts_.size(); }

    /// Line `index`, from 0, without its end. The view points into `text()`.
    std::string_view line(std::size_t index) const;

    /// Where the byte at `offset` stands.
    Position position(std::size_t offset) const;

    /// Where `part`, a view into `text()`, begins.
    Position position(std::string_view part) const;

private:
    Source(std::string name, std::string text, std::size_t lines_before = 0);

    /// The number of characters before the byte at `offset`.
    std::size_t characters_before(std::size_t offset) const;

    std::string name_;
    std::string text_;
    std::size_t lines_before_;
    std::vector<std::uint32_t> line_starts_;
    std::vector<std::size_t> characters_before_block_;  ///< Keeps a column cheap to find in a huge line.
};

}  // namespace redoubt
