#include <map>
#include <string>
#include <thread>
#include <vector>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/debug/profile/fastest_runs.hpp"
#include "core/debug/profile/recorder.hpp"
#include "core/debug/profile/summary.hpp"

namespace redoubt::profile {
namespace {

using testing::ElementsAre;
using testing::Pair;

/// Stands still unless a test moves it, or gives readings a cost.
struct FakeClock {
    static inline thread_local std::int64_t time = 0;
    static inline thread_local std::int64_t cost_before = 0;
    static inline thread_local std::int64_t cost_after = 0;
    static inline thread_local std::int64_t waited = 0;  ///< The part of `time` that was spent off the core.

    static std::int64_t now() {
        time += cost_before + cost_after;
        return time - cost_after;
    }
};

using FakeZone = Zone<FakeClock>;
constexpr Site kOuter{"outer", "a.cpp", 1};
constexpr Site kInner{"inner", "a.cpp", 2};
constexpr Site kOther{"other", "b.cpp", 3};

void work(std::int64_t duration) { FakeClock::time += duration; }

void zone(const Site& site, std::int64_t duration) {
    const FakeZone timed(site);
    work(duration);
}

struct Row {
    std::int64_t calls;
    double total_ns;
    double self_ns;

    bool operator==(const Row&) const = default;
    friend void PrintTo(const Row& row, std::ostream* out) {  // NOLINT(readability-identifier-naming)
        *out << row.calls << " calls, " << row.total_ns << " total, " << row.self_ns << " self";
    }
};

/// A recorder on the fake clock, and all that it finds.
struct Session {
    explicit Session(ClockModel clock = {}, std::size_t most_spans = 1000)
        : summary(most_spans, 1), recorder(with_fake_clock(clock), [this](const FrameTimes& frame) {
              work(1'000'000);
              zone(kOther, 5);
              summary.add(last = frame);
          }) {}

    static ClockModel with_fake_clock(ClockModel clock) {
        FakeClock::cost_before = FakeClock::cost_after = 0;
        clock.now = [] { return FakeClock::time; };
        return clock;
    }

    std::string path_of(NodeId node) const {
        std::string path(recorder.tree().name(node));
        while ((node = recorder.tree().parent(node)) != CallTree::kRoot)
            path = std::string(recorder.tree().name(node)).append(";").append(path);
        return path;
    }

    std::map<std::string, Row> rows() const {
        const std::vector<Totals> totals = summary.totals(recorder.tree());
        std::map<std::string, Row> by_path;
        for (NodeId node = 1; node < totals.size(); ++node)
            by_path[path_of(node)] = {totals[node].calls.count(), totals[node].total_ns,
                                      totals[node].self_ns};
        return by_path;
    }

