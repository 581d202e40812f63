#include <algorithm>
#include <string>

#include <gmock/gmock.h>

#include "benchmarks/harness/answer.hpp"
#include "benchmarks/harness/race.hpp"

namespace redoubt::bench {
namespace {

using testing::HasSubstr;

/// Writes its letter to a log at each run, in lower case, and for its answer in upper case.
class Scribe : public Trial {
public:
    Scribe(char letter, std::optional<std::uint64_t> answer, std::string& log)
        : letter_(letter), answer_(answer), log_(log) {}

    std::optional<std::uint64_t> answer() override {
        log_ += static_cast<char>(letter_ - 'a' + 'A');
        return answer_;
    }
    void prepare() override { is_prepared_ = true; }
    std::int64_t run() override {
        EXPECT_TRUE(std::exchange(is_prepared_, false));
        if (log_.back() != letter_) log_ += letter_;
        return 10;
    }
    Metrics metrics() override { return {{"held_bytes", 64}}; }

private:
    char letter_;
    std::optional<std::uint64_t> answer_;
    std::string& log_;
    bool is_prepared_ = false;
};

std::vector<Lane> race_of(const std::vector<std::optional<std::uint64_t>>& answers, std::string& log) {
    const auto contenders = [&] {
        std::vector<Contender> all;
        for (char letter = 'a'; const auto answer : answers) {
            all.push_back(
                {{letter}, Role::peer, [=, &log] { return std::make_unique<Scribe>(letter, answer, log); }});
            ++letter;
        }
        all.push_back({.name = "absent", .role = Role::peer, .skipped = "libabsent is not installed"});
        return all;
    };
    return race({"work", 10, "item", "", contenders},
                {.repetitions = 20, .repetition_seconds = 1e-4, .most_seconds = 1e6});
}

TEST(Harness, ChecksAllAnswersFirstAndInterleavesTheRepetitions) {
    std::string log;
    const std::vector<Lane> lanes = race_of({7, 7, std::nullopt}, log);
    EXPECT_THAT(log, testing::StartsWith("ABCabc"));
    EXPECT_GT(log.size(), 12);
    for (const Lane& lane : std::span(lanes).first(3)) {
        EXPECT_EQ(lane.ns_per_item.size(), 20);
        EXPECT_EQ(lane.metrics.size(), 1);
    }
    EXPECT_TRUE(lanes.back().ns_per_item.empty());
}

TEST(Harness, TimesNoContenderWhoseAnswerIsInDoubt) {
    std::string log;
    const std::vector<Lane> lanes = race_of({7, 8, 7, Trial::kWrong}, log);
    EXPECT_EQ(lanes[0].error, "");
    EXPECT_EQ(lanes[1].error, "its result differs from that of a");
    EXPECT_EQ(lanes[3].error, "its result was checked and is wrong");
    EXPECT_EQ(log.find_first_of("bd"), std::string::npos);

    for (const Lane& lane : race_of({7, 8}, log)) EXPECT_TRUE(lane.ns_per_item.empty());
}

TEST(Harness, TimesWholeCyclesOfRuns) {
    constexpr int kCycle = 7;
    struct Cycler : Trial {
        std::int64_t run() override { return ++runs; }
        int runs_per_cycle() const override { return kCycle; }
        Metrics metrics() override { return {{"runs", runs}}; }
        int runs = 0;
    };
    const auto contenders = [] {
        return std::vector<Contender>{{"cycler", Role::ours, [] { return std::make_unique<Cycler>(); }}};
    };
    // Each repetition begins with one run that is not timed.
    constexpr int kRepetitions = 3;
    for (const double seconds : {1e-9, 1e-4}) {
        const std::vector<Lane> lanes =
            race({"play", 0, "box", "", contenders}, {kRepetitions, seconds, 1e6});
        const int runs = static_cast<int>(lanes[0].metrics.at(0).second) - kRepetitions;
        EXPECT_GE(runs, (1 + kRepetitions) * kCycle);
        EXPECT_EQ(runs % kCycle, 0);
    }
}

TEST(Harness, SkipsAContenderWithNothingToDo) {
    struct Idler : Trial {
        std::int64_t run() override { return 0; }
    };
    const auto contenders = [] {
        return std::vector<Contender>{{"idler", Role::ours, [] { return std::make_unique<Idler>(); }}};
    };
    const std::vector<Lane> lanes = race({"play", 0, "box", "", contenders}, {1, 1e-4, 1});
    EXPECT_EQ(lanes[0].contender.skipped, "there is no box to time");
    EXPECT_TRUE(lanes[0].ns_per_item.empty());
}

TEST(Harness, AnswersWithTheMedianAndTheQuartiles) {
    const std::vector<Lane> lanes{{.contender = {"grid", Role::ours}, .ns_per_item = {900, 2, 4, 1, 3}},
                                  {.contender = {"tree", Role::peer}, .error = "it erred"},
                                  {.contender = {.name = "hash", .role = Role::peer, .skipped = "not here"}}};
    const std::string json = case_json("collision", {"road", 100, "box", "", {}}, lanes);
    EXPECT_THAT(json,
                HasSubstr(R"("ns_per_item":3,"low_ns_per_item":2,"high_ns_per_item":4,"repetitions":5)"));
    EXPECT_THAT(json, HasSubstr(R"("wrong":true,"reason":"it erred")"));
    EXPECT_THAT(json, HasSubstr(R"("wrong":false,"reason":"not here")"));
}

}  // namespace
}  // namespace redoubt::bench
