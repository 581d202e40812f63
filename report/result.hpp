#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/io/json.hpp"

namespace redoubt::report {

inline constexpr std::string_view kResultFormat = "redoubt-result";
inline constexpr int kResultVersion = 1;

/// A part of a result, for showing it. Whatever is missing or of another type reads as empty, so a result of
/// any version can be shown.
class Node {
public:
    explicit Node(std::optional<json::Value> value) : value_(value) {}

    Node operator[](std::string_view key) const { return Node(value_ ? value_->find(key) : std::nullopt); }

    /// Whether it is there, and neither null nor false.
    explicit operator bool() const {
        return value_ && value_->type() != json::Type::null && value_->boolean() != false;
    }

    std::int64_t integer() const { return value_ ? value_->integer().value_or(0) : 0; }
    std::size_t size() const { return value_ ? value_->size() : 0; }

    /// A string, number or boolean as printable text.
    std::string text() const;

    void for_each_item(auto&& visit) const {
        if (!value_) return;
        for (const json::Value item : value_->items()) visit(Node(item));
    }
    void for_each_member(auto&& visit) const {
        if (!value_) return;
        for (const json::Member member : value_->members()) visit(Node(member.key), Node(member.value));
    }

private:
    std::optional<json::Value> value_;
};

}  // namespace redoubt::report
