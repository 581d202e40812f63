#include <gmock/gmock.h>

#include "report/html.hpp"
#include "report/measure/forms.hpp"
#include "report/measure/plays.hpp"

namespace redoubt::report {
namespace {

using measure::MemoryResult;
using measure::ProfileResult;

void fill(measure::ProfiledPlay& play, int cost, const std::string& bulk) {
    play.tick_ns.max_ns = cost;
    play.detail.emplace().series.systems.push_back({bulk});
    play.worst.push_back({.tick = Tick{7}, .picture = FailurePicture{.png = bulk}});
}

void fill(measure::TrackedPlay& play, int cost, const std::string& bulk) {
    play.peak_bytes = cost;
    play.detail.emplace().series.tags.push_back({bulk});
    play.detail->largest.push_back({.tag = bulk});
}

/// Play N is named N, and costs N. Play 3 has a problem, and play 5 got worse.
template <class T>
T many_plays(int count, std::size_t bulk_bytes) {
    T result;
    result.measurement.gate.emplace().works.push_back({"5", measure::Finding::worse});
    for (int number = 0; number < count; ++number) {
        result.plays.emplace_back().name = std::to_string(number);
        fill(result.plays.back(), number, std::string(bulk_bytes / 2, 'x'));
    }
    result.plays[3].problems = {"bad"};
    return result;
}

std::vector<std::string> whole_plays(const auto& result) {
    std::vector<std::string> names;
    for (const auto& play : result.plays) {
        EXPECT_NE(play.abridged, play.detail.has_value());
        if (play.detail) names.push_back(play.name);
    }
    return names;
}

TEST(Abridge, KeepsWholeThePlaysThatFailedAndThenTheCostliest) {
    const auto check = [](const auto& result) {
        EXPECT_LE(json::to_text(abridged(result, 140'000)).size(), 140'000);
        EXPECT_THAT(whole_plays(abridged(result, 140'000)), testing::ElementsAre("3", "5", "8", "9"));
        EXPECT_THAT(whole_plays(abridged(result, 0)), testing::ElementsAre("3"));
    };
    check(many_plays<ProfileResult>(10, 30'000));
    check(many_plays<MemoryResult>(10, 30'000));

    const measure::SlowTick kept = abridged(many_plays<ProfileResult>(10, 30'000), 0).plays[0].worst.at(0);
    EXPECT_EQ(kept.tick, Tick{7});
    EXPECT_FALSE(kept.picture);
}

TEST(Abridge, KeepsWholeADrawnPlayThatGotWorse) {
    auto result = many_plays<MemoryResult>(10, 30'000);
    result.plays[5].render = "1280x720";
    result.plays[5].id = "drawn";
    result.measurement.gate->works[0].name = figures_of(result).readings.back().name;
    EXPECT_THAT(whole_plays(abridged(result, 140'000)), testing::Contains("5"));
}

TEST(Abridge, BoundsThePageOfManyPlays) {
    const auto many = many_plays<ProfileResult>(200, 90'000);
    EXPECT_LT(to_html(forms_of(many).page({}), json::to_text(many)).size(), 15'000'000);
}

TEST(Page, IsNotMadeForAResultThatMeasuredNothing) {
    EXPECT_FALSE(forms_of(ProfileResult{}).page);
    EXPECT_FALSE(forms_of(measure::BenchResult{}).page);
}

TEST(EntityCounts, AreReadBackByAnyNameThatIsNoField) {
    const measure::TimeSeries series{.max_ns = {5}, .entity_counts = {{"rats", {1, 2}}, {"max_ns", {3}}}};
    const measure::TimeSeries read = *json::from_text<measure::TimeSeries>(json::to_text(series));
    EXPECT_EQ(read.max_ns, series.max_ns);
    EXPECT_THAT(read.entity_counts, testing::ElementsAre(series.entity_counts.front()));
}

}  // namespace

}  // namespace redoubt::report
