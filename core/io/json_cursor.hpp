#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/io/json.hpp"

namespace redoubt::json {

/// Reads JSON of a known shape without a check after every value. The first mismatch is kept as the error,
/// and whatever is read after it is a harmless stand-in.
class Cursor {
public:
    /// Where the first error goes. It must outlive the cursors that share it.
    struct Errors {
        std::string code;
        std::optional<Diagnostic> first{};

        Result<> result() const { return first ? Result<>(*first) : Result<>(); }
    };

    Cursor(Value value, Errors& errors, std::string_view name = {})
        : value_(value), errors_(&errors), name_(name) {}

    Value value() const { return value_; }
    bool ok() const { return !errors_->first; }

    /// A member that must be there, and one that need not.
    Cursor operator[](std::string_view key) const;
    std::optional<Cursor> find(std::string_view key) const;

    /// The same, where null counts as missing.
    std::optional<Cursor> find_value(std::string_view key, bool is_required) const;

    /// `min` stands in for anything else.
    std::int64_t integer(std::int64_t min, std::int64_t max) const;
    double number() const;
    bool boolean() const;
    std::string_view string() const;

    /// Checks that this is an array of `min` to `max` items, and returns their number.
    std::size_t size(std::size_t min, std::size_t max) const;

    /// The items of an array that must have exactly `Count`.
    template <std::size_t Count>
    std::array<Cursor, Count> items() const {
        size(Count, Count);
        auto item = value_.items().begin();
        const auto next = [&](std::size_t /*index*/) {
            return ok() ? Cursor(*item++, *errors_, name_) : *this;
        };
        return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            return std::array{next(Index)...};
        }(std::make_index_sequence<Count>());
    }

    /// Calls `visit(item)` or `visit(key, value)` for each child, until there is an error.
    void for_each_item(auto&& visit) const {  // NOLINT(misc-no-recursion): kMaxDepth bounds it.
        expect(Type::array);
        for (const Value item : value_.items()) {
            if (ok()) visit(Cursor(item, *errors_, name_));
        }
    }
    void for_each_member(auto&& visit) const {  // NOLINT(misc-no-recursion): kMaxDepth bounds it.
        expect(Type::object);
        for (const Member member : value_.members()) {
            if (ok()) visit(member.name(), Cursor(member.value, *errors_, member.name()));
        }
    }

    /// Makes this value the place of the error, unless there is one already.
    void fail(std::string message) const;

private:
    void expect(Type type) const;

    Value value_;
    Errors* errors_;
    std::string_view name_;  ///< For messages: its key, or that of its array.
};

}  // namespace redoubt::json
