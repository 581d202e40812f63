#include "report/result.hpp"

#include <fmt/format.h>

#include "core/io/json_copy.hpp"
#include "core/io/text.hpp"

namespace redoubt::report {

std::string Node::text() const {
    if (!value_) return {};
    if (const auto string = value_->string()) return printable(*string);
    if (const auto whole = value_->integer()) return std::to_string(*whole);
    if (const auto number = value_->number()) return fmt::format("{}", *number);
    if (const auto boolean = value_->boolean()) return *boolean ? "true" : "false";
    return {};
}

void Node::write(json::Writer& out) const { value_ ? json::copy(out, *value_) : out.null(); }

void Node::write_members(json::Writer& out) const {
    if (value_) json::copy_members(out, *value_);
}

Diagnostic read_diagnostic(Node error) {
    return {error["code"].text(),
            error["message"].text(),
            {error["file"].text(), static_cast<int>(error["line"].integer()),
             static_cast<int>(error["column"].integer())}};
}

Diagnostic damaged(const StoredResult& result, std::string_view what) {
    return {"bad-result", fmt::format("this result is damaged: {}", what), {result.name()}};
}

}  // namespace redoubt::report

redoubt::report::Node redoubt::StoredResult::root() const { return report::Node(json()); }
