#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <utility>
#include <variant>

#include "core/debug/assert.hpp"
#include "core/io/diagnostic.hpp"

namespace redoubt {

/// Out of line, since every call that can fail has one, and copying its strings in each would swell the code.
std::shared_ptr<const Diagnostic> share(const Diagnostic& error);

/// A value, or the reason why there is none. `Result<>` is plain success, returned as `{}`.
template <class T = std::monostate>
class [[nodiscard]] Result {
public:
    Result()
        requires std::same_as<T, std::monostate>
        : value_(std::in_place) {}
    Result(T value) : value_(std::in_place, std::move(value)) {}
    Result(const Diagnostic& error) : error_(share(error)) {}

    explicit operator bool() const { return value_.has_value(); }

    T& operator*() & { return present(value_); }
    T&& operator*() && { return std::move(**this); }
    const T& operator*() const& { return present(value_); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }

    const Diagnostic& error() const { return present(error_); }

private:
    static auto& present(auto& value) {
        REDOUBT_ASSERT(value);
        return *value;
    }

    std::optional<T> value_;
    std::shared_ptr<const Diagnostic> error_;
};

}  // namespace redoubt

#define REDOUBT_PASTE_TOKENS(a, b) a##b
#define REDOUBT_PASTE(a, b) REDOUBT_PASTE_TOKENS(a, b)

/// Returns the error of a Result from the calling function, if it holds one.
#define REDOUBT_TRY(...)                                                                    \
    do {                                                                                    \
        if (const auto& try_result = (__VA_ARGS__); !try_result) return try_result.error(); \
    } while (false)

/// The same, and otherwise moves its value to `target`: `REDOUBT_TRY_ASSIGN(const int n, parse(text));`
// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define REDOUBT_TRY_ASSIGN(target, ...)                                                             \
    auto REDOUBT_PASTE(try_result_, __LINE__) = (__VA_ARGS__);                                      \
    if (!REDOUBT_PASTE(try_result_, __LINE__)) return REDOUBT_PASTE(try_result_, __LINE__).error(); \
    target = *std::move(REDOUBT_PASTE(try_result_, __LINE__))
// NOLINTEND(bugprone-macro-parentheses)
