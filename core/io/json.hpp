#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/result.hpp"
#include "core/io/source.hpp"

namespace redoubt::json {

inline constexpr int kMaxDepth = 64;

enum class Type : std::uint8_t { null, boolean, number, string, array, object };

/// "a number", "an array" and so on, for messages.
std::string_view describe(Type type);

class Document;
struct Member;
template <class Child>
class Children;

/// One value of a Document, which must stay where it is while the value is in use. Cheap to copy.
class Value {
public:
    Type type() const;

    /// Each is empty if the value has another type. `integer` also takes 1.0 and 1e3, but not 3.9.
    std::optional<bool> boolean() const;
    std::optional<double> number() const;
    std::optional<std::int64_t> integer() const;
    std::optional<std::string_view> string() const;

    /// The number of items or members; 0 for the other types.
    std::size_t size() const;

    /// An array's items, or an object's members in the file's order with repeats kept; none for other types.
    Children<Value> items() const;
    Children<Member> members() const;

    /// The first member with exactly this key.
    std::optional<Value> find(std::string_view key) const;

    /// Where it begins in its source.
    Position position() const;

private:
    friend class Document;
    template <class Child>
    friend class Children;

    Value(const Document* document, std::uint32_t node) : document_(document), node_(node) {}

    const Document* document_;
    std::uint32_t node_;
};

struct Member {
    Value key;
    Value value;

    std::string_view name() const { return *key.string(); }
};

/// Parsed JSON in which every value knows its position. The Source must stay where it is meanwhile.
class Document {
public:
    /// Parses a whole file as people write one: with comments and trailing commas.
    static Result<Document> parse_file(const Source& source);

    /// Parses `part`, a view into the source's text, as strict JSON.
    static Result<Document> parse(const Source& source, std::string_view part);

    Value root() const { return {this, 0}; }
};

}  // namespace redoubt::json
