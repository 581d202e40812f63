#include "core/io/code_page.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <optional>

#if __has_include(<iconv.h>)
#include <iconv.h>
#endif

#include <fmt/format.h>

#include "core/io/ascii.hpp"
#include "core/io/text.hpp"
#include "core/io/utf8.hpp"

namespace redoubt {
namespace {

/// Nothing if the system lacks the encoding.
std::optional<std::string> convert([[maybe_unused]] std::string_view bytes,
                                   [[maybe_unused]] const char* encoding) {
#if __has_include(<iconv.h>)
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    std::string text;
    std::string input(bytes);  // iconv takes no pointer to const.
    std::array<char, 4096> buffer{};
    char* in = input.data();
    for (std::size_t left = input.size(); left > 0;) {
        char* out = buffer.data();
        std::size_t room = buffer.size();
        const bool stuck =
            iconv(converter, &in, &left, &out, &room) == std::string_view::npos && errno != E2BIG;
        text.append(buffer.data(), out);
        if (!stuck) continue;
        // Only one byte is given up, so a quote or a line end after it survives.
        text += utf8::kReplacement;
        ++in;
        --left;
    }
    iconv_close(converter);
    return text;
#else
    return std::nullopt;
#endif
}

/// Whether `text` is the start of a UTF-8 character and no more.
bool is_cut_character(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    return lead >= 0xc2 && text.size() < (lead >= 0xf0 ? 4U : 3U) &&
           utf8::first_character(text).size == text.size();
}

std::string from_western(std::string_view bytes) {
    constexpr std::u16string_view kFrom0x80 = u"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
    std::string text;
    while (true) {
        const std::size_t stray = utf8::find_invalid(bytes);
        text += bytes.substr(0, stray);
        if (stray == std::string_view::npos) return text;
        bytes.remove_prefix(stray);
        if (is_cut_character(bytes)) return text += utf8::kReplacement;
        const auto byte = static_cast<unsigned char>(bytes.front());
        utf8::append(text, byte < 0xa0 ? kFrom0x80[byte - 0x80U] : byte);
        bytes.remove_prefix(1);
    }
}

/// Bytes outside ASCII, with the text on either side.
struct Run {
    std::string_view before;
    std::string_view bytes;
    std::string_view after;

    bool follows_letter() const { return !before.empty() && ascii::is_letter(before.back()); }
    bool precedes_letters(std::size_t count) const {
        return after.size() >= count && std::ranges::all_of(after.substr(0, count), ascii::is_letter);
    }
};

/// Takes the next run from `text`. Its bytes are empty if there is none.
Run take_run(std::string_view& text) {
    const std::size_t begin = std::min(utf8::find_non_ascii(text), text.size());
    std::size_t end = begin;
    while (end < text.size() && !utf8::is_ascii(text[end])) ++end;
    const Run run{text.substr(0, begin), text.substr(begin, end - begin), text.substr(end)};
    text = run.after;
    return run;
}

/// Whether a run is a sign that stands alone, or the accented letters of a word as in "Größe".
bool looks_western(const Run& run) {
    const auto is_small_letter = [](char c) { return static_cast<unsigned char>(c) >= 0xdf; };
    const bool in_word = run.follows_letter() && run.precedes_letters(1);
    if (run.bytes.size() > 1)
        return run.bytes.size() == 2 && in_word && std::ranges::all_of(run.bytes, is_small_letter);
    // The second byte of a Chinese or Japanese character is '@' or above, or one of two digits in four bytes.
    const std::string_view next = run.after.substr(0, 2);
    const bool in_four_bytes = (next.size() == 2 && ascii::is_digit(next[0]) && !utf8::is_ascii(next[1])) ||
                               (run.before.size() == 1 && ascii::is_digit(run.before[0]));
    if (next.empty() || next[0] < '@') return !in_four_bytes;
    return in_word || run.precedes_letters(2) || (run.follows_letter() && is_small_letter(run.bytes[0]));
}

/// Whether a run is UTF-8 with a character of three bytes or more, which other encodings rarely form.
bool looks_utf8(const Run& run) {
    return utf8::find_invalid(run.bytes) == std::string_view::npos &&
           2 * utf8::count_characters(run.bytes) < run.bytes.size();
}

bool has_two_kana_in_a_row(std::string_view text) {
    for (int kana = 0; !text.empty();) {
        const utf8::Character character = utf8::first_character(text);
        kana = character.code >= U'ぁ' && character.code <= U'ー' ? kana + 1 : 0;
        if (kana == 2) return true;
        text.remove_prefix(character.size);
    }
    return false;
}

/// Most Shift-JIS is also valid GBK, so it takes kana, or a failure as GBK, to tell.
bool looks_japanese(std::string_view bytes) {
    const auto is_lead = [](char c) { return (static_cast<unsigned char>(c) & 0xe0) == 0x80; };
    if (std::ranges::none_of(bytes, is_lead)) return false;
    const auto is_whole = [](const std::optional<std::string>& text) {
        return text && text->find(utf8::kReplacement) == std::string_view::npos;
    };
    const std::optional<std::string> text = convert(bytes, "CP932");
    return text && is_whole(text) && (has_two_kana_in_a_row(*text) || !is_whole(convert(bytes, "GB18030")));
}

}  // namespace

CodePage guess_code_page(std::string_view bytes) {
    if (is_cut_character(bytes.substr(utf8::find_invalid(bytes)))) return CodePage::western;
    std::int64_t western_lead = 0;
    std::string_view rest = bytes;
    for (Run run = take_run(rest); !run.bytes.empty(); run = take_run(rest)) {
        // Two bytes that are valid UTF-8 are as likely to be GBK, unless they are part of a word.
        const bool is_accent =
            run.follows_letter() && utf8::find_invalid(run.bytes) == std::string_view::npos;
        western_lead += is_accent || looks_western(run) || looks_utf8(run) ? 1 : -1;
    }
    if (western_lead > 0) return CodePage::western;
    return looks_japanese(bytes) ? CodePage::japanese : CodePage::chinese;
}

Result<std::string> from_code_page(std::string_view bytes, CodePage page) {
    if (page == CodePage::western) return from_western(bytes);
    const bool is_chinese = page == CodePage::chinese;
    if (const auto text = convert(bytes, is_chinese ? "GB18030" : "CP932")) return to_valid_utf8(*text);
    return Diagnostic{
        "bad-encoding",
        fmt::format("the file seems to be {}, which this system cannot convert; save it as UTF-8",
                    is_chinese ? "GBK" : "Shift-JIS")};
}

}  // namespace redoubt