    FrameTimes last;
    Summary summary;
    Recorder recorder;
    Recorder::Scope scope{recorder};
};

void nested_frame(std::int64_t number) {
    {
        const FakeZone outer(kOuter);
        work(10);
        zone(kInner, 20);
        work(1);
        zone(kInner, 40);
    }
    work(500);
    zone(kInner, 7);
    mark_frame(number);
}

TEST(Profile, GivesExactTotalsSelfTimesAndNesting) {
    const Session session;
    nested_frame(0);
    nested_frame(1);
    EXPECT_THAT(session.rows(), ElementsAre(Pair("inner", Row{2, 14, 14}), Pair("outer", Row{2, 142, 22}),
                                            Pair("outer;inner", Row{4, 120, 120})));
    const Histogram inner = session.summary.totals(session.recorder.tree())[2].calls;
    EXPECT_EQ(inner.min_ns(), 20);
    EXPECT_EQ(inner.max_ns(), 40);

    std::vector<std::pair<double, double>> spans;
    for (const Span& span : lay_out(session.last, session.recorder.tree()))
        spans.emplace_back(span.start_ns, span.total_ns);
    EXPECT_THAT(spans, ElementsAre(Pair(0, 71), Pair(10, 20), Pair(31, 40), Pair(71, 7)));
    EXPECT_EQ(session.summary.end_ns(), 156);
}

TEST(Profile, SubtractsTheCostOfZonesAndScalesTheClock) {
    // A mark takes 3 units before its reading and 2 after, so a zone takes 10 and sees 5 of them.
    const Session session({.unit_ns = 2, .zone_ns = 20, .inside_ns = 10});
    FakeClock::cost_before = 3;
    FakeClock::cost_after = 2;
    nested_frame(0);
    EXPECT_THAT(session.rows(), ElementsAre(Pair("inner", Row{1, 14, 14}), Pair("outer", Row{1, 142, 22}),
                                            Pair("outer;inner", Row{2, 120, 120})));
    EXPECT_EQ(session.summary.raw_ns(), 156 + 2 * 20 + 2 * 10);
}

void wait_for_a_core(std::int64_t duration) {
    FakeClock::time += duration;
    FakeClock::waited += duration;
}

constexpr ClockModel kCpuClock{.cpu_time_ns = [] { return FakeClock::time - FakeClock::waited; }};

TEST(Profile, LeavesEachWaitForACoreOutOfTheZoneThatItFellIn) {
    const Session session(kCpuClock);
    for (int frame = 0; frame < 2; ++frame) {
        wait_for_a_core(3'000'000);
        {
            const FakeZone outer(kOuter);
            zone(kOther, 9'000'000);
            {
                const FakeZone inner(kInner);
                work(15);
                wait_for_a_core(4'000'000);
                work(5);
            }
            work(7);
            wait_for_a_core(200'000);
        }
        mark_frame(frame);
        EXPECT_EQ(session.last.total_ns, 9'000'027);
    }
    EXPECT_THAT(session.rows(),
                ElementsAre(Pair("outer", Row{2, 18'000'054, 14}), Pair("outer;inner", Row{2, 40, 40}),
                            Pair("outer;other", Row{2, 18'000'000, 18'000'000})));
}

TEST(Profile, TakesNoWaitOutOfAnotherZoneOrFrame) {
    FrameTimes last;
    Recorder recorder(Session::with_fake_clock(kCpuClock), [&](const FrameTimes& frame) {
        last = frame;
        wait_for_a_core(5'000'000);
    });
    const Recorder::Scope scope(recorder);
    const FakeZone outer(kOuter);
    work(10);
    wait_for_a_core(1'000'000);
    mark_frame(0);
    EXPECT_EQ(last.total_ns, 10);

    // This wait is too short to be placed, and so stays where it is.
    wait_for_a_core(30'000);
    zone(kInner, 8'000'000);
    mark_frame(1);
    EXPECT_EQ(last.spans.at(1).total_ns, 8'000'000);
}

TEST(Profile, SplitsAZoneThatOutlivesFrames) {
    const Session session;
    {
        const FakeZone outer(kOuter);
        for (int frame = 0; frame < 3; ++frame) {
            zone(kInner, 5);
            work(1);
            mark_frame(frame);
            EXPECT_EQ(session.last.total_ns, 6);
        }
        work(2);
    }
    mark_frame(3);
    EXPECT_THAT(session.rows(),
                ElementsAre(Pair("outer", Row{1, 20, 5}), Pair("outer;inner", Row{3, 15, 15})));
    EXPECT_EQ(session.summary.totals(session.recorder.tree())[1].calls.max_ns(), 20);
}

TEST(Profile, SumsAFrameWithTooManyCallsAndKeepsItsTotals) {
    const Session session;
    for (int i = 0; i < 50'000; ++i) {
        const FakeZone outer(i % 2 == 0 ? kOuter : kOther);
        zone(kInner, i == 31'000 ? 900 : 3);
        work(1);
    }
    mark_frame(0);
    EXPECT_THAT(session.rows(), ElementsAre(Pair("other", Row{25'000, 100'000, 25'000}),
                                            Pair("other;inner", Row{25'000, 75'000, 75'000}),
                                            Pair("outer", Row{25'000, 100'897, 25'000}),
                                            Pair("outer;inner", Row{25'000, 75'897, 75'897})));
    EXPECT_EQ(session.summary.totals(session.recorder.tree())[2].calls.max_ns(), 900);
    std::vector<std::pair<std::string, double>> starts;
    for (const Span& span : lay_out(session.last, session.recorder.tree()))
        starts.emplace_back(session.path_of(span.node), span.start_ns);
    EXPECT_THAT(starts, ElementsAre(Pair("outer", 0), Pair("outer;inner", 0), Pair("other", 100'897),
                                    Pair("other;inner", 100'897)));
}

void recurse(int depth) {
    const FakeZone zone(kOuter);
    work(1);
    if (depth > 1) recurse(depth - 1);
}

TEST(Profile, CountsZonesPastTheGreatestDepthAsTheirParentsTime) {
    const Session session;
    recurse(1000);
    mark_frame(0);
    const CallTree& tree = session.recorder.tree();
    ASSERT_EQ(tree.size(), FrameBuilder::kMostDepth + 1);
    EXPECT_EQ(session.summary.totals(tree).front().total_ns, 1000);
    EXPECT_EQ(session.summary.totals(tree).back().self_ns, 1000 - 255);
    EXPECT_FALSE(tree.is_recursive(1));
    EXPECT_TRUE(tree.is_recursive(2));
}

TEST(Profile, KeepsTheSlowestFramesOfAnyNumberAndAllTotals) {
    const Session session({}, 3);
    for (int frame = 0; frame < 100'000; ++frame) {
        zone(kOuter, frame == 777 ? 5000 : 10 + static_cast<int>(frame == 40'000) + 2 * (frame / 99'999));
        mark_frame(frame);
    }
    std::vector<std::pair<std::int64_t, double>> kept;
    for (const PlacedFrame* placed : session.summary.slowest())
        kept.emplace_back(placed->frame.number, placed->start_ns);
    EXPECT_THAT(kept, ElementsAre(Pair(777, 7770), Pair(99'999, 1'004'981), Pair(40'000, 404'990)));
    EXPECT_THAT(session.rows(), ElementsAre(Pair("outer", Row{100'000, 1'004'993, 1'004'993})));
}

TEST(Profile, KeepsARealSpikeAndDropsNoise) {
    Summary summary;
    FastestRuns fastest(3, [&](const FrameTimes& frame) { summary.add(frame); });
    int run = 0;
    Recorder recorder(Session::with_fake_clock({}),
                      [&](const FrameTimes& frame) { fastest.add(run, frame); });
    const Recorder::Scope scope(recorder);
    // The runs take turns, of 10 frames each.
    for (int first = 0; first < 50; first += 10) {
        for (run = 0; run < 3; ++run) {
            for (int frame = first; frame < first + 10; ++frame) {
                zone(kOuter, 100 + (frame == 23 ? 400 : 0) + (frame % 3 == run ? 9000 : 0));
                mark_frame(frame);
            }
            EXPECT_EQ(fastest.waiting_bytes() == 0, run == 2);
        }
    }
    EXPECT_EQ(summary.slowest().front()->frame.number, 23);
    EXPECT_EQ(summary.frames().max_ns(), 500);
    EXPECT_EQ(summary.end_ns(), 5400);
    EXPECT_EQ(fastest.runs()[2].total_ns, 5400 + 16 * 9000);
    EXPECT_EQ(fastest.runs()[0].self_ns_of(1), 5400 + 17 * 9000);
}

TEST(Profile, RecordsEachThreadApartAndOnlyWhatIsWanted) {
    int evaluated = 0;
    constexpr int kLine = __LINE__ + 2;
    const auto act = [&] {
        REDOUBT_ZONE("act");
        REDOUBT_COUNT("apples", ++evaluated * 0 + 2);
        REDOUBT_COUNT("apples", 1);
    };
    Recorder recorder({}, {});
    act();
    {
        const Recorder::Scope scope(recorder, Recorder::Wants::counters);
        act();
        std::thread(act).join();
    }
    EXPECT_EQ(recorder.tree().size(), 1);
    {
        const Recorder::Scope scope(recorder, Recorder::Wants::zones);
        act();
    }
    EXPECT_EQ(evaluated, 1);
    EXPECT_THAT(recorder.counts(), ElementsAre(Pair("apples", 3)));
    ASSERT_EQ(recorder.tree().size(), 2);
    EXPECT_THAT(recorder.tree().site(1).file, testing::EndsWith("profile_test.cpp"));
    EXPECT_EQ(recorder.tree().site(1).line, kLine);
}

RC_GTEST_PROP(Profile, LaysOutNestedSpansEvenIfTooMuchIsSubtracted,
              (const std::vector<std::uint8_t>& moves)) {
    FrameBuilder builder({.zone_ns = 40, .inside_ns = 15});
    std::int64_t time = 0;
    for (const std::uint8_t move : moves)
        builder.add(
            {std::array<const Site*, 4>{&kOuter, &kInner, nullptr, nullptr}[move % 4], time += move / 4});
    const FrameTimes& frame = builder.finish(time);
    std::vector<std::pair<double, double>> free{{0, std::max(frame.total_ns, 0.0)}};
    for (const Span& span : lay_out(frame, builder.tree())) {
        free.resize(builder.tree().depth(span.node) + 1);
        RC_ASSERT(span.total_ns >= 0);
        RC_ASSERT(span.start_ns >= free.back().first);
        RC_ASSERT(span.start_ns + span.total_ns <= free.back().second);
        free.back().first = span.start_ns + span.total_ns;
        free.emplace_back(span.start_ns, span.start_ns + span.total_ns);
    }
}

RC_GTEST_PROP(Histogram, QuantilesAreWithinOneBinAbove, ()) {
    auto times = *rc::gen::nonEmpty(rc::gen::container<std::vector<int>>(rc::gen::inRange(1, 1 << 30)));
    Histogram halves[2];
    for (std::size_t i = 0; i < times.size(); ++i) halves[i % 2].add(times[i]);
    Histogram& all = halves[1];
    all.add(halves[0]);
    std::ranges::sort(times);
    const double median = times[(times.size() - 1) / 2];
    RC_ASSERT(all.quantile_ns(0.5) >= median);
    RC_ASSERT(all.quantile_ns(0.5) <= median * 1.022);
    RC_ASSERT(all.quantile_ns(1) == times.back());
    RC_ASSERT(all.min_ns() == times.front());
    std::int64_t count = 0;
    for (const Histogram::Bin& bin : all.bins(4)) count += bin.count;
    RC_ASSERT(count == std::ssize(times));
}

}  // namespace
}  // namespace redoubt::profile
