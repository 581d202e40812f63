#include "core/io/json.hpp"

#include <ranges>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/io/json_writer.hpp"
#include "core/io/text.hpp"
#include "core/math/random.hpp"

namespace redoubt::json {
namespace {

using namespace std::string_literals;

static_assert(std::ranges::forward_range<Children<Value>> && std::ranges::forward_range<Children<Member>>);

// NOLINTNEXTLINE(misc-no-recursion): kMaxDepth bounds it.
std::string to_json(Value value) {
    std::vector<std::pair<std::string_view, std::string>> children;
    for (const Value item : value.items()) children.emplace_back("", to_json(item));
    for (const Member member : value.members()) children.emplace_back(member.name(), to_json(member.value));
    std::string text;
    Writer out(text);
    const auto fill = [&] {
        for (const auto& [name, json] : children)
            (value.type() == Type::object ? out.key(name) : out).literal(json);
    };
    switch (value.type()) {
        case Type::null: out.null(); break;
        case Type::boolean: out.value(*value.boolean()); break;
        case Type::number: out.value(*value.number()); break;
        case Type::string: out.value(*value.string()); break;
        case Type::array: out.array(fill); break;
        case Type::object: out.object(fill); break;
    }
    return text;
}

/// A file's content written anew, or else its error.
std::string reread(std::string text) {
    const Result<Source> source = Source::decode("f", std::move(text));
    if (!source) return to_string(source.error());
    const Result<Document> document = Document::parse_file(*source);
    return document ? to_json(document->root()) : to_string(document.error());
}

TEST(Json, KeepsOrderAndRepeats) {
    const std::string text = R"({"b":[1,-2.5,[],{}],"a":{"x":null},"b":[true,false,"q\"\\\n\u0000村"]})";
    EXPECT_EQ(reread(text), text);
    const Source source = *Source::decode("f", text);
    const Document document = *Document::parse_file(source);
    const Value root = document.root();
    EXPECT_EQ(root.size(), 3U);
    EXPECT_EQ(root.find("b")->size(), 4U);
    EXPECT_FALSE(root.find("x"));
    EXPECT_TRUE(root.items().empty());
    EXPECT_TRUE(root.find("b")->members().empty());
    EXPECT_FALSE(root.number() || root.integer() || root.string() || root.boolean());
}

TEST(Json, GivesAnIntegerOnlyWhenItIsExact) {
    const Source source = *Source::decode(
        "f", "[1.0, 1e3, 9223372036854775807, -7, 3.9, 9223372036854775808, 9007199254740993.0]");
    const Document document = *Document::parse_file(source);
    std::vector<std::optional<std::int64_t>> integers;
    for (const Value item : document.root().items()) integers.push_back(item.integer());
    EXPECT_THAT(integers,
                testing::ElementsAre(1, 1000, INT64_MAX, -7, std::nullopt, std::nullopt, std::nullopt));
}

TEST(Json, KnowsWhereEachValueBegins) {
    const Source source = *Source::decode("f", "skip\n [12,[3],/* 村 */ \"\\u6751\" ,-1e2,{\"k\" :null}]");
    const Source file = *Source::decode("f", std::string(source.line(1)));
    const Document document = *Document::parse_file(file);
    std::vector<int> columns;
    for (const Value item : document.root().items()) {
        columns.push_back(item.position().column);
        for (const Member member : item.members())
            columns.insert(columns.end(), {member.key.position().column, member.value.position().column});
    }
    EXPECT_THAT(columns, testing::ElementsAre(3, 6, 18, 28, 33, 34, 39));

    const Document part = *Document::parse(source, source.line(1).substr(5, 3));
    EXPECT_EQ(to_string({"", "", (*part.root().items().begin()).position()}), "f:2:7: ");
    EXPECT_EQ(to_string(Document::parse(source, source.line(1)).error()),
              "f:2:10: expected a value, but found '/*'");
}

