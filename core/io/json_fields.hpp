#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "core/io/json_cursor.hpp"
#include "core/io/json_writer.hpp"

// Writes and reads a struct as JSON, from the one list of its fields:
//
//     static void fields(auto& self, auto&& field) {
//         field("tick", self.tick);
//         field("notes", self.notes, json::kIfAny);
//         field(json::kInline, self.verdict);
//     }
//
// A field may be a boolean, a number, a string, a Quantity, an enum that has `names_of`, a struct with
// `fields`, a type that has `write_json` and `read_json`, or an optional, vector, array or set of those. A
// map or a vector of pairs with strings as keys is an object.
namespace redoubt::json {

// The options of a field. Without one, it is always written, as null if it is an empty optional, and need not
// be there to be read.
inline constexpr int kIfAny = 1;     ///< Left out if empty, false or zero, unless an optional holds that.
inline constexpr int kRequired = 2;  ///< It is an error if it is missing or null.
inline constexpr int kOneLine = 4;   ///< It is written on one line.

/// In place of a name, puts a struct's fields among those of its owner. An optional struct is read if its
/// first field is there.
inline constexpr struct Inline {
} kInline;

template <class T>
concept HasFields = requires(T& object) { T::fields(object, [](auto&&...) {}); };

template <class T>
concept Optional = requires(T& optional) { optional.has_value(); };

template <class T>
concept Keyed = std::same_as<std::remove_const_t<typename T::value_type::first_type>, std::string>;

/// Copies it, with its keys in their order and its numbers as they were written.
void write_json(Writer& out, Value value);

void write_json(Writer& out, const Diagnostic& diagnostic);
void read_json(const Cursor& in, Diagnostic& diagnostic);

/// Reads a string that must be one of `names`, and returns its index.
std::size_t read_name(const Cursor& in, std::span<const std::string_view> names);

template <class T>
void write(Writer& out, const T& value);
template <class T>
void read(const Cursor& in, T& value);

/// Writes each field that it is called with into the open object.
struct FieldWriter {
    Writer& out;

    template <class T>
    void operator()(std::string_view name, const T& value, int options = 0) const {
        if ((options & kIfAny) != 0 && is_empty(value)) return;
        out.key(name);
        if ((options & kOneLine) != 0)
            out.on_one_line([&] { write(out, value); });
        else
            write(out, value);
    }

    template <class T>
    void operator()(Inline /*name*/, const T& part) const {
        if constexpr (!Optional<T>)
            T::fields(part, *this);
        else if (part)
            T::value_type::fields(*part, *this);
    }

    template <class T>
    static bool is_empty(const T& value) {
        if constexpr (std::ranges::range<T>)
            return value.empty();
        else if constexpr (std::is_arithmetic_v<T>)
            return value == T{};
        else if constexpr (Optional<T>)
            return !value;
        else
            return false;
    }
};

/// Reads each field that it is called with from an object. One that is missing or null keeps its value.
struct FieldReader {
    const Cursor& in;

    template <class T>
    void operator()(std::string_view name, T& value, int options = 0) const {
        if (const std::optional<Cursor> member = in.find_value(name, (options & kRequired) != 0))
            read(*member, value);
    }

    template <class T>
    void operator()(Inline /*name*/, T& part) const {
        if constexpr (Optional<T>) {
            T::value_type::fields(part.emplace(), *this);
            if (!in.find(first_name(*part))) part.reset();
        } else {
            T::fields(part, *this);
        }
    }

