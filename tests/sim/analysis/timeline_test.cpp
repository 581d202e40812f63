#include "sim/analysis/timeline.hpp"

#include <algorithm>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "sim/village/bots/bot.hpp"
#include "sim/village/content/load.hpp"
#include "tests/support/games.hpp"

namespace redoubt {
namespace {

constexpr std::uint32_t kLength = 700;

RunSpec meadow() { return {{.game = std::make_shared<Game>(load_game("meadow").game.value())}}; }

Expectation expectation(const RunSpec& spec, std::string_view text) {
    return *parse_expectation(*spec.header.game, Words(text));
}

RunSpec random_plan(Pcg32& random) {
    RunSpec spec{{.game = std::make_shared<Game>(test::random_game(random)), .seed = random.below(100)}};
    for (Tick tick{}; tick < Tick{kLength}; tick += Tick{random.below(40)})
        spec.commands.push_back({tick, test::random_command(*spec.header.game, random)});
    if (random.below(2) == 0)
        spec.bot = std::ranges::find(bot_kinds(), "random", &BotKind::name)
                       ->make(*spec.header.game, spec.header.seed);
    spec.header.expectations = {expectation(spec, "always leaks < 2"), expectation(spec, "300 kills == 0"),
                                expectation(spec, "end outcome == won")};
    spec.stop = Tick{kLength};
    return spec;
}

/// A saved game holds the state and the recent events and commands, which is all that a picture shows.
void assert_same_as_straight(const Timeline& timeline, const RunSpec& spec) {
    Playback straight(spec);
    straight.advance_to_see(timeline.tick());
    RC_ASSERT(header_line(timeline.saved_game()) == header_line(straight.play().saved_game()));
    RC_ASSERT(timeline.failure().has_value() == straight.failure().has_value());
    if (const std::optional<Failure> failure = straight.failure())
        RC_ASSERT(timeline.failure()->tick == failure->tick);
}

RC_GTEST_PROP(Timeline, AnyTickIsAsIfPlayedStraight, (std::uint64_t seed)) {
    Pcg32 random = Pcg32::seeded(seed);
    const RunSpec spec = random_plan(random);
    Timeline timeline(spec, random.below(600'000));
    timeline.restart();
    for (int i = 0; i < 5; ++i) {
        timeline.go_to(Tick{random.below(kLength + 50)});
        assert_same_as_straight(timeline, spec);
    }
}

RC_GTEST_PROP(Timeline, ABranchIsThePlayOfItsCommands, (std::uint64_t seed)) {
    Pcg32 random = Pcg32::seeded(seed);
    const RunSpec spec = random_plan(random);
    Timeline timeline(spec);
    timeline.restart();
    for (int i = 0; i < 4; ++i) {
        timeline.go_to(Tick{random.below(kLength)});
        timeline.give(test::random_command(*spec.header.game, random),
                      random.below(3) == 0 ? Future::drop : Future::keep);
        timeline.go_to(Tick{random.below(kLength)});
        const RunSpec flat = timeline.so_far().spec();
        assert_same_as_straight(timeline, flat);
    }
}

TEST(Timeline, ABranchKeepsOrDropsWhatWasToCome) {
    RunSpec spec = meadow();
    spec.commands = {{Tick{200}, command::give_coins({1000})}};
    spec.stop = Tick{300};
    for (const Future future : {Future::keep, Future::drop}) {
        Timeline timeline(spec);
        timeline.restart();
        const Coins first = timeline.world().globals.coins;
        timeline.go_to(Tick{300});
        timeline.go_to(Tick{100});
        EXPECT_EQ(timeline.give(command::give_coins({1}), future), Refusal::none);
        timeline.go_to(Tick{400});
        EXPECT_EQ((timeline.world().globals.coins - first).raw, future == Future::keep ? 1001 : 1);
        EXPECT_EQ(timeline.tick().raw, future == Future::keep ? 300 : 400);
        EXPECT_EQ(timeline.cheats(), future == Future::keep ? 2 : 1);
        timeline.go_to(Tick{99});
        EXPECT_EQ(timeline.cheats(), 0);
    }
}

TEST(Timeline, ARefusedCommandIsCountedAndDropsNothing) {
    RunSpec spec = meadow();
    spec.commands = {{Tick{200}, command::flash()}};
    Timeline timeline(spec);
    timeline.restart();
    EXPECT_EQ(timeline.give(command::place({}, -1, -1), Future::drop), Refusal::off_the_map);
    EXPECT_EQ(timeline.refused(), 1);
    EXPECT_TRUE(timeline.has_input_to_come());
}

TEST(Timeline, ANewExpectationIsJudgedOnThePast) {
    const RunSpec spec = meadow();
    Timeline timeline(spec);
    timeline.restart();
    timeline.go_to(Tick{500});
    timeline.expect(expectation(spec, "always tick != 130"));
    EXPECT_EQ(timeline.tick().raw, 500);
    EXPECT_EQ(timeline.failure().value().tick.raw, 130);
    EXPECT_EQ(timeline.journal(), header_line(timeline.header()));
    timeline.go_to(Tick{129});
    EXPECT_FALSE(timeline.failure());
}

TEST(Keyframes, StayWithinTheBudgetAndLeaveNoLongGap) {
    const RunSpec spec = meadow();
    Frame frame{World(*spec.header.game, 0)};
    frame.most_entities = 100'000;
    Keyframes keyframes(Keyframes::kUsualBudget);
    const Tick hour = kSecond * 3600;
    for (Tick& tick = frame.world.globals.tick; tick <= hour; tick += kSecond * 2) {
        keyframes.add(frame);
        ASSERT_LE(keyframes.bytes(), Keyframes::kUsualBudget);
    }
    for (Tick back = kSecond; back < hour; back += kSecond) {
        const Frame* before = keyframes.latest(hour - back);
        const Tick to_play = hour - back - (before ? before->world.tick() : Tick{});
        ASSERT_LE(to_play.raw, std::min(back * 2 + kSecond * 2, hour / 12).raw) << back.raw;
    }
}

}  // namespace
}  // namespace redoubt
