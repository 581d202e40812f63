#include "report/abridge.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "report/gate/forms.hpp"
#include "report/html.hpp"

namespace redoubt::report {
namespace {

/// Play N is named N, and costs N. Play 3 has a problem, and play 5 got worse.
StoredResult many_plays(std::string_view command, int count, std::size_t bulk_bytes) {
    const std::string bulk = '"' + std::string(bulk_bytes / 3, 'x') + '"';
    std::string plays;
    for (int number = 0; number < count; ++number) {
        plays += fmt::format(R"({}{{"name":"{}","problems":[{}],"series":{},)", number > 0 ? "," : "", number,
                             number == 3 ? R"("bad")" : "", bulk);
        plays += command == "profile"
                     ? fmt::format(
                           R"("tick_ns":{{"max":{0}}},"timeline":{1},"worst":[{{"tick":7,"picture":{1}}}]}})",
                           number, bulk)
                     : fmt::format(R"("peak_bytes":{0},"tree":{1},"largest":{1}}})", number, bulk);
    }
    return StoredResult::ours(fmt::format(
        R"({{"command":"{}","gate":{{"subjects":[{{"name":"5","verdict":"worse"}}]}},"plays":[{}]}})",
        command, plays));
}

std::vector<std::string> whole_plays(std::string text) {
    std::vector<std::string> names;
    StoredResult::ours(std::move(text)).root()["plays"].for_each_item([&](Node play) {
        EXPECT_NE(static_cast<bool>(play["abridged"]), static_cast<bool>(play["series"]));
        if (play["series"]) names.push_back(play["name"].text());
    });
    return names;
}

TEST(Abridge, KeepsWholeThePlaysThatFailedAndThenTheCostliest) {
    for (const char* command : {"profile", "memory"}) {
        const StoredResult result = many_plays(command, 10, 3000);
        const std::string text = abridge_plays(result.root(), 14'000);
        EXPECT_LE(text.size(), 14'000);
        EXPECT_THAT(whole_plays(text), testing::ElementsAre("3", "5", "8", "9"));
        EXPECT_THAT(whole_plays(abridge_plays(result.root(), 0)), testing::ElementsAre("3"));
    }
    EXPECT_THAT(abridge_plays(many_plays("profile", 10, 3000).root(), 0),
                testing::HasSubstr(R"("name":"0","problems":[],"tick_ns":{"max":0},"worst":[{"tick":7}]})"));
}

TEST(Abridge, BoundsThePageOfManyPlays) {
    const StoredResult many = many_plays("profile", 200, 90'000);
    EXPECT_LT(to_html(reopen_measurement(many)->page({}), many.text()).size(), 15'000'000);
}

}  // namespace
}  // namespace redoubt::report
