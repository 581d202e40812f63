#include "core/io/encoding.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#if __has_include(<iconv.h>)
#include <iconv.h>
#endif

#include <fmt/format.h>
#include <rapidjson/encodedstream.h>

#include "core/io/text.hpp"
#include "core/io/utf8.hpp"

namespace redoubt {
namespace {

constexpr std::string_view kByteOrderMark = "\ufeff";

/// How a kind of file begins that people mistake for text.
struct Signature {
    std::string_view opening;
    std::string_view what;
};

constexpr std::array kSignatures{
    Signature{"\x89PNG", "a PNG picture"},
    Signature{"\xff\xd8\xff", "a JPEG picture"},
    Signature{"PK\x03\x04", "a zip archive or an .xlsx, .ods or .docx document"},
    Signature{"\xd0\xcf\x11\xe0\xa1\xb1", "an .xls or .doc document"},
    Signature{"\x1f\x8b", "a gzip archive"},
    Signature{"%PDF-", "a PDF document"},
    Signature{"{\\rtf", "an RTF document"},
};

/// The error for a file of which only `good_text` could be read.
Diagnostic unreadable_after(std::string_view good_text) {
    return {"bad-encoding",
            fmt::format("line {} is not text in UTF-8, UTF-16 or GBK; save the file as UTF-8, unless it is "
                        "binary or damaged",
                        std::ranges::count(good_text, '\n') + 1)};
}

/// Whether `rest` is the start of a character and no more, as at the end of a recording after a crash.
bool is_cut_character(std::string_view rest) {
    const auto lead = static_cast<unsigned char>(rest.front());
    return lead >= 0xc2 && lead <= 0xf4 && utf8::first_character(rest).size == rest.size();
}

/// Windows-1252 and Shift-JIS can be valid GBK too, and would be garbled without a word. They have about one
/// byte above 0xa0 to a character, where common Chinese has two.
bool is_chinese(std::string_view gbk, std::string_view text) {
    const auto count_from = [](std::string_view bytes, unsigned char least) {
        return std::ranges::count_if(bytes, [least](unsigned char byte) { return byte >= least; });
    };
    return 4 * count_from(gbk, 0xa1) > 5 * count_from(text, 0xc0);
}

}  // namespace

Result<std::string> from_gbk([[maybe_unused]] std::string bytes) {
#if __has_include(<iconv.h>)
    if (iconv_t converter = iconv_open("UTF-8", "GB18030");
        reinterpret_cast<std::intptr_t>(converter) != -1) {
        std::string text(2 * bytes.size(), '\0');
        char* in = bytes.data();
        char* out = text.data();
        std::size_t left = bytes.size();
        std::size_t room = text.size();
        iconv(converter, &in, &left, &out, &room);
        iconv_close(converter);
        text.resize(text.size() - room);
        if (left > 0) return unreadable_after(text);
        return text;
    }
#endif
    return Diagnostic{"bad-encoding",
                      "the file is not UTF-8, and this system cannot convert GBK; save it as UTF-8"};
}

Result<std::string> to_utf8(std::string bytes) {
    for (const auto& [opening, what] : kSignatures) {
        if (!bytes.starts_with(opening)) continue;
        return Diagnostic{"bad-encoding",
                          fmt::format("the file is {}, not text; save it as plain text or CSV", what)};
    }
    rapidjson::MemoryStream memory(bytes.data(), bytes.size());
    rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> in(memory);
    const bool is_wide = in.GetType() != rapidjson::kUTF8;
    if (is_wide) {
        std::string text;
        // The stream gives a zero at its end, and for a NUL.
        for (unsigned code = 0; in.Peek() != 0; utf8::append(text, code)) {
            if (!rapidjson::AutoUTF<unsigned>::Decode(in, &code)) return unreadable_after(text);
        }
        if (in.Tell() < bytes.size()) return unreadable_after(text);
        bytes = std::move(text);
    }
    std::string_view text = bytes;
    while (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos)
        return unreadable_after(text.substr(0, nul));

    const std::size_t invalid = utf8::find_invalid(text);
    if (invalid == std::string_view::npos) return std::move(bytes.erase(0, bytes.size() - text.size()));
    if (is_cut_character(text.substr(invalid))) return to_valid_utf8(text);
    if (is_wide || in.HasBOM()) return unreadable_after(text.substr(0, invalid));
    Result<std::string> converted = from_gbk(bytes);
    if (converted && !is_chinese(bytes, *converted)) return unreadable_after(text.substr(0, invalid));
    return converted;
}

}  // namespace redoubt