TEST(Json, TakesCommentsAndTrailingCommasOnlyInFiles) {
    EXPECT_EQ(reread("// \"\n{\"a//\\\"\": [1, /* ], */ ], \"b\": \",]\", // x\n}// end"),
              R"({"a//\"":[1],"b":",]"})");
    const Source source = *Source::decode("f", "[1,]");
    EXPECT_FALSE(Document::parse(source, source.text()));
}

TEST(Json, ExplainsSyntaxErrors) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "1:1: expected a value, but the text ends here"},
        {"[1\n 2]", "2:2: expected ',' or ']', but found '2'"},
        {"[1}", "1:3: expected ',' or ']', but found '}'"},
        {"[01]", "1:3: expected ',' or ']', but found '1'; a number cannot start with 0"},
        {"[1", "1:3: expected ',' or ']', but the text ends here"},
        {"[,]", "1:2: expected a value, but found ','"},
        {"[1,,]", "1:4: expected a value, but found ','"},
        {R"({"a":1 "b":2})", "1:8: expected ',' or '}', but found a string"},
        {R"({"a" 1})", "1:6: expected ':', but found '1'"},
        {R"({"a"：1})", "1:5: expected ':', but found '：'; JSON takes only ASCII punctuation"},
        {"{hp: 1}", "1:2: expected a key in double quotes, but found 'hp'"},
        {"[True]",
         "1:2: expected a value, but found 'True'; a word other than true, false or null needs double "
         "quotes"},
        {"{'a': 1}", "1:2: expected a key in double quotes, but found ''a''; JSON takes only double quotes"},
        {"[“a”]", "1:2: expected a value, but found '“'; JSON takes only straight double quotes"},
        {R"({"a”: 1, "b": 2})",
         "1:4: a curly quote does not close a string; JSON takes only straight double quotes"},
        {"[\"a”\n]", "1:4: a curly quote does not close a string; JSON takes only straight double quotes"},
        {R"(["“a”" 1])", "1:8: expected ',' or ']', but found '1'"},
        {"[1、2]", "1:3: expected ',' or ']', but found '、'; JSON takes only ASCII punctuation"},
        {"[１]", "1:2: expected a value, but found '１'; JSON takes only ASCII digits"},
        {"[\u00a01]", "1:2: expected a value, but found '\u00a0'; U+00A0 is not a space that JSON takes"},
        {"# x\n1", "1:1: expected a value, but found '#'; a comment starts with //"},
        {R"({"a":1,5})",
         "1:8: expected a key in double quotes, but found '5'; a number takes a decimal point, and no comma"},
        {"```\n1", "1:1: expected a value, but found '```'; remove the Markdown fence around the JSON"},
        {"[.5]", "1:2: '.5' is not a valid number, or is too large"},
        {"[1e999]", "1:2: '1e999' is not a valid number, or is too large"},
        {"[1.]", "1:2: '1.' is not a valid number, or is too large"},
        {"[\"a\n\"]", "1:2: this string has no closing quote"},
        {"[\"a", "1:2: this string has no closing quote"},
        {"[\"a\tb\"]", R"(1:4: a control character in a string must be escaped, as in \t)"},
        {R"(["C:\maps"])", R"(1:5: this escape is not valid; write a backslash as \\)"},
        {R"(["a\udc00"])", R"(1:4: this escape is not valid; write a backslash as \\)"},
        {"[9e308]", "1:2: '9e308' is not a valid number, or is too large"},
        {"[nul]",
         "1:2: expected a value, but found 'nul'; a word other than true, false or null needs double quotes"},
        {"[1//\"", "1:6: expected ',' or ']', but the text ends here"},
        {"[1 / x", "1:4: a comment starts with //"},
        {"[1 /* x", "1:4: this comment is never closed"},
        {"{} x", "1:4: expected nothing more, but found 'x'"},
    };
    for (const auto& [text, message] : cases) EXPECT_EQ(reread(text), "f:" + message);
    for (const std::string& text : {"[1, 2, 3]\0x"s, "1234567890\0"s})
        EXPECT_THAT(reread(text), testing::HasSubstr("binary"));
}

