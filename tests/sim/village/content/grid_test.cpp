#include "sim/village/content/grid.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace redoubt {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// A map with every cell written in full, or else its first error.
std::string reread(const std::string& text) {
    const Source source = *Source::decode("f", text);
    const Result<std::vector<Row>> rows = split_grid(source);
    if (!rows) return to_string(rows.error());
    const FieldSeparator mark = find_field_separator(*rows);
    std::string map;
    for (const Row& row : *rows) {
        for (const std::string_view cell : row) {
            const std::optional<CellFields> fields = parse_cell(cell, mark);
            if (!fields) return to_string({"", explain_bad_cell(cell, mark), source.position(cell)});
            const auto [terrain, decoration, direction, flag] = *fields;
            map += fmt::format(R"({}\{}\{}\{},)", terrain, decoration, direction, flag);
        }
        map.back() = '\n';
    }
    return map;
}

constexpr const char* kClean = R"(7\-1\4\1,0\-1\4\-1,0\-1\0\0
5\-1\0\-1,6\2\0\-1,0\-1\0\-1
)";

/// The same map in short, with `before` and `after` around each row, and other separators.
std::string saved(std::string_view before, std::string_view separator, std::string_view after,
                  std::string_view mark = "\\") {
    return fmt::format("{0}7{3}-1{3}4{3}1{1}0{3}-1{3}4{1}0{3}-1{3}0{3}0{2}\n{0}5{1}6{3}2{1}0{2}\n", before,
                       separator, after, mark);
}

TEST(Grid, TakesAnySeparatorQuotesAndPadding) {
    for (const char* separator : {",", ";", "\t", "|", " , ", ",\t", "\u00a0;\u3000", "，", "；"})
        EXPECT_EQ(reread(saved("", separator, "")), kClean) << separator;
    for (const std::string& text :
         {saved("\"", "\",\"", "\""), saved("\" ", " \"; \"", "\";\"\""), saved("=\"", "\",=\"", "\""),
          saved("'", ",'", ""), saved("\"", ",", "\";;"), saved("", ",", ",,\n\n,,,, "),
          ";;;;\n" + saved(";;", ";", ";"), saved("\t", "\t", "\t"), "sep=;\n" + saved("", ";", ""),
          "\"SEP=:\"\n" + saved("", ":", "")})
        EXPECT_EQ(reread(text), kClean) << text;
}

TEST(Grid, TakesAnyMarkBetweenFields) {
    for (const char* mark : {"/", R"(\\)", " \\ ", "＼", ".0\\"})
        EXPECT_EQ(reread(saved("", ",", "", mark)), kClean) << mark;
    EXPECT_EQ(reread(R"(７\−1\4)"), "7\\-1\\4\\-1\n");
}

TEST(Grid, SkipsTitlesAndComments) {
    for (const std::string above :
         {"Level 1", "第一关,,", "\"Meadow, by Li, 2024\"", "Meadow\n\nAuthor,Li\nSaved,2024/01/02\n-----",
          "# a, b, c", "// 0,0,0", "#meadow", R"(C:\maps\1.csv)"})
        EXPECT_EQ(reread(above + "\n" + kClean), kClean) << above;
    EXPECT_EQ(reread("Meadow, by Li, 2024\n" + saved("", ";", "")), kClean);
    EXPECT_EQ(reread(saved("", ",", "\n# a road")), kClean);
    EXPECT_EQ(reread(std::string("```csv\n") + kClean + "```"), kClean);
}

TEST(Grid, NeverTakesABrokenRowForATitle) {
    for (const std::string row : {"grass,0,0", "O,O,O", "#REF!,0,0", "#,#,#", "tree,tree,tree", "0 0 0",
                                  "0;0;0", R"(xx0\-1\4)", "x,0", ",0,0", "0,,0"})
        EXPECT_THAT(reread(row + "\n" + kClean), StartsWith("f:1:")) << row;
    EXPECT_THAT(reread(kClean + std::string("the end")), StartsWith("f:3:1: "));
}

TEST(Grid, NamesWhatItWillNotGuess) {
    for (const std::string header : {"0,1,2", "1,2,3", ",0,1,2"})
        EXPECT_THAT(reread(header + "\n" + kClean), HasSubstr("the first row seems to number the columns"));
    EXPECT_THAT(reread("1,0\n2,0\n3,0"), HasSubstr("the first column seems to number the rows"));
    EXPECT_THAT(reread(std::string("A,B,C\n") + kClean), HasSubstr("could be a title, a header or a row"));
    for (const std::string date : {"2001/2/3", "1/2/2003", "01/02/03", "2003-01-02", "01.02.2003", "2-Jan",
                                   "Jun-57", "1月2日", "37623"})
        EXPECT_THAT(reread(date + ",0/-1/0/0,0"), StartsWith("f:1:1: a spreadsheet seems")) << date;
    EXPECT_THAT(reread(R"(0\\4,0\-1\0\0)"), StartsWith("f:1:1: a cell is up to four"));
    EXPECT_THAT(reread("0;1,5\n0;2,5"), HasSubstr("'1,5'"));
    EXPECT_THAT(reread("0,,0"), testing::EndsWith("this one is empty"));
}

}  // namespace
}  // namespace redoubt
