#include "core/io/json_writer.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include <fmt/format.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include "core/io/text.hpp"
#include "core/io/utf8.hpp"

namespace redoubt::json {
namespace {

// Where fmt is header-only, g++ would spend many minutes flattening all of it into `Output::string`.
[[gnu::noinline]] void escape(rapidjson::StringBuffer& out, unsigned code) {
    fmt::format_to(out.PushUnsafe(6), "\\u{:04x}", code);
}

/// UTF-8 in which DEL and the characters of two bytes are escaped, which keeps terminals' controls out.
/// Longer ones, such as Chinese, stay legible.
struct TerminalSafe : rapidjson::UTF8<> {
    // NOLINTNEXTLINE(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)
    static void EncodeUnsafe(rapidjson::StringBuffer& out, unsigned code) {
        if (code < 0x7f || code > 0x7ff)
            UTF8::EncodeUnsafe(out, code);
        else
            escape(out, code);
    }
};

using CompactWriter = rapidjson::Writer<rapidjson::StringBuffer, rapidjson::UTF8<>, TerminalSafe>;

}  // namespace

/// RapidJSON's PrettyWriter spreads every object over lines, so this takes its place.
class Writer::Output : CompactWriter {
public:
    Output(std::string& text, bool has_spaces)
        : CompactWriter(&allocator_), text_(text), buffer_(&allocator_), has_spaces_(has_spaces) {
        Reset(buffer_);
    }

    int depth() const { return static_cast<int>(level_stack_.GetSize() / sizeof(Level)); }

    // g++ would otherwise leave a call for each byte.
    [[gnu::flatten]] void string(std::string_view text, int line_depth) {
        separate(line_depth);
        // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it.
        WriteString(text.data(), static_cast<rapidjson::SizeType>(text.size()));
        flush();
    }

    void literal(std::string_view json, int line_depth) {
        separate(line_depth);
        flush();
        text_ += json;
    }

    void open(char bracket, int line_depth) {
        literal({&bracket, 1}, line_depth);
        new (level_stack_.Push<Level>()) Level(bracket == '[');
    }

    void close(char bracket, int line_depth) {
        if (depth() <= line_depth && level_stack_.Top<Level>()->valueCount > 0) new_line(depth() - 1);
        bracket == ']' ? EndArray() : EndObject();
        flush();
    }

private:
    /// Writes what comes before a key or a value.
    void separate(int line_depth) {
        Prefix(rapidjson::kStringType);
        if (!has_spaces_ || depth() == 0) return;
        const Level& level = *level_stack_.Top<Level>();
        if (depth() <= line_depth && (level.inArray || level.valueCount % 2 == 1))
            new_line(depth());
        else if (level.valueCount > 1)
            buffer_.Put(' ');
    }

    void new_line(int indent) {
        buffer_.Put('\n');
        rapidjson::PutN(buffer_, ' ', 2 * static_cast<std::size_t>(indent));
    }

    void flush() {
        text_.append(buffer_.GetString(), buffer_.GetSize());
        buffer_.Clear();
    }

    rapidjson::CrtAllocator allocator_;
    std::string& text_;
    rapidjson::StringBuffer buffer_;
    bool has_spaces_;
};

Writer::Writer(std::string& out, int open_depth)
    : output_(std::make_unique<Output>(out, open_depth > 0)), line_depth_(open_depth) {}

Writer::~Writer() = default;

Writer& Writer::key(std::string_view name) {
    value(name);
    return *this;
}

void Writer::value(std::string_view text) {
    std::string repaired;
    if (utf8::find_invalid(text) != std::string_view::npos) text = repaired = to_valid_utf8(text);
    output_->string(text, line_depth_);
}

void Writer::value(double number) {
    REDOUBT_ASSERT(std::isfinite(number));
    std::array<char, 400> digits;  // The longest double without an exponent takes 327.
    const auto written =
        std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::fixed);
    literal({digits.data(), written.ptr});
}

void Writer::integer(std::int64_t number) {
    const fmt::format_int digits(number);
    literal({digits.data(), digits.size()});
}

void Writer::literal(std::string_view json) { output_->literal(json, line_depth_); }
void Writer::open(char bracket) { output_->open(bracket, line_depth_); }
void Writer::close(char bracket) { output_->close(bracket, line_depth_); }
int Writer::depth() const { return output_->depth(); }

}  // namespace redoubt::json
