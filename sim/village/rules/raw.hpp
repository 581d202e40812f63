#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

#include "sim/interface/outcome.hpp"
#include "sim/village/rules/event.hpp"
#include "sim/village/rules/limits.hpp"

// Any field of a game or a state is one integer to the hash and the files.
namespace redoubt {

template <class T>
constexpr std::int64_t to_raw(T field) {
    if constexpr (requires { field.raw; })
        return field.raw;
    else
        return static_cast<std::int64_t>(field);
}

/// `raw` must be within `raw_limits<T>()`.
template <class T>
constexpr T from_raw(std::int64_t raw) {
    if constexpr (std::is_class_v<T>)
        return T{raw};
    else
        return static_cast<T>(raw);
}

/// The least and the greatest integer that a field of this type can hold.
template <class T>
constexpr std::pair<std::int64_t, std::int64_t> raw_limits() {
    if constexpr (std::is_same_v<T, Outcome>)
        return {0, to_raw(Outcome::lost)};
    else if constexpr (std::is_same_v<T, Direction>)
        return {0, to_raw(Direction::right)};
    else if constexpr (std::is_same_v<T, EventType>)
        return {0, to_raw(EventType::chained)};
    else if constexpr (std::is_same_v<T, Targeting>)
        return {0, to_raw(Targeting::oldest)};
    else if constexpr (std::is_enum_v<T>)
        return raw_limits<std::underlying_type_t<T>>();
    else if constexpr (sizeof(T) == sizeof(std::int64_t))
        return {-kMaxTotal, kMaxTotal};
    else
        return {std::numeric_limits<T>::min(), std::numeric_limits<T>::max()};
}

}  // namespace redoubt
