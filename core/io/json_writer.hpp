#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "core/debug/assert.hpp"

namespace redoubt::json {

/// Appends JSON to a string as it goes, so that a million entities need no tree in memory. RapidJSON does the
/// writing, and this adds the white space that our files have.
class Writer {
public:
    /// Objects and arrays nested less than `open_depth` deep put each child on its own line, and deeper ones
    /// stay on one. At 0 the output has no white space at all.
    explicit Writer(std::string& out, int open_depth = 0);
    ~Writer();

    /// Writes a container whose children `fill` writes.
    void object(auto&& fill) {
        open('{');
        fill();
        close('}');
    }
    void array(auto&& fill) {
        open('[');
        fill();
        close(']');
    }

    /// Starts a member. Its value must follow.
    Writer& key(std::string_view name);

    /// Invalid UTF-8 becomes U+FFFD.
    void value(std::string_view text);
    /// The shortest decimal that reads back exactly, with no point if it is whole.
    void value(double number);
    template <std::integral T>
    void value(T number) {
        if constexpr (std::same_as<T, std::uint64_t>) REDOUBT_ASSERT(std::in_range<std::int64_t>(number));
        if constexpr (std::same_as<T, bool>)
            literal(number ? "true" : "false");
        else
            integer(static_cast<std::int64_t>(number));
    }
    void null() { literal("null"); }

    /// Writes text that is already a JSON value.
    void literal(std::string_view json);

    void member(std::string_view name, const auto& content) { key(name).value(content); }

    /// Keeps the containers that `fill` writes on one line, whatever their depth.
    void on_one_line(auto&& fill) {
        const int saved = std::exchange(line_depth_, depth());
        fill();
        line_depth_ = saved;
    }

    /// For a container whose children come from elsewhere, one call at a time.
    void open(char bracket);
    void close(char bracket);

private:
    class Output;

    void integer(std::int64_t number);
    int depth() const;

    std::unique_ptr<Output> output_;
    int line_depth_;  ///< The deepest container that now has a line for each child.
};

/// The text that `write` gives to a Writer.
std::string written(auto&& write, int open_depth = 0) {
    std::string text;
    Writer out(text, open_depth);
    write(out);
    return text;
}

/// The same for an object, whose members `write` gives.
std::string written_object(auto&& write, int open_depth = 0) {
    return written([&](Writer& out) { out.object([&] { write(out); }); }, open_depth);
}

}  // namespace redoubt::json
