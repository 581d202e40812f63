#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/io/result.hpp"
#include "core/io/source.hpp"

// RapidJSON does the parsing. Its own tree is not used because it forgets where each value stood and how each
// number was written, and our errors and 64-bit seeds need both.
namespace redoubt::json {

inline constexpr int kMaxDepth = 64;

/// The values and keys in one file. It bounds the memory that a file of very short ones takes.
inline constexpr std::size_t kMaxFileValues = 20'000'000;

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

    /// A number as it is written.
    std::string_view digits() const;

    /// Where it begins in its source.
    Position position() const;

    /// The offset of that place in the source's text.
    std::size_t offset() const;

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

    /// Parses strict JSON with NaN and Infinity, as Python writes it. Those are numbers that have only
    /// `digits`.
    static Result<Document> parse_with_nan(const Source& source);

    /// Parses the opening of an object's text, up to where that is cut off. A member that is cut is left out,
    /// or left empty if it is an object or an array.
    static Document parse_opening(const Source& source);

    Value root() const { return {this, 0}; }

private:
    friend class Value;
    template <class Child>
    friend class Children;
    class Builder;

    /// A value or a key. Nodes lie in the order of the text, so a container's children follow it.
    struct Node {
        std::uint32_t offset;  ///< In `text_`, and in `strings_`.
        std::uint32_t size;    ///< A container's items or members, or the bytes of a string or a number.
        std::uint32_t next;    ///< The node after it and all that it holds.
        Type type;
    };

    Document(const Source& source, std::string_view text) : source_(&source), text_(text), strings_(text) {}

    const Source* source_;
    std::string_view text_;
    std::vector<Node> nodes_;
    std::string strings_;  ///< A copy of the text, in which the parser has unescaped each string in place.
};

/// The items (Value) or members (Member) of a container, as a forward range.
template <class Child>
class Children {
public:
    class Iterator {
    public:
        using value_type = Child;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;
        Iterator(const Document* document, std::uint32_t node) : document_(document), node_(node) {}

        Child operator*() const { return child(document_, node_); }
        Iterator& operator++() {
            node_ = next(document_, node_);
            return *this;
        }
        Iterator operator++(int) { return std::exchange(*this, {document_, next(document_, node_)}); }
        bool operator==(const Iterator&) const = default;

    private:
        const Document* document_ = nullptr;
        std::uint32_t node_ = 0;
    };

    Iterator begin() const { return begin_; }
    Iterator end() const { return end_; }
    bool empty() const { return begin_ == end_; }

private:
    friend class Value;
    static constexpr bool kHasKeys = std::is_same_v<Child, Member>;

    explicit Children(Value parent) {
        if (parent.type() != (kHasKeys ? Type::object : Type::array)) return;
        begin_ = {parent.document_, parent.node_ + 1};
        end_ = {parent.document_, parent.document_->nodes_[parent.node_].next};
    }

    static Child child(const Document* document, std::uint32_t node) {
        if constexpr (kHasKeys)
            return {{document, node}, {document, node + 1}};
        else
            return {document, node};
    }
    static std::uint32_t next(const Document* document, std::uint32_t node) {
        return document->nodes_[kHasKeys ? node + 1 : node].next;
    }

    Iterator begin_;
    Iterator end_;
};

inline Type Value::type() const { return document_->nodes_[node_].type; }
inline Children<Value> Value::items() const { return Children<Value>(*this); }
inline Children<Member> Value::members() const { return Children<Member>(*this); }

}  // namespace redoubt::json
