#pragma once

#include <concepts>
#include <utility>
#include <variant>

#include "core/debug/assert.hpp"
#include "core/io/diagnostic.hpp"

namespace redoubt {

/// A value, or the reason why there is none. `Result<>` is plain success, returned as `{}`.
template <class T = std::monostate>
class [[nodiscard]] Result {
public:
    Result()
        requires std::same_as<T, std::monostate>
    = default;
    Result(T value) : content_(std::in_place_index<0>, std::move(value)) {}
    Result(Diagnostic error) : content_(std::in_place_index<1>, std::move(error)) {}

    explicit operator bool() const { return content_.index() == 0; }

    T& operator*() & { return *present(std::get_if<0>(&content_)); }
    T&& operator*() && { return std::move(**this); }
    const T& operator*() const& { return *present(std::get_if<0>(&content_)); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }

    const Diagnostic& error() const { return *present(std::get_if<1>(&content_)); }

private:
    template <class Part>
    static Part* present(Part* part) {
        REDOUBT_ASSERT(part != nullptr);
        return part;
    }

    std::variant<T, Diagnostic> content_;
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