TEST(Json, LimitsItsDepth) {
    const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
    EXPECT_EQ(reread(nested(64)), nested(64));
    EXPECT_EQ(reread(nested(100'000)), "f:1:65: the JSON is nested deeper than the limit of 64");
}

TEST(Json, LimitsTheValuesInAFile) {
    std::string text = "[";
    for (std::size_t i = 1; i < kMaxFileValues; ++i) text.append("0,", 2);
    const Source inside = *Source::decode("f", text + ']');
    EXPECT_EQ(Document::parse_file(inside)->root().size(), kMaxFileValues - 1);
    EXPECT_EQ(reread(text + "0]"),
              "f:1:40000000: the JSON has more values and keys than the limit of 20000000");
}

RC_GTEST_PROP(Json, AnyTokensGiveAnErrorOrAStableDocument, ()) {
    const auto token =
        rc::gen::element<std::string>("[", "]", "{", "}", ",", ":", "\"", "\"k\":", "\\", "1", "-", "e",
                                      "null", "/*", "*/", "//", "\n", "\0"s, "村", "\ufeff");
    for (int round = 0; round < 20; ++round) {
        std::string text = *rc::gen::element("", "[", "{\"k\":");
        for (int n = *rc::gen::inRange(0, 8); n > 0; --n) text += *token;
        const std::string result = reread(text);
        RC_ASSERT(result.starts_with("f:") || reread(result) == result);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): kMaxDepth bounds it.
void expect_at_its_offset(Value value, std::string_view text) {
    constexpr std::array<std::string_view, 6> kFirstBytes{"n", "tf", "-0123456789", "\"", "[", "{"};
    const std::string_view first_bytes = kFirstBytes.at(static_cast<std::size_t>(value.type()));
    EXPECT_NE(first_bytes.find(text.at(value.offset())), std::string_view::npos) << text;
    for (const Value item : value.items()) expect_at_its_offset(item, text);
    for (const Member member : value.members()) {
        expect_at_its_offset(member.key, text);
        expect_at_its_offset(member.value, text);
    }
}

TEST(Json, EditedTextHasItsValuesOrItsErrorInPlace) {
    const std::vector<std::string_view> tokens =
        split(R"([ ] { } , : " "k": 0 - .5 e true \ \u /* // ” )", ' ');
    const std::string whole = R"({"a":[1,-20,[],{},"x\"",true,null],"b":{"c":[[false]],"":0}})";
    Pcg32 random = Pcg32::seeded(1);
    int valid = 0;
    for (int round = 0; round < 5000; ++round) {
        std::string text = whole;
        for (int edit = 0; edit <= round % 2; ++edit)
            text.replace(random.below(static_cast<std::uint32_t>(text.size())), random.below(3),
                         tokens[random.below(static_cast<std::uint32_t>(tokens.size()))]);
        const Source source = *Source::decode("f", to_valid_utf8(text));
        const Result<Document> document = Document::parse_file(source);
        if (document) expect_at_its_offset(document->root(), source.text());
        EXPECT_TRUE(document || document.error().where.column > 0) << text;
        valid += document ? 1 : 0;
    }
    EXPECT_GT(valid, 200);
}

RC_GTEST_PROP(JsonWriter, AnyTextAndNumberReadBack,
              (const std::string& text, double number, std::int64_t whole)) {
    std::string written;
    Writer out(written);
    out.object([&] {
        out.member("text", text);
        out.member("number", number);
        out.member("whole", whole);
    });
    const Source source = *Source::decode("f", written);
    const Document document = *Document::parse(source, source.text());
    RC_ASSERT(std::string(*document.root().find("text")->string()) == to_valid_utf8(text));
    RC_ASSERT(*document.root().find("number")->number() == number);
    RC_ASSERT(*document.root().find("whole")->integer() == whole);
}

TEST(JsonWriterDeathTest, RefusesAnIntegerThatWouldTurnNegative) {
    EXPECT_DEATH(written([](Writer& out) { out.value(UINT64_MAX); }), "");
}

TEST(JsonWriter, EscapesWhatATerminalMightObey) {
    EXPECT_EQ(written([](Writer& out) { out.value("\x1b\x7f\xc2\x9b é村\xff"); }),
              "\"\\u001B\\u007f\\u009b \\u00e9村\ufffd\"");
}

TEST(JsonWriter, OpensContainersDownToADepth) {
    std::string text;
    Writer out(text, 2);
    const auto pair = [&] {
        out.value(0.1);
        out.value(1e3);
    };
    out.object([&] {
        out.key("open").array([&] { out.object([&] { out.key("deep").array(pair); }); });
        out.on_one_line([&] { out.key("line").array(pair); });
        out.key("empty").array([] {});
    });
    EXPECT_EQ(text, R"({
  "open": [
    {"deep": [0.1, 1000]}
  ],
  "line": [0.1, 1000],
  "empty": []
})");
}

TEST(JsonOpening, HasTheMembersThatComeBeforeTheCut) {
    const auto opening = [](const std::string& text) {
        const Source source = *Source::decode("", text);
        return to_json(Document::parse_opening(source).root());
    };
    EXPECT_EQ(opening(""), "null");
    EXPECT_EQ(opening("not JSON"), "null");
    EXPECT_EQ(opening(R"({"a":[1],"b":"x)"), R"({"a":[1]})");
    EXPECT_EQ(opening(R"({"a":[1],"b":{"c":[2,{"d")"), R"({"a":[1],"b":{}})");
    const std::string whole = R"({"a":[1,{"b":null}],"c":"d","e":{"f":true}})";
    EXPECT_EQ(opening(whole), whole);
    for (std::size_t size = 1; size < whole.size(); ++size) EXPECT_EQ(opening(whole.substr(0, size))[0], '{');
}

}  // namespace
}  // namespace redoubt::json
