#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/io/json.hpp"
#include "core/io/json_fields.hpp"
#include "sim/tools/stored_result.hpp"

namespace redoubt::report {

using redoubt::check_result;
using redoubt::kResultFormat;
using redoubt::kResultVersion;
using redoubt::ResultHeader;
using redoubt::StoredResult;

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

    double number() const { return value_ ? value_->number().value_or(0) : 0; }

    /// A string as it is, control characters and all.
    std::string_view raw() const { return value_ ? value_->string().value_or("") : ""; }

    /// A string, number or boolean as printable text.
    std::string text() const;

    /// Writes it as it is, or null. For an object, `write_members` adds its members to the one that is open.
    void write(json::Writer& out) const;
    void write_members(json::Writer& out) const;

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

/// Whether it is the result of a batch, as it ran or as `report` put it together.
inline bool is_batch(Node result) {
    return result["command"].raw() == "batch" || (result["command"].raw() == "report" && !result["trend"]);
}

/// An `error` of a result, as the command reported it.
Diagnostic read_diagnostic(Node error);

/// The error for a result that lacks something, or contradicts itself.
Diagnostic damaged(const StoredResult& result, std::string_view what);

}  // namespace redoubt::report
