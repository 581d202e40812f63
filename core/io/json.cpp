#include "core/io/json.hpp"

#include <array>
#include <cmath>

#include "core/io/text.hpp"

namespace redoubt::json {

std::string_view describe(Type type) {
    constexpr std::array<std::string_view, 6> kNames{"null",     "a boolean", "a number",
                                                     "a string", "an array",  "an object"};
    return kNames[static_cast<std::size_t>(type)];
}

std::optional<bool> Value::boolean() const {
    if (type() != Type::boolean) return std::nullopt;
    return document_->text_[document_->nodes_[node_].offset] == 't';
}

std::string_view Value::digits() const {
    const Document::Node& node = document_->nodes_[node_];
    return document_->text_.substr(node.offset, node.size);
}

std::optional<double> Value::number() const {
    return type() == Type::number ? parse_number(digits()) : std::nullopt;
}

std::optional<std::int64_t> Value::integer() const {
    if (type() != Type::number) return std::nullopt;
    if (const std::optional<std::int64_t> whole = parse_integer(digits())) return whole;
    // From 2^53 on, a double may not be the number that was written.
    const std::optional<double> real = number();
    if (!real || std::abs(*real) >= 0x1p53 || *real != std::trunc(*real)) return std::nullopt;
    return static_cast<std::int64_t>(*real);
}

std::optional<std::string_view> Value::string() const {
    const Document::Node& node = document_->nodes_[node_];
    if (node.type != Type::string) return std::nullopt;
    return std::string_view(document_->strings_).substr(node.offset + 1, node.size);
}

std::size_t Value::size() const { return type() >= Type::array ? document_->nodes_[node_].size : 0; }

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
