#include "sim/tools/console/timeline.hpp"

#include <algorithm>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "sim/village/simulation/command_text.hpp"
#include "sim/village/simulation/rules.hpp"
#include "sim/village/tools/parts.hpp"
#include "tests/support/games.hpp"
#include "tests/toy/toy.hpp"

namespace redoubt::console {
namespace {

using toy::as_toy;
using toy::toy_command;
using toy::ToyVerb;

constexpr std::uint32_t kLength = 700;

/// A game that is not lost for a long time.
RunSpec long_toy() { return {{.game = toy::toy_game({.creeps = 1'000'000, .lives = 1'000'000})}}; }

Expectation expectation(const RunSpec& spec, std::string_view text) {
    return *parse_expectation(*spec.header.game, Words(text));
}

GameCommand any_command(const RunSpec& spec, Pcg32& random) {
    const Game& game = game_of(*spec.header.game);
    return to_game_command(game, test::random_command(game, random));
}

RunSpec random_spec(Pcg32& random) {
    RunSpec spec{{.game = define_game(test::random_game(random)), .seed = random.below(100)}};
    for (Tick tick{}; tick < Tick{kLength}; tick += Tick{random.below(40)})
        spec.commands.push_back({tick, any_command(spec, random)});
    if (random.below(2) == 0)
        spec.bot = (*find_bot(village_with_tools(), "random"))->make(spec.header.game, spec.header.seed);
    spec.header.expectations = {expectation(spec, "always leaks < 2"), expectation(spec, "300 kills == 0"),
                                expectation(spec, "end outcome == won")};
    spec.stop = Tick{kLength};
    return spec;
}

/// A saved game holds the state and the recent events and commands, which is all that a picture shows.
void assert_same_as_straight(const Timeline& timeline, const RunSpec& spec) {
    Playthrough straight(spec);
    straight.advance_with_events(timeline.tick());
    RC_ASSERT(header_line(timeline.play().saved_game()) == header_line(straight.saved_game()));
    RC_ASSERT(timeline.failure().has_value() == straight.failure().has_value());
    if (const std::optional<Failure> failure = straight.failure())
        RC_ASSERT(timeline.failure()->tick == failure->tick);
}

RC_GTEST_PROP(Timeline, AnyTickIsAsIfPlayedStraight, (std::uint64_t seed)) {
    Pcg32 random = Pcg32::seeded(seed);
    const RunSpec spec = random_spec(random);
    Timeline timeline(spec, random.below(600'000));
    for (int i = 0; i < 5; ++i) {
        timeline.go_to(Tick{random.below(kLength + 50)});
        assert_same_as_straight(timeline, spec);
    }
}

RC_GTEST_PROP(Timeline, ABranchIsThePlayOfItsCommands, (std::uint64_t seed)) {
    Pcg32 random = Pcg32::seeded(seed);
    const RunSpec spec = random_spec(random);
    Timeline timeline(spec);
    for (int i = 0; i < 4; ++i) {
        timeline.go_to(Tick{random.below(kLength)});
        timeline.give(any_command(spec, random), random.below(3) == 0 ? LaterInput::drop : LaterInput::keep);
        timeline.go_to(Tick{random.below(kLength)});
        const RunSpec flat = timeline.so_far();
        assert_same_as_straight(timeline, flat);
    }
}

TEST(Timeline, ABranchKeepsOrDropsWhatWasToCome) {
    RunSpec spec = long_toy();
    spec.commands = {{Tick{200}, toy_command(ToyVerb::gift, 1000)}};
    spec.stop = Tick{300};
    for (const LaterInput future : {LaterInput::keep, LaterInput::drop}) {
        Timeline timeline(spec);
        const std::int64_t first = as_toy(timeline.simulation()).world.gold;
        timeline.go_to(Tick{300});
        timeline.go_to(Tick{100});
        EXPECT_FALSE(timeline.give(toy_command(ToyVerb::gift, 1), future));
        timeline.go_to(Tick{400});
        EXPECT_EQ(as_toy(timeline.simulation()).world.gold - first, future == LaterInput::keep ? 1001 : 1);
        EXPECT_EQ(timeline.tick().raw, future == LaterInput::keep ? 300 : 400);
        EXPECT_EQ(timeline.cheats(), future == LaterInput::keep ? 2 : 1);
        timeline.go_to(Tick{99});
        EXPECT_EQ(timeline.cheats(), 0);
    }
}

TEST(Timeline, ARefusedCommandIsCountedAndDropsNothing) {
    RunSpec spec = long_toy();
    spec.commands = {{Tick{200}, toy_command(ToyVerb::rally)}};
    Timeline timeline(spec);
    EXPECT_EQ(timeline.give(toy_command(ToyVerb::build, -1), LaterInput::drop).value().reason,
              "that is off the lane");
    EXPECT_EQ(timeline.play().refused(), 1);
    EXPECT_TRUE(timeline.has_input_to_come());
}

TEST(Timeline, ANewExpectationIsJudgedOnThePast) {
    const RunSpec spec = long_toy();
    Timeline timeline(spec);
    timeline.go_to(Tick{500});
    timeline.expect(expectation(spec, "always tick != 130"));
    EXPECT_EQ(timeline.tick().raw, 500);
    EXPECT_EQ(timeline.failure().value().tick.raw, 130);
    EXPECT_EQ(timeline.play().journal(), header_line(timeline.header()));
    timeline.go_to(Tick{129});
    EXPECT_FALSE(timeline.failure());
}

TEST(Timeline, ACommandHasItsTickJudgedAgain) {
    RunSpec spec = long_toy();
    spec.header.expectations = {expectation(spec, "120 gold == 31"), expectation(spec, "end gold == 32")};
    spec.stop = Tick{240};
    Timeline timeline(spec);
    for (const Tick tick : {Tick{120}, Tick{240}}) {
        timeline.go_to(tick);
        EXPECT_EQ(timeline.failure().value().tick, tick);
        timeline.give(toy_command(ToyVerb::gift, 1), LaterInput::keep);
        EXPECT_FALSE(timeline.failure());
    }
    timeline.go_to(Tick{});
    timeline.go_to(Tick{240});
    EXPECT_FALSE(timeline.failure());
}

TEST(Keyframes, CountTheJournal) {
    Playthrough play(long_toy());
    play.give(toy_command(ToyVerb::rally));
    Keyframes keyframes(Keyframes::kUsualBudget);
    keyframes.add(play, 1000);
    EXPECT_EQ(keyframes.bytes(), 1000 + play.journal().size() - header_line(play.header()).size());
}

TEST(Keyframes, StayWithinTheBudgetAndLeaveNoLongGap) {
    constexpr std::size_t kBytesOfALargeWorld = 11'300'000;
    Playthrough play(long_toy());
    Keyframes keyframes(Keyframes::kUsualBudget);
    const Tick hour = kSecond * 3600;
    for (Tick tick{}; tick <= hour; tick += kSecond * 2) {
        play.advance_to(tick);
        keyframes.add(play, kBytesOfALargeWorld);
        ASSERT_LE(keyframes.bytes(), Keyframes::kUsualBudget);
    }
    for (Tick back = kSecond; back < hour; back += kSecond) {
        const Playthrough* before = keyframes.latest(hour - back);
        const Tick to_play = hour - back - (before ? before->tick() : Tick{});
        ASSERT_LE(to_play.raw, std::min(back * 2 + kSecond * 2, hour / 12).raw) << back.raw;
    }
}

}  // namespace
}  // namespace redoubt::console
