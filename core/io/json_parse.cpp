#include <algorithm>
#include <array>
#include <iterator>
#include <limits>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/io/ascii.hpp"
#include "core/io/count_bytes.hpp"
#include "core/io/json.hpp"
#include "core/io/json_compact.hpp"
#include "core/io/json_syntax.hpp"

namespace redoubt::json {
namespace {

/// Feeds the parser its text, and leaves a mark of how far it has read, which it does not tell by itself.
struct MarkingIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at;
    const char** mark;

    const char& operator*() const { return *at; }
    MarkingIterator& operator++() {
        *mark = ++at;
        return *this;
    }
    bool operator==(const MarkingIterator& other) const { return at == other.at; }
};

/// No text has more nodes than this, since each but the first follows one of these characters.
std::size_t max_nodes(std::string_view text) {
    const auto count = [&](char mark) { return count_bytes(text, [mark](char c) { return c == mark; }); };
    return 1 + count(',') + count(':') + count('[') + count('{');
}

bool precedes_token(char c) {
    return c == ' ' || c == ',' || c == ':' || c == '\n' || c == '\t' || c == '\r';
}

}  // namespace

/// Turns the events of nlohmann's SAX parser into nodes.
class Document::Builder {
public:
    /// `strict` is the document's text as strict JSON, with every value at the same offset.
    Builder(Document document, std::string_view strict, std::size_t node_limit)
        : document_(std::move(document)),
          text_(strict),
          node_limit_(node_limit),
          mark_(std::to_address(strict.begin())) {}

    Result<Document> build() && {
        if (text_.size() >= std::numeric_limits<std::uint32_t>::max())
            return error("limit", 0, "the JSON is larger than the limit of 4 GiB");
        document_.nodes_.reserve(std::min(max_nodes(text_) - 1, node_limit_) + 1);
        if (CompactReader(text_, mark_, *this).read()) return std::move(document_);
        start_over();

        // The parser skips a byte-order mark without an event.
        if (text_.starts_with("\xef\xbb\xbf")) accepted_ = 3;
        const bool parsed =
            nlohmann::json::sax_parse(MarkingIterator{std::to_address(text_.begin()), &mark_},
                                      MarkingIterator{std::to_address(text_.end()), &mark_}, this);
        if (depth_ > kMaxDepth) {
            return error("limit", document_.nodes_.back().offset,
                         fmt::format("the JSON is nested deeper than the limit of {}", kMaxDepth));
        }
        if (!is_within_limit()) {
            return error("limit", document_.nodes_.back().offset,
                         fmt::format("the JSON has more values and keys than the limit of {}", node_limit_));
        }
        // The parser takes a NUL for the end of the text.
        if (parsed && text_.find('\0', accepted_) == std::string_view::npos) return std::move(document_);
        auto [offset, message] = explain_syntax_error(text_, expecting(), accepted_, bytes_read());
        return error("json-syntax", offset, std::move(message));
    }

    bool null() {
        add(Type::null);
        return is_within_limit();
    }
    bool boolean(bool value) {
        add(Type::boolean).integer = value ? 1 : 0;
        return is_within_limit();
    }
    bool number_integer(std::int64_t value) {
        Node& node = add_number();
        node.is_integer = true;
        node.integer = value;
        return is_within_limit();
    }
    bool number_unsigned(std::uint64_t value) {
        if (std::in_range<std::int64_t>(value)) return number_integer(static_cast<std::int64_t>(value));
        return number_float(static_cast<double>(value), {});
    }
    bool number_float(double value, const std::string& /*text*/) {
        add_number().real = value;
        return is_within_limit();
    }
    bool string(std::string_view value) {
        Node& node = add(Type::string);
        node.span = {static_cast<std::uint32_t>(value.size()),
                     static_cast<std::uint32_t>(document_.unescaped_.size())};
        // Every escape is longer than what it stands for.
        node.is_escaped = accepted_ - node.offset != value.size() + 2;
        if (node.is_escaped) document_.unescaped_ += value;
        return is_within_limit();
    }
    bool key(const std::string& name) { return string(name); }
    bool start_array(std::size_t /*size*/) { return open(Type::array); }
    bool start_object(std::size_t /*size*/) { return open(Type::object); }
    bool end_array() { return close(1); }
    bool end_object() { return close(2); }
    static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
    static bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                            const std::exception& /*why*/) {
        return false;
    }

private:
    /// A container whose end has not come yet.
    struct Open {
        std::uint32_t node = 0;
        std::uint32_t children = 0;  ///< Keys count too.
    };

    void start_over() {
        document_.nodes_.clear();
        mark_ = std::to_address(text_.begin());
        accepted_ = 0;
        open_.front() = {};
        depth_ = 0;
    }

    bool is_within_limit() const { return document_.nodes_.size() <= node_limit_; }
    std::size_t bytes_read() const { return static_cast<std::size_t>(mark_ - text_.data()); }

    Node& add(Type type) {
        std::size_t start = accepted_;
        while (precedes_token(text_[start])) ++start;
        accepted_ = bytes_read();
        ++open_[depth_].children;
        Node& node = document_.nodes_.emplace_back();
        node.offset = static_cast<std::uint32_t>(start);
        node.type = type;
        return node;
    }

    Node& add_number() {
        Node& node = add(Type::number);
        // The parser finds the end of a number by reading past it, unless the text ends there.
        const char last = text_[accepted_ - 1];
        if (accepted_ < text_.size() || !ascii::is_digit(last)) --accepted_;
        return node;
    }

    bool open(Type type) {
        const auto node = static_cast<std::uint32_t>(document_.nodes_.size());
        add(type);
        if (++depth_ > kMaxDepth) return false;
        open_[depth_] = {node, 0};
        return is_within_limit();
    }

    bool close(std::uint32_t nodes_per_child) {
        const auto [node, children] = open_[depth_--];
        document_.nodes_[node].span = {children / nodes_per_child,
                                       static_cast<std::uint32_t>(document_.nodes_.size())};
        accepted_ = bytes_read();
        return true;
    }

    Expecting expecting() const {
        const auto [node, children] = open_[depth_];
        if (depth_ == 0) return children == 0 ? Expecting::root : Expecting::end;
        if (document_.nodes_[node].type == Type::array)
            return children == 0 ? Expecting::first_item : Expecting::next_item;
        if (children % 2 == 1) return Expecting::member_value;
        return children == 0 ? Expecting::first_key : Expecting::next_key;
    }

    Diagnostic error(const char* code, std::size_t offset, std::string message) const {
        return {code, std::move(message), document_.source_->position(document_.text_.substr(offset))};
    }

    Document document_;
    std::string_view text_;
    std::size_t node_limit_;
    const char* mark_;
    std::size_t accepted_ = 0;                ///< The end of the last token that made an event.
    std::array<Open, kMaxDepth + 1> open_{};  ///< The first stands for the text as a whole.
    int depth_ = 0;
};

Result<Document> Document::parse_file(const Source& source) {
    const std::optional<std::string> blanked = blank_extras(source.text());
    return Builder({source, source.text()}, blanked ? *blanked : source.text(), kMaxFileValues).build();
}

Result<Document> Document::parse(const Source& source, std::string_view part) {
    return Builder({source, part}, part, std::numeric_limits<std::size_t>::max()).build();
}

}  // namespace redoubt::json
