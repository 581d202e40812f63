#include <initializer_list>
#include <string>
#include <utility>

#include <gmock/gmock.h>

#include "core/io/source.hpp"

namespace redoubt {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

/// The text of a file, or else its error.
std::string decoded(std::string bytes) {
    const Result<Source> source = Source::decode("f", std::move(bytes));
    return source ? std::string(source->text()) : to_string(source.error());
}

void expect_decoded(std::initializer_list<std::pair<std::string, std::string>> cases) {
    for (const auto& [bytes, text] : cases) EXPECT_EQ(decoded(bytes), text);
}

template <class Unit>
std::string bytes_of(const std::basic_string<Unit>& text, bool big_endian) {
    std::string bytes;
    for (const Unit unit : text) {
        for (std::size_t i = 0; i < sizeof unit; ++i)
            bytes += static_cast<char>(unit >> 8 * (big_endian ? sizeof unit - 1 - i : i));
    }
    return bytes;
}

TEST(Encoding, ReadsWideTextInEitherOrderWithAnyNumberOfMarks) {
    for (const bool big_endian : {false, true}) {
        for (const std::size_t marks : {0U, 1U, 2U}) {
            EXPECT_EQ(decoded(bytes_of(std::u16string(marks, 0xfeff) + u"0,一村 é😀\r\n0,0", big_endian)),
                      "0,一村 é😀\n0,0");
            EXPECT_EQ(decoded(bytes_of(std::u32string(marks, 0xfeff) + U"0,一村 é😀\r\n0,0", big_endian)),
                      "0,一村 é😀\n0,0");
        }
    }
}

TEST(Encoding, HasOneFormWhateverBeginsAndEndsALine) {
    for (const char* bytes : {"\ufeff\ufeffx\ny\n", "x\r\r\ny\r\r\n", "x\xc2\x85y\u2028", "x\u2029y\n",
                              "x\r\ny\r\n\x1a", "x\ny\n\x1a\x1a\r\n"})
        EXPECT_EQ(decoded(bytes), "x\ny\n");
    EXPECT_EQ(decoded("\"\\\"\u2028\"\u2028"), "\"\\\"\u2028\"\n");
}

TEST(Encoding, ReadsGbk) {
    expect_decoded({
        {"\"\xb4\xe5\xd7\xaf\"", "\"村庄\""},
        {"\"Boss\xcb\xfeX\"", "\"Boss塔X\""},
        {"\"\xb4\xe5\xd5\\\"", "\"村誠\""},            // Its second byte is a backslash.
        {"\"\xb4\xe5\x94\x39\xfc\x36\"", "\"村😀\""},  // Only GB18030 has it.
    });
}

TEST(Encoding, LeavesUtf8Alone) {
    for (const char* text : {"café", "à é", "Ра", "ľ", "λ", "90° ×2", "村庄", "Hawaiʻi", "Größe"})
        EXPECT_EQ(decoded(text), text);
    // These are also common Chinese words in GBK.
    for (const char* text : {"Map (μ²)", "\"ʯ\"", "\"Сľ\"", "±°"}) EXPECT_EQ(decoded(text), text);
    EXPECT_EQ(decoded("\ufeffʯ"), "ʯ");
}

TEST(Encoding, SaysHowToSaveWhatItCannotRead) {
    for (const std::string& bytes : {
             "0\n\"caf\xe9\""s,              // Windows-1252
             "0\n\"For\xeat \xe9pique\""s,   // The same, and valid GBK
             "0\n\"\x83\x5e\x83\x8f\""s,     // Shift-JIS that is valid GBK
             "0\n\"\xb4\xe5\xd7\"\n"s,       // Half a character of GBK
             "\ufeff0\n\xb4\xe5"s,           // GBK after the mark of UTF-8
             "\xff\xfe\n\0x\0\x3d\xd8y\0"s,  // Half a surrogate pair
             "\xff\xfe\n\0\0\0x\0y\0"s,      // A NUL in UTF-16
             "0,0,0\n0,0,0\0\0\0\0"s,
         })
        EXPECT_THAT(decoded(bytes), testing::AllOf(testing::StartsWith("f:1:1: line 2 "),
                                                   HasSubstr("save the file as UTF-8")));
}

TEST(Encoding, MarksACharacterThatIsCutShort) {
    expect_decoded({
        {"\"村\xe5\xba", "\"村\ufffd"},
        {"\"\xe6\x9d", "\"\ufffd"},
        {"\"é\" \"\xf0\x9f\x98", "\"é\" \"\ufffd"},
    });
}

TEST(Encoding, NamesABinaryFile) {
    EXPECT_EQ(decoded("\x89PNG\r\n\x1a\n\0\0"s),
              "f:1:1: the file is a PNG picture, not text; save it as plain text or CSV");
    EXPECT_THAT(decoded("PK\x03\x04\x14\0"s), HasSubstr(".xlsx"));
    EXPECT_THAT(decoded(std::string(64, '\0')), HasSubstr("binary"));
    EXPECT_THAT(decoded("\x01\x02\xff\x80"), HasSubstr("binary"));
}

}  // namespace
}  // namespace redoubt