    template <class T>
    static std::string_view first_name(const T& part) {
        std::string_view first;
        T::fields(part, [&]<class Name>(const Name& name, const auto&...) {
            if constexpr (!std::same_as<Name, Inline>) first = first.empty() ? name : first;
        });
        return first;
    }
};

template <class T>
void write(Writer& out, const T& value) {
    if constexpr (requires { write_json(out, value); }) {
        write_json(out, value);
    } else if constexpr (std::is_arithmetic_v<T> || std::convertible_to<T, std::string_view>) {
        out.value(value);
    } else if constexpr (std::is_enum_v<T>) {
        out.value(names_of(value)[static_cast<std::size_t>(value)]);
    } else if constexpr (HasFields<T>) {
        out.object([&] { T::fields(value, FieldWriter{out}); });
    } else if constexpr (Optional<T>) {
        value ? write(out, *value) : out.null();
    } else if constexpr (Keyed<T>) {
        out.object([&] {
            for (const auto& [key, item] : value) write(out.key(key), item);
        });
    } else if constexpr (std::ranges::range<T>) {
        out.array([&] {
            for (const auto& item : value) write(out, item);
        });
    } else {
        out.value(value.raw);
    }
}

// NOLINTBEGIN(misc-no-recursion): kMaxDepth bounds it.
template <class T>
void read(const Cursor& in, T& value) {
    if constexpr (requires { read_json(in, value); }) {
        read_json(in, value);
    } else if constexpr (std::same_as<T, bool>) {
        value = in.boolean();
    } else if constexpr (std::integral<T>) {
        constexpr auto kMost = std::min<std::uint64_t>(std::numeric_limits<T>::max(), INT64_MAX);
        value = static_cast<T>(in.integer(std::numeric_limits<T>::min(), static_cast<std::int64_t>(kMost)));
    } else if constexpr (std::floating_point<T>) {
        value = in.number();
    } else if constexpr (std::same_as<T, std::string>) {
        value = in.string();
    } else if constexpr (std::is_enum_v<T>) {
        value = static_cast<T>(read_name(in, names_of(value)));
    } else if constexpr (HasFields<T>) {
        T::fields(value, FieldReader{in});
    } else if constexpr (Optional<T>) {
        if (in.value().type() != Type::null) read(in, value.emplace());
    } else if constexpr (Keyed<T>) {
        in.for_each_member([&](std::string_view key, const Cursor& member) {
            typename T::value_type::second_type item{};
            read(member, item);
            value.insert(value.end(), {std::string(key), std::move(item)});
        });
    } else if constexpr (requires { value.clear(); }) {
        in.for_each_item([&](const Cursor& member) {
            typename T::value_type item{};
            read(member, item);
            value.insert(value.end(), std::move(item));
        });
    } else if constexpr (std::ranges::range<T>) {
        in.size(value.size(), value.size());
        in.for_each_item([&, next = value.begin()](const Cursor& item) mutable { read(item, *next++); });
    } else {
        read(in, value.raw);
    }
}
// NOLINTEND(misc-no-recursion)

/// A value as JSON text with no white space.
std::string to_text(const auto& value) {
    return written([&](Writer& out) { write(out, value); });
}

/// Writes a struct with no white space, for those that make up most of a result.
template <class T>
void write_compactly(Writer& out, const T& value) {
    out.literal(written_object([&](Writer& compact) { T::fields(value, FieldWriter{compact}); }));
}

/// Reads a T. A value of the wrong type is an error with this code.
template <class T>
Result<T> parse(Value value, std::string error_code) {
    Cursor::Errors errors{std::move(error_code)};
    T parsed{};
    read(Cursor(value, errors), parsed);
    REDOUBT_TRY(errors.result());
    return parsed;
}

/// What `read_root` makes of a text, which an error calls `name`.
template <class Read, class T = std::invoke_result_t<Read, Cursor>>
Result<T> read_text(std::string name, std::string text, std::string error_code, const Read& read_root) {
    REDOUBT_TRY_ASSIGN(const Source source, Source::decode(std::move(name), std::move(text)));
    REDOUBT_TRY_ASSIGN(const Document document, Document::parse(source, source.text()));
    Cursor::Errors errors{std::move(error_code)};
    T value = read_root(Cursor(document.root(), errors));
    REDOUBT_TRY(errors.result());
    return value;
}

/// Reads back what `to_text` wrote, as in another process.
template <class T>
Result<T> from_text(std::string text) {
    return read_text("a result", std::move(text), "bad-result", [](const Cursor& in) {
        T value{};
        read(in, value);
        return value;
    });
}

}  // namespace redoubt::json
