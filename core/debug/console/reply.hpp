#pragma once

#include <string>
#include <string_view>

#include "core/io/json_fields.hpp"

namespace redoubt::console {

/// What a command answers.
struct Reply {
    std::string text{};          ///< For people, with no final newline. May be empty.
    std::string members = "{}";  ///< For programs: a JSON object.
};

/// Adds a line to a text that has no final newline. An empty one adds nothing.
inline void add_line(std::string& text, std::string_view line) {
    if (!text.empty() && !line.empty()) text += '\n';
    text += line;
}

/// Text that is a JSON value already.
struct JsonText {
    std::string text;

    friend void write_json(json::Writer& out, const JsonText& value) { out.literal(value.text); }
};

/// A key for programs, with its value.
template <class T>
struct Member {
    std::string_view key;
    const T& value;
};
template <class T>
Member(std::string_view, const T&) -> Member<T>;

/// A reply with those members.
template <class... T>
Reply reply(std::string text, Member<T>... members) {
    const auto write = [&](json::Writer& out) { (json::write(out.key(members.key), members.value), ...); };
    return {std::move(text), json::written_object(write)};
}

}  // namespace redoubt::console
