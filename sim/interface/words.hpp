#pragma once

#include <string_view>

#include "core/io/result.hpp"
#include "core/io/source.hpp"

namespace redoubt {

/// One line of the command language, read from left to right. Its errors point at the last word read.
class Words {
public:
    /// With a `source`, `line` is a view into its text.
    explicit Words(std::string_view line, const Source* source = nullptr)
        : rest_(line), last_(line), source_(source) {}

    /// The next run of characters between white space. Empty at the end of the line.
    std::string_view next();

    /// The next run of characters that are all, or all not, among those of a comparison: "a>=1" is three.
    std::string_view next_token();

    /// All that is left, without the white space at its ends.
    std::string_view rest();

    std::string_view peek() const { return Words(*this).next(); }

    Diagnostic error(std::string code, std::string message) const {
        return placed({std::move(code), std::move(message)});
    }

    /// Gives a position to the error of something that read the last word.
    template <class T>
    Result<T> placed(Result<T> result) const {
        return result ? std::move(result) : placed(result.error());
    }

    /// An error unless nothing is left. `usage` is the form that the line should have.
    Result<> expect_end(std::string_view usage);

private:
    Diagnostic placed(Diagnostic error) const;
    std::string_view take(std::size_t length);

    std::string_view rest_;
    std::string_view last_;
    const Source* source_;
};

/// A word without the double quotes around it, if it has them.
inline std::string_view unquoted(std::string_view word) {
    const bool is_quoted = word.size() >= 2 && word.starts_with('"') && word.ends_with('"');
    return is_quoted ? word.substr(1, word.size() - 2) : word;
}

}  // namespace redoubt
