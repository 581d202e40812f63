#pragma once

#include <string_view>

#include "core/io/json_writer.hpp"

namespace redoubt::json {

/// Writes an array of strings or numbers.
void write_values(Writer& out, const auto& values) {
    out.array([&] {
        for (const auto& value : values) out.value(value);
    });
}

/// Writes the member `key` as such an array, if there are any values.
void write_unless_empty(Writer& out, std::string_view key, const auto& values) {
    if (!values.empty()) write_values(out.key(key), values);
}

/// Writes the member `key` as an array with an object for each item.
void write_each(Writer& out, std::string_view key, const auto& items, const auto& write_members) {
    out.key(key).array([&] {
        for (const auto& item : items) out.object([&] { write_members(item); });
    });
}

}  // namespace redoubt::json
