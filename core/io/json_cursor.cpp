#include "core/io/json_cursor.hpp"

#include <fmt/format.h>

#include "core/io/text.hpp"

namespace redoubt::json {

Cursor Cursor::operator[](std::string_view key) const {
    if (const std::optional<Cursor> member = find(key)) return *member;
    if (ok()) fail(fmt::format("the key {} is missing here", quote(key)));
    return *this;
}

std::optional<Cursor> Cursor::find(std::string_view key) const {
    expect(Type::object);
    for (const Member member : value_.members()) {
        if (member.name() == key) return Cursor(member.value, *errors_, member.name());
    }
    return std::nullopt;
}

std::optional<Cursor> Cursor::find_value(std::string_view key, bool is_required) const {
    const std::optional<Cursor> member = find(key);
    if (member && member->value_.type() != Type::null) return member;
    if (is_required && ok()) fail(fmt::format("the key {} is missing here", quote(key)));
    return std::nullopt;
}

std::int64_t Cursor::integer(std::int64_t min, std::int64_t max) const {
    const std::optional<std::int64_t> number = value_.integer();
    if (number && min <= *number && *number <= max) return *number;
    if (ok()) fail(fmt::format("{} takes whole numbers from {} to the limit of {}", quote(name_), min, max));
    return min;
}

double Cursor::number() const {
    expect(Type::number);
    return value_.number().value_or(0);
}

bool Cursor::boolean() const {
    expect(Type::boolean);
    return value_.boolean().value_or(false);
}

std::string_view Cursor::string() const {
    expect(Type::string);
    return value_.string().value_or("");
}

std::size_t Cursor::size(std::size_t min, std::size_t max) const {
    expect(Type::array);
    const std::size_t count = value_.size();
    if (ok() && (count < min || count > max)) {
        const std::string wanted =
            min == max ? std::to_string(min) : fmt::format("from {} to the limit of {}", min, max);
        fail(fmt::format("{} has {} items here, and needs {}", quote(name_), count, wanted));
    }
    return ok() ? count : 0;
}

void Cursor::fail(std::string message) const {
    if (ok()) errors_->first = {errors_->code, std::move(message), value_.position()};
}

void Cursor::expect(Type type) const {
    if (ok() && value_.type() != type)
        fail(fmt::format("expected {} here, not {}", describe(type), describe(value_.type())));
}

}  // namespace redoubt::json
