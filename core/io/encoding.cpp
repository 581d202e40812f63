#include "core/io/encoding.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include <fmt/format.h>

#include "core/io/code_page.hpp"
#include "core/io/utf8.hpp"

namespace redoubt {
namespace {

constexpr std::string_view kUtf8Mark = "\ufeff";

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

Diagnostic binary(std::string_view evidence) {
    return {"bad-encoding", fmt::format("the file is binary or damaged, not text: it has {}", evidence)};
}

/// UTF-16 or UTF-32, in one byte order.
struct WideForm {
    std::size_t unit_bytes;
    bool big_endian;

    char32_t unit_at(std::string_view bytes, std::size_t offset) const {
        char32_t unit = 0;
        for (std::size_t i = 0; i < unit_bytes; ++i)
            unit =
                unit << 8 | static_cast<unsigned char>(bytes[offset + (big_endian ? i : unit_bytes - 1 - i)]);
        return unit;
    }
};

/// UTF-32 goes first, because its mark begins with that of UTF-16.
constexpr std::array<WideForm, 4> kWideForms{{{4, false}, {4, true}, {2, false}, {2, true}}};

std::optional<WideForm> marked_form(std::string_view bytes) {
    for (const WideForm form : kWideForms) {
        if (bytes.size() >= form.unit_bytes && form.unit_at(bytes, 0) == 0xfeff) return form;
    }
    return std::nullopt;
}

/// The form in which most of the bytes are ASCII text, if that is at least an eighth of them.
std::optional<WideForm> likely_form(std::string_view bytes) {
    std::optional<WideForm> best;
    std::size_t most = std::max<std::size_t>(bytes.size() / 8, 2);
    for (const WideForm form : kWideForms) {
        std::size_t ascii_bytes = 0;
        for (std::size_t at = 0; at + form.unit_bytes <= bytes.size(); at += form.unit_bytes) {
            const char32_t unit = form.unit_at(bytes, at);
            if (unit >= '\t' && unit <= '~') ascii_bytes += form.unit_bytes;
        }
        if (ascii_bytes <= most) continue;
        best = form;
        most = ascii_bytes;
    }
    return best;
}

std::string from_wide(std::string_view bytes, WideForm form) {
    const auto is_surrogate = [](char32_t unit, char32_t first) {
        return unit >= first && unit < first + 0x400;
    };
    std::string text;
    text.reserve(bytes.size() / form.unit_bytes);
    while (bytes.size() >= form.unit_bytes) {
        char32_t code = form.unit_at(bytes, 0);
        bytes.remove_prefix(form.unit_bytes);
        if (form.unit_bytes == 2 && is_surrogate(code, 0xd800) && bytes.size() >= 2 &&
            is_surrogate(form.unit_at(bytes, 0), 0xdc00)) {
            code = 0x10000 + ((code - 0xd800) << 10) + (form.unit_at(bytes, 0) - 0xdc00);
            bytes.remove_prefix(2);
        }
        utf8::append(text, code);
    }
    // Tools that know nothing of wide text end it with a single byte.
    if (!bytes.empty() && bytes != "\n" && bytes != "\x1a") text += utf8::kReplacement;
    return text;
}

/// Removes the byte-order marks that open `text`, and says whether there were any.
bool remove_marks(std::string& text) {
    std::size_t size = 0;
    while (std::string_view(text).substr(size).starts_with(kUtf8Mark)) size += kUtf8Mark.size();
    text.erase(0, size);
    return size > 0;
}

/// Control characters other than white space, Ctrl-Z and escape.
bool is_binary_byte(char c) {
    return static_cast<unsigned char>(c) < ' ' && (c < '\t' || c > '\r') && c != '\x1a' && c != '\x1b';
}

Result<std::string> from_narrow(std::string bytes) {
    const bool marked = remove_marks(bytes);
    if (utf8::find_invalid(bytes) == std::string_view::npos) return bytes;
    if (std::ranges::any_of(bytes, is_binary_byte)) return binary("control characters and is not UTF-8");
    return from_code_page(bytes, marked ? CodePage::western : guess_code_page(bytes));
}

}  // namespace

Result<std::string> to_utf8(std::string bytes) {
    for (const auto& [opening, what] : kSignatures) {
        if (!bytes.starts_with(opening)) continue;
        return Diagnostic{"bad-encoding",
                          fmt::format("the file is {}, not text; save it as plain text or CSV", what)};
    }
    const std::size_t nul = bytes.find('\0');
    std::optional<WideForm> form = marked_form(bytes);
    if (!form && nul == std::string_view::npos) return from_narrow(std::move(bytes));
    if (!form) form = likely_form(bytes);
    if (form) {
        std::string text = from_wide(bytes, *form);
        remove_marks(text);
        if (text.find('\0') == std::string_view::npos) return text;
    }
    return binary(form ? "NUL characters" : fmt::format("a NUL byte at offset {}", nul));
}

}  // namespace redoubt
