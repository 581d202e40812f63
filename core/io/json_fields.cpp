#include "core/io/json_fields.hpp"

#include <fmt/format.h>

#include "core/io/text.hpp"

namespace redoubt::json {

void write_json(Writer& out, const Diagnostic& diagnostic) {
    const Position& where = diagnostic.where;
    out.object([&] {
        out.member("code", diagnostic.code);
        where.file.empty() ? out.key("file").null() : out.member("file", where.file);
        where.line > 0 ? out.member("line", where.line) : out.key("line").null();
        where.column > 0 ? out.member("column", where.column) : out.key("column").null();
        out.member("message", diagnostic.message);
    });
}

void read_json(const Cursor& in, Diagnostic& diagnostic) {
    const FieldReader field{in};
    field("code", diagnostic.code);
    field("file", diagnostic.where.file);
    field("line", diagnostic.where.line);
    field("column", diagnostic.where.column);
    field("message", diagnostic.message);
}

std::size_t read_name(const Cursor& in, std::span<const std::string_view> names) {
    const std::string_view name = in.string();
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return found - names.begin();
    in.fail(fmt::format("{} is not a value of this key{}", quote(name), suggest(name, names)));
    return 0;
}

}  // namespace redoubt::json
