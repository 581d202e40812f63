#include "core/io/json_fields.hpp"

#include <fmt/format.h>

#include "core/io/text.hpp"

namespace redoubt::json {

// NOLINTNEXTLINE(misc-no-recursion): kMaxDepth bounds it.
void write_json(Writer& out, Value value) {
    switch (value.type()) {
        case Type::null: out.null(); return;
        case Type::boolean: out.value(*value.boolean()); return;
        case Type::number: out.literal(value.digits()); return;
        case Type::string: out.value(*value.string()); return;
        case Type::array:
        case Type::object: break;
    }
    const bool is_array = value.type() == Type::array;
    out.open(is_array ? '[' : '{');
    for (const Value item : value.items()) write_json(out, item);
    for (const Member member : value.members()) write_json(out.key(member.name()), member.value);
    out.close(is_array ? ']' : '}');
}

void write_json(Writer& out, const Diagnostic& diagnostic) {
    const Position& where = diagnostic.where;
    out.object([&] {
        out.member("code", diagnostic.code);
        where.file.empty() ? out.key("file").null() : out.member("file", where.file);
        where.line > 0 ? out.member("line", where.line) : out.key("line").null();
        where.column > 0 ? out.member("column", where.column) : out.key("column").null();
        out.member("message", diagnostic.message);
        FieldWriter{out}("output", diagnostic.output, kIfAny);
    });
}

void read_json(const Cursor& in, Diagnostic& diagnostic) {
    const FieldReader field{in};
    field("code", diagnostic.code);
    field("file", diagnostic.where.file);
    field("line", diagnostic.where.line);
    field("column", diagnostic.where.column);
    field("message", diagnostic.message);
    field("output", diagnostic.output);
}

std::size_t read_name(const Cursor& in, std::span<const std::string_view> names) {
    const std::string_view name = in.string();
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return found - names.begin();
    in.fail(fmt::format("{} is not a value of this key{}", quote(name), suggest(name, names)));
    return 0;
}

}  // namespace redoubt::json
