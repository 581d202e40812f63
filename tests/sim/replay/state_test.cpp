#include "sim/interface/state.hpp"

#include <gmock/gmock.h>

namespace redoubt {
namespace {

std::vector<std::string> differing_paths(const std::string& a, const std::string& b) {
    std::vector<std::string> paths;
    for (const Difference& one :
         differences(*json::from_text<GameState>(a), *json::from_text<GameState>(b), 9))
        paths.push_back(one.path);
    return paths;
}

TEST(GameState, TheOrderOfKeysAndEntitiesMeansNothing) {
    EXPECT_THAT(
        differing_paths(R"({"a":1,"l":[{"id":"x","p":{"u":1,"v":[2]}},{"id":2},{"id":1,"q":true}]})",
                        R"({"l":[{"q":true,"id":1},{"p":{"v":[2.0],"u":1},"id":"x"},{"id":2}],"a":1.0})"),
        testing::IsEmpty());
}

TEST(GameState, NoDifferenceIsLost) {
    using testing::ElementsAre;
    EXPECT_THAT(differing_paths(R"({"a":[1,2]})", R"({"a":[2,1]})"), ElementsAre("a[0]", "a[1]"));
    EXPECT_THAT(differing_paths(R"({"a":[1,[]]})", R"({"a":[1,{}]})"), ElementsAre("a[1]"));
    EXPECT_THAT(differing_paths(R"({"l":[{"id":1}]})", R"({"l":[{"id":1,"q":0}]})"), ElementsAre("l[1].q"));
    EXPECT_THAT(differing_paths(R"({"l":[]})", R"({"l":[{"q":0,"id":7}]})"), ElementsAre("l[7].id"));
    for (const auto& [a, b] : {std::pair("9007199254740993", "9007199254740992.0"),
                               {"18446744073709551615", "18446744073709551614"}})
        EXPECT_THAT(differing_paths(R"({"n":)" + std::string(a) + '}', R"({"n":)" + std::string(b) + '}'),
                    ElementsAre("n"));
}

}  // namespace
}  // namespace redoubt
