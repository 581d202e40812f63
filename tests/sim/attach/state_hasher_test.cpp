#include "sim/attach/state_hasher.hpp"

#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace redoubt::attach {
namespace {

StateDigest digest_of_text(std::string_view text) {
    static StateHasher hasher;
    const Source source = Source::of_line(text);
    const Result<json::Document> document = json::Document::parse_with_nan(source);
    return digest_of(document->root(), hasher);
}

Hash hash_of_text(std::string_view text) { return digest_of_text(text).hash().whole(); }

TEST(StateHasher, IgnoresOrderAndSpelling) {
    for (const auto& [a, b] :
         {std::pair(R"({"a":1,"b":{"c":2,"d":3}})", R"({"b":{"d":3,"c":2},"a":1})"),
          {R"({"l":[{"id":1,"x":2},{"id":"b"}]})", R"({"l":[{"id":"b"},{"x":2,"id":1.0}]})"},
          {R"({"a":[1,0,100,0.5]})", R"({"a":[1.0,-0.0,1e2,5e-1]})"},
          {R"({"a":1000000000000000000})", R"({"a":1e18})"},
          {R"({"a":10000000000000000000})", R"({"a":1e19})"},
          {R"({"a":"\u00e9"})", R"({"a":"é"})"}})
        EXPECT_EQ(hash_of_text(a), hash_of_text(b)) << a;
}

TEST(StateHasher, TellsEverythingElseApart) {
    const std::vector<std::string_view> members{R"("a":null)",
                                                R"("a":0)",
                                                R"("a":false)",
                                                R"("a":"")",
                                                R"("a":[])",
                                                R"("a":{})",
                                                R"("b":[])",
                                                R"("a":1)",
                                                R"("a":true)",
                                                R"("a":"1")",
                                                R"("a":[1])",
                                                R"("a":[[1]])",
                                                R"("a":[0])",
                                                R"("a":[0,0])",
                                                R"("a":[1,2])",
                                                R"("a":[2,1])",
                                                R"("a":[[1],[2]])",
                                                R"("a":[[1,2],[]])",
                                                R"("a":1,"b":2)",
                                                R"("a":2,"b":1)",
                                                R"("a":{"b":1},"b":{"a":2})",
                                                R"("a":{"a":2},"b":{"b":1})",
                                                R"("a":-1)",
                                                R"("a":18446744073709551615)",
                                                R"("a":9007199254740992)",
                                                R"("a":9007199254740993)",
                                                R"("a":0.1)",
                                                R"("a":0.10000000000000002)",
                                                R"("a":NaN)",
                                                R"("a":"NaN")",
                                                R"("a":Infinity)",
                                                R"("a":-Infinity)",
                                                R"("a":[{"x":1},{"x":2}])",
                                                R"("a":[{"x":2},{"x":1}])",
                                                R"("a":[{"id":1},2])",
                                                R"("a":[2,{"id":1}])",
                                                R"("a":[{"id":1}])",
                                                R"("b":[{"id":1}])",
                                                R"("a":[{"id":1,"x":null}])",
                                                R"("a":[{"id":1},{"id":1}])",
                                                R"("a":[{"id":1,"x":5},{"id":2,"x":6}])",
                                                R"("a":[{"id":1,"x":6},{"id":2,"x":5}])",
                                                R"("a":{"b":[{"id":1},{"id":2}]})",
                                                R"("a":{"b":[{"id":2},{"id":1}]})",
                                                ""};
    std::set<Hash> seen;
    for (const std::string_view text : members)
        EXPECT_TRUE(seen.insert(hash_of_text(fmt::format("{{{}}}", text))).second) << text;
}

TEST(StateHasher, GivesEachListASection) {
    const StateDigest digest =
        digest_of_text(R"({"z":[{"id":1},{"id":2}],"input":[],"plain":[1],"hero":{"id":1}})");
    std::vector<std::string> names;
    for (const SectionHash& section : digest.hash().sections) names.emplace_back(section.name);
    EXPECT_THAT(names, testing::ElementsAre("game", "input[]", "z"));
    EXPECT_EQ(digest.lists.back().count, 2);
    EXPECT_EQ(digest.rest, digest_of_text(R"({"z":[{"id":3}],"input":[],"plain":[1],"hero":{"id":1}})").rest);
}

TEST(StateHasher, NamesThePathOfAFlaw) {
    EXPECT_EQ(digest_of_text(R"({"gold":NaN})").flaw, "gold is NaN");
    EXPECT_EQ(digest_of_text(R"({"a":{"b":[0,[-Infinity]]}})").flaw, "a.b[1][0] is infinite");
    EXPECT_EQ(digest_of_text(R"({"l":[{"id":4},{"at":{"x":NaN},"id":37},{"id":5}]})").flaw,
              "l[37].at.x is NaN");
    EXPECT_EQ(digest_of_text(R"({"l":[{"x":1},{"x":NaN}]})").flaw, "l[1].x is NaN");
    EXPECT_EQ(digest_of_text(R"({"l":[{"id":"a"},{"id":2},{"id":"a"}]})").flaw, "l[a].id is used twice");
    EXPECT_EQ(digest_of_text(R"({"a":[{"id":1}],"b":[{"id":1},{"id":"1"}],"c":{"d":{"id":1}}})").flaw,
              std::nullopt);
}

TEST(StateHasher, FindsATwinAmongManyEntities) {
    std::string entities;
    for (int id = 0; id < 5000; ++id) entities += fmt::format(R"({{"id":{}}},)", id * 7919 % 5000);
    EXPECT_EQ(digest_of_text(fmt::format(R"({{"l":[{}{{"id":5000}}]}})", entities)).flaw, std::nullopt);
    EXPECT_EQ(digest_of_text(fmt::format(R"({{"l":[{}{{"id":0}}]}})", entities)).flaw,
              "l[0].id is used twice");
}

}  // namespace
}  // namespace redoubt::attach
