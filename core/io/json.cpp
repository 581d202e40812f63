#include "core/io/json.hpp"

#include <array>
#include <cmath>

namespace redoubt::json {

std::string_view describe(Type type) {
    constexpr std::array<std::string_view, 6> kNames{"null",     "a boolean", "a number",
                                                     "a string", "an array",  "an object"};
    return kNames[static_cast<std::size_t>(type)];
}

std::optional<bool> Value::boolean() const {
    if (type() != Type::boolean) return std::nullopt;
    return document_->nodes_[node_].integer != 0;
}

std::optional<double> Value::number() const {
    const Document::Node& node = document_->nodes_[node_];
    if (node.type != Type::number) return std::nullopt;
    return node.is_integer ? static_cast<double>(node.integer) : node.real;
}

std::optional<std::int64_t> Value::integer() const {
    const Document::Node& node = document_->nodes_[node_];
    if (node.type != Type::number) return std::nullopt;
    if (node.is_integer) return node.integer;
    // From 2^53 on, a double may not be the number that was written.
    if (std::abs(node.real) >= 0x1p53 || node.real != std::trunc(node.real)) return std::nullopt;
    return static_cast<std::int64_t>(node.real);
}

std::optional<std::string_view> Value::string() const {
    const Document::Node& node = document_->nodes_[node_];
    if (node.type != Type::string) return std::nullopt;
    if (node.is_escaped)
        return std::string_view(document_->unescaped_).substr(node.span.index, node.span.size);
    return document_->text_.substr(node.offset + 1, node.span.size);
}

std::size_t Value::size() const { return type() >= Type::array ? document_->nodes_[node_].span.size : 0; }

std::optional<Value> Value::find(std::string_view key) const {
    for (const Member member : members()) {
        if (member.name() == key) return member.value;
    }
    return std::nullopt;
}

Position Value::position() const { return document_->source_->position(offset()); }

std::size_t Value::offset() const {
    const std::ptrdiff_t part = document_->text_.data() - document_->source_->text().data();
    return static_cast<std::size_t>(part) + document_->nodes_[node_].offset;
}

}  // namespace redoubt::json
