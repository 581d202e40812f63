#pragma once

#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "sim/analysis/audit.hpp"

// Values as bytes, on their way from a worker to its parent. Both are one program, so any layout will do.
namespace redoubt::cli {

/// Calls `visit` with each part of a value that is not plain bytes.
template <class T>
void for_each_part(T& value, auto&& visit) {
    using Plain = std::remove_const_t<T>;
    if constexpr (std::is_same_v<Plain, State>) {
        visit(value.globals, value.hero);
        State::lists(value, [&](const char* /*name*/, auto& list) { visit(list); });
    } else {
        static_assert(std::is_same_v<Plain, Departure>);
        visit(value.status, value.tick, value.message, value.state);
    }
}

template <class T>
void pack_one(std::string& bytes, const T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (requires { value.has_value(); }) {
        pack_one(bytes, value.has_value());
        if (value) pack_one(bytes, *value);
    } else if constexpr (requires { value.size(); }) {
        pack_one(bytes, value.size());
        for (const auto& item : value) pack_one(bytes, item);
    } else {
        for_each_part(value, [&](const auto&... parts) { (pack_one(bytes, parts), ...); });
    }
}

template <class T>
void unpack_one(std::string_view& bytes, T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
        REDOUBT_ASSERT(bytes.size() >= sizeof value);
        std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
        bytes.remove_prefix(sizeof value);
    } else if constexpr (requires { value.has_value(); }) {
        bool is_there = false;
        unpack_one(bytes, is_there);
        if (is_there) unpack_one(bytes, value.emplace());
    } else if constexpr (requires { value.size(); }) {
        std::size_t size = 0;
        unpack_one(bytes, size);
        value.resize(size);
        for (auto& item : value) unpack_one(bytes, item);
    } else {
        for_each_part(value, [&](auto&... parts) { (unpack_one(bytes, parts), ...); });
    }
}

std::string pack(const auto&... values) {
    std::string bytes;
    (pack_one(bytes, values), ...);
    return bytes;
}

/// The values must be of the types that were packed, and empty.
void unpack(std::string_view bytes, auto&... values) { (unpack_one(bytes, values), ...); }

}  // namespace redoubt::cli
