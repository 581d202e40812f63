#include "report/result.hpp"

#include <fmt/core.h>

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

}  // namespace redoubt::report
