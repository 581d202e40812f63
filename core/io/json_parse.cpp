#include <algorithm>
#include <array>
#include <limits>

#include <fmt/format.h>
#include <rapidjson/reader.h>

#include "core/io/json.hpp"
#include "core/io/json_syntax.hpp"
#include "core/io/text.hpp"
#include "core/io/utf8.hpp"

namespace redoubt::json {
namespace {

// We convert the numbers, since RapidJSON 1.1 rounds some wrongly and overflows on a huge exponent.
constexpr unsigned kStrictFlags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag;
constexpr unsigned kFileFlags =
    kStrictFlags | rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag;

/// No text has more nodes than this, since each but the first follows one of these characters.
std::size_t max_nodes(std::string_view text) {
    // Counting would take a good part of the time of a short line.
    constexpr std::size_t kShortLineBytes = 512;
    if (text.size() <= kShortLineBytes) return text.size() / 2 + 1;
    const auto count = [&](char mark) {
        return utf8::count_bytes(text, [mark](char c) { return c == mark; });
    };
    return 1 + count(',') + count(':') + count('[') + count('{');
}

}  // namespace

/// Turns the events of RapidJSON's reader into nodes.
class Document::Builder : public rapidjson::BaseReaderHandler<> {
public:
    Builder(const Source& source, std::string_view text, std::size_t node_limit)
        : document_(source, text), node_limit_(node_limit) {}

    template <unsigned Flags>
    Result<Document> build() && {
        const std::string_view text = document_.text_;
        document_.nodes_.reserve(std::min(max_nodes(text) - 1, node_limit_) + 1);
        const rapidjson::ParseResult parsed = parse<Flags>();
        if (!parsed.IsError()) return std::move(document_);
        if (depth_ > kMaxDepth) return over_limit("is nested deeper", kMaxDepth);
        if (!is_within_limit()) return over_limit("has more values and keys", node_limit_);
        auto [offset, message] = explain_syntax_error(text, refusal_.IsError() ? refusal_ : parsed);
        return error("json-syntax", offset, std::move(message));
    }

    Document build_opening() && {
        if (rapidjson::Reader().Parse<kStrictFlags>(in_, *this)) return std::move(document_);
        std::vector<Node>& nodes = document_.nodes_;
        if (depth_ > 1) nodes.resize(open_[1] + 1);
        if (nodes.empty()) add(Type::null, 0);
        while (nodes[0].next + 1 < nodes.size()) nodes[0].next = nodes[nodes[0].next + 1].next;
        return std::move(document_);
    }

    // NOLINTBEGIN(readability-identifier-naming, bugprone-derived-method-shadowing-base-method): RapidJSON's.
    bool Null() { return add(Type::null, in_.Tell() - 4); }
    bool Bool(bool value) { return add(Type::boolean, in_.Tell() - (value ? 4 : 5)); }
    bool RawNumber(const char* digits, rapidjson::SizeType size, bool /*copy*/) {
        // Most numbers of a replay are never read, so one is converted here only if it may be out of range.
        const std::string_view number(digits, size);
        const bool is_safe =
            size < 300 && std::ranges::none_of(number, [](char c) { return c == 'e' || c == 'E'; });
        if (!is_safe && !parse_number(number))
            return refuse(rapidjson::kParseErrorNumberTooBig, offset_of(digits));
        return add(Type::number, offset_of(digits), size);
    }
    bool String(const char* bytes, rapidjson::SizeType size, bool /*copy*/) {
        const std::size_t offset = offset_of(bytes);
        // RapidJSON 1.1 lets the second half of a surrogate pair stand alone.
        if (has_escapes_ && utf8::find_invalid({bytes, size}) != std::string_view::npos)
            return refuse(rapidjson::kParseErrorStringUnicodeSurrogateInvalid,
                          document_.text_.find("\\u", offset));
        return add(Type::string, offset - 1, size);
    }
    bool Key(const char* bytes, rapidjson::SizeType size, bool copy) { return String(bytes, size, copy); }
    bool StartArray() { return open(Type::array); }
    bool StartObject() { return open(Type::object); }
    bool EndArray(rapidjson::SizeType items) { return close(items); }
    bool EndObject(rapidjson::SizeType members) { return close(members); }
    // NOLINTEND(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)

private:
    std::size_t offset_of(const char* place) const { return place - document_.strings_.data(); }
    std::uint32_t node_count() const { return static_cast<std::uint32_t>(document_.nodes_.size()); }
    bool is_within_limit() const { return node_count() <= node_limit_; }

    bool add(Type type, std::size_t offset, std::uint32_t size = 0) {
        document_.nodes_.push_back({static_cast<std::uint32_t>(offset), size, node_count() + 1, type});
        return is_within_limit();
    }

    bool open(Type type) {
        open_[depth_++] = node_count();
        return add(type, in_.Tell() - 1) && depth_ <= kMaxDepth;
    }

    bool close(std::uint32_t children) {
        Node& node = document_.nodes_[open_[--depth_]];
        node.size = children;
        node.next = node_count();
        return true;
    }

    bool refuse(rapidjson::ParseErrorCode code, std::size_t offset) {
        refusal_.Set(code, offset);
        return false;
    }

    Diagnostic error(const char* code, std::size_t offset, std::string message) const {
        return {code, std::move(message), document_.source_->position(document_.text_.substr(offset))};
    }

    // g++ would otherwise leave a call between any two tokens. Nothing in here may format a message, since
    // flattening a header-only fmt takes it many minutes.
    template <unsigned Flags>
    [[gnu::flatten]] rapidjson::ParseResult parse() {
        return rapidjson::Reader().Parse<Flags>(in_, *this);
    }

    Diagnostic over_limit(std::string_view how, std::size_t limit) const {
        return error("limit", document_.nodes_.back().offset,
                     fmt::format("the JSON {} than the limit of {}", how, limit));
    }

    Document document_;
    std::size_t node_limit_;
    rapidjson::InsituStringStream in_{document_.strings_.data()};
    bool has_escapes_ = document_.text_.find('\\') != std::string_view::npos;
    rapidjson::ParseResult refusal_;                   ///< An error that the reader has let through.
    std::array<std::uint32_t, kMaxDepth + 1> open_{};  ///< The containers whose ends have not come yet.
    int depth_ = 0;
};

Result<Document> Document::parse_file(const Source& source) {
    return Builder(source, source.text(), kMaxFileValues).build<kFileFlags>();
}

Result<Document> Document::parse_with_nan(const Source& source) {
    return Builder(source, source.text(), kMaxFileValues)
        .build<kStrictFlags | rapidjson::kParseNanAndInfFlag>();
}

Document Document::parse_opening(const Source& source) {
    return Builder(source, source.text(), kMaxFileValues).build_opening();
}

Result<Document> Document::parse(const Source& source, std::string_view part) {
    return Builder(source, part, std::numeric_limits<std::size_t>::max()).build<kStrictFlags>();
}

}  // namespace redoubt::json
