#pragma once

#include <concepts>
#include <optional>
#include <utility>
#include <variant>

#include "core/debug/assert.hpp"
#include "core/io/diagnostic.hpp"

namespace redoubt {

/// The error of a Result, or none. It lives on the heap, and is copied and freed out of line: every call that
/// can fail holds one, and a Diagnostic's strings in each would swell both the stack and the code.
class HeldDiagnostic {
public:
    HeldDiagnostic() = default;
    explicit HeldDiagnostic(const Diagnostic& diagnostic);
    HeldDiagnostic(const HeldDiagnostic& other);
    HeldDiagnostic(HeldDiagnostic&& other) noexcept;
    HeldDiagnostic& operator=(HeldDiagnostic other) noexcept;
    ~HeldDiagnostic();

    /// There must be one.
    const Diagnostic& operator*() const;

private:
    const Diagnostic* held_ = nullptr;
};

/// A value, or the reason why there is none. `Result<>` is plain success, returned as `{}`.
template <class T = std::monostate>
class [[nodiscard]] Result {
public:
    Result()
        requires std::same_as<T, std::monostate>
        : value_(std::in_place) {}
    Result(T value) : value_(std::in_place, std::move(value)) {}
    Result(const Diagnostic& error) : error_(error) {}

    explicit operator bool() const { return value_.has_value(); }

    T& operator*() & { return present(value_); }
    T&& operator*() && { return std::move(**this); }
    const T& operator*() const& { return present(value_); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }

    const Diagnostic& error() const { return *error_; }

private:
    static auto& present(auto& value) {
        REDOUBT_ASSERT(value.has_value());
        return *value;
    }

    std::optional<T> value_;
    HeldDiagnostic error_;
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
