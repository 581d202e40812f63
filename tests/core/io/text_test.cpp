#include "core/io/text.hpp"

#include <array>

#include <gmock/gmock.h>

#include "core/io/source.hpp"

namespace redoubt {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Text, TrimsAndSplits) {
    EXPECT_EQ(trim(" \t a b\r\n"), "a b");
    const std::string_view blank = "  ";
    EXPECT_EQ(trim(blank).data(), blank.substr(2).data());
    EXPECT_THAT(split_words(" place\tarcher  1 "), ElementsAre("place", "archer", "1"));
    EXPECT_THAT(split_words(" "), IsEmpty());
    EXPECT_THAT(split_words("\ufeff\u3000à\u00a0村\u2003\u200bb\u00a0"), ElementsAre("à", "村", "b"));
    EXPECT_THAT(split("a,,b,", ','), ElementsAre("a", "", "b", ""));
    EXPECT_EQ(to_lower("AZ@[É"), "az@[É");
}

TEST(Text, ParsesOnlyWholeTextsThatFit) {
    EXPECT_EQ(parse_integer("+010"), 10);
    EXPECT_EQ(parse_integer("-9223372036854775808"), INT64_MIN);
    for (const char* bad : {"", "+", "+-1", " 1", "1 ", "1.0", "0x1", "9223372036854775808"})
        EXPECT_EQ(parse_integer(bad), std::nullopt) << bad;
    EXPECT_EQ(parse_unsigned("18446744073709551615"), UINT64_MAX);
    EXPECT_EQ(parse_unsigned("-1"), std::nullopt);
    EXPECT_EQ(parse_number("+.5e1"), 5.0);
    for (const char* bad : {"", "nan", "inf", "-infinity", "1e999", "1,5", "1s"})
        EXPECT_EQ(parse_number(bad), std::nullopt) << bad;
}

TEST(Text, ReplacesWhatIsNotUtf8OrCannotBeShown) {
    EXPECT_EQ(to_valid_utf8("aé村😀\x1b"), "aé村😀\x1b");
    for (const char* bad : {"\x80", "\xff", "\xc0\xaf", "\xe6\x9d", "\xed\xa0\x80", "\xf4\x90\x80\x80"})
        EXPECT_EQ(to_valid_utf8(std::string("12345678") + bad + "z"), "12345678\ufffdz");
    EXPECT_EQ(printable("a\x1b[0m\tb\xc2\x9b\xff村"), "a\ufffd[0m b\ufffd\ufffd村");
    EXPECT_EQ(quote("it"), "'it'");
    EXPECT_EQ(quote(std::string(79, 'x') + "村"), "'" + std::string(79, 'x') + "...'");
}

TEST(Text, SuggestsOnlyNearWords) {
    constexpr std::array<std::string_view, 3> kWords{"hp", "speed", "damage"};
    EXPECT_EQ(nearest("DAMGAE", kWords), "damage");
    EXPECT_EQ(nearest("ph", kWords), "hp");
    EXPECT_EQ(suggest("sped", kWords), "; did you mean 'speed'?");
    EXPECT_EQ(suggest("colour", kWords), "; expected hp, speed or damage");
    EXPECT_EQ(suggest("colour", {}), "");
    EXPECT_THAT(suggest("colour", std::vector<std::string_view>(25, "x")),
                testing::EndsWith("x or one of 5 more"));
}

TEST(Text, TellsAnotherWordFromAMisspelling) {
    constexpr std::array<std::string_view, 5> kKeys{"hp", "cost", "point", "spawn_point", "spawn_list"};
    for (const char* other : {"count", "spawn_count", "spawn_id", "xp"})
        EXPECT_EQ(nearest(other, kKeys), std::nullopt) << other;
    EXPECT_EQ(nearest("piont", kKeys), "point");
    EXPECT_EQ(nearest("spwan_piont", kKeys), "spawn_point");
}

TEST(Source, HasOneFormWhateverTheLineEnds) {
    for (const char* bytes : {"a\n\nb\n", "a\r\n\r\nb\r\n", "a\r\rb\r",
                              "\xef\xbb\xbf"
                              "a\r\n\nb\r"}) {
        const Source source = *Source::decode("f", bytes);
        EXPECT_EQ(source.text(), "a\n\nb\n");
        ASSERT_EQ(source.line_count(), 3U);
        EXPECT_EQ(source.line(1), "");
        EXPECT_EQ(source.line(2), "b");
    }
    EXPECT_EQ(Source::decode("f", "")->line(0), "");
    EXPECT_EQ(Source::decode("f", "a\nb")->line(1), "b");
}

TEST(Source, CountsColumnsInCharactersAndCutsLongLines) {
    std::string line;
    for (int i = 0; i < 5000; ++i) line += "村";
    const Source source = *Source::decode("f", "é\n" + line + "X" + line + "\n");
    const Position where = source.position(source.text().find('X'));
    EXPECT_EQ(where.line, 2);
    EXPECT_EQ(where.column, 5001);
    EXPECT_EQ(where.excerpt, "..." + line.substr(0, 60) + "X" + line.substr(0, 39) + "...");
    EXPECT_EQ(where.excerpt_column, 24);
    EXPECT_EQ(source.position(source.text().size()).column, 10'002);
}

TEST(Diagnostic, LeavesOutWhatIsUnknown) {
    EXPECT_EQ(to_string({"c", "m"}), "m");
    EXPECT_EQ(to_string({"c", "m", {"f"}}), "f: m");
    EXPECT_EQ(to_string({"c", "m", {"f", 3}}), "f:3: m");
    EXPECT_EQ(to_compiler_style({"c", "m\n", {}, Severity::warning}), "warning: m  [c]");
}

TEST(Diagnostic, PutsTheCaretUnderTheColumn) {
    const Source source = *Source::decode("f", "\t村\x1b x");
    EXPECT_EQ(to_compiler_style({"c", "m", source.position(6)}),
              "f:1:5: error: m [c]\n"
              "     村\ufffd x\n"
              "         ^");
}

}  // namespace
}  // namespace redoubt
