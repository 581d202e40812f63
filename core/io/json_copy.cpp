#include "core/io/json_copy.hpp"

namespace redoubt::json {
namespace {

void write_scalar(Writer out, Value value) {
    if (const std::optional<std::string_view> text = value.string()) {
        out.value(*text);
    } else if (const std::optional<std::int64_t> whole = value.integer()) {
        out.value(*whole);
    } else if (const std::optional<double> number = value.number()) {
        out.value(*number);
    } else if (const std::optional<bool> truth = value.boolean()) {
        out.value(*truth);
    } else {
        out.null();
    }
}

// NOLINTNEXTLINE(misc-no-recursion): a Document is at most kMaxDepth deep.
void append_value(std::string& text, Value value) {
    const bool is_object = value.type() == Type::object;
    if (!is_object && value.type() != Type::array) {
        write_scalar(Writer(text), value);
        return;
    }
    text += is_object ? '{' : '[';
    for (const Member member : value.members()) {
        append_value(text, member.key);
        append_value(text += ':', member.value);
        text += ',';
    }
    for (const Value item : value.items()) {
        append_value(text, item);
        text += ',';
    }
    if (value.size() > 0) text.pop_back();
    text += is_object ? '}' : ']';
}

}  // namespace

void copy(Writer& out, Value value) {
    std::string text;
    append_value(text, value);
    out.literal(text);
}

void copy_members(Writer& out, Value object) {
    for (const Member member : object.members()) copy(out.key(member.name()), member.value);
}

void append_members(std::string& object, std::string_view more) {
    if (more == "{}") return;
    object.pop_back();
    object.append(object == "{" ? "" : ",").append(more.substr(1));
}

}  // namespace redoubt::json
