#include "sim/replay/playthrough.hpp"

#include <gmock/gmock.h>

#include "sim/replay/language/script.hpp"
#include "sim/replay/recorder.hpp"
#include "tests/toy/toy.hpp"

namespace redoubt {
namespace {

RunSpec toy_spec(const std::string& script, const std::string& fault = "") {
    const SharedDefinition game = toy::toy_game({.fault = fault});
    const ParsedScript parsed =
        parse_script(*game, *Source::decode("s", "10 build 3\n20 build 7\n" + script));
    EXPECT_TRUE(parsed.errors.empty()) << script;
    return {{.game = game, .seed = 5, .expectations = parsed.script.expectations}, parsed.script.commands};
}

Replay toy_replay(const RunSpec& spec) {
    return *parse_replay(*Source::decode("r", record(spec)), toy::toy_rules());
}

struct TickCounter : PlayObserver {
    Tick on_tick(const Playthrough& play) override {
        ++ticks;
        return play.tick() + kOneTick;
    }

    int ticks = 0;
};

TEST(Playthrough, ACopyFromAnyTickEndsAsTheOriginalDoes) {
    RunSpec recorded = toy_spec("150 build 7\n160 rally\nalways expect kills < 4\nend expect lives == 0");
    recorded.bot = toy::toy_rules().parts.bots.back().make(recorded.header.game, 1);
    for (const RunSpec& spec : {recorded, spec_to_verify(toy_replay(recorded))}) {
        Playthrough whole(spec);
        whole.play_to_end();
        ASSERT_EQ(whole.failures().size(), 2U);

        for (Playthrough play(spec); !play.is_finished(); play.advance_to(play.tick() + Tick{7})) {
            const Hash before = play.hash();
            Playthrough copy = play;
            copy.play_to_end();
            ASSERT_EQ(play.hash(), before);
            ASSERT_EQ(copy.hash(), whole.hash());
            ASSERT_EQ(copy.journal(), whole.journal());
            ASSERT_EQ(copy.refused(), whole.refused());
            ASSERT_EQ(copy.failures().size(), 2U);
            ASSERT_EQ(copy.verifier().checked(), whole.verifier().checked());
        }
    }
}

TEST(Playthrough, KeepsItsObserversWhenMovedAndNotWhenCopied) {
    TickCounter counter;
    Playthrough play(toy_spec(""));
    play.observe(counter);
    Playthrough copy = play;
    copy.advance_to({9});
    EXPECT_EQ(counter.ticks, 0);

    Playthrough moved = std::move(play);
    moved.advance_to({9});
    EXPECT_EQ(counter.ticks, 10);
}

TEST(Playthrough, PlaysAlikeWithoutAJournal) {
    Playthrough with(toy_spec("30 build 3"));
    Playthrough without(toy_spec("30 build 3"), Playthrough::Journal::off);
    with.play_to_end();
    without.play_to_end();
    EXPECT_EQ(without.hash(), with.hash());
    EXPECT_EQ(without.refused(), 1);
}

TEST(Playthrough, NamesTheFieldOfADesyncInAnySimulation) {
    RunSpec spec = spec_to_verify(toy_replay(toy_spec("")));
    spec.header.game = toy::toy_game({.fault = "coin"});
    Playthrough play(spec);
    play.play_to_end();
    const Failure failure = play.failure().value();
    EXPECT_EQ(failure.tick.raw, 120);
    EXPECT_EQ(failure.desync->last_good_tick, Tick{60});
    EXPECT_THAT(failure.desync->sections, testing::ElementsAre("game"));
    ASSERT_EQ(failure.desync->differences.size(), 1U);
    EXPECT_EQ(failure.desync->differences[0].path, "gold");
}

TEST(Playthrough, JudgesPathsIntoTheStateOfAnySimulation) {
    for (const auto& [line, holds] : {std::pair{"20 expect guards.count == 2", true},
                                      {"8 expect creeps[1].x == 1", true},
                                      {"9 expect creeps[1].x > 1.2", false},
                                      {"9 expect creeps[99].hp >= 0", false},
                                      {"always expect orders.rallied == false", true},
                                      {"end expect outcome != running", true}}) {
        Playthrough play(toy_spec(line));
        play.play_to_end();
        EXPECT_EQ(!play.failure(), holds) << line;
    }
    for (const char* line :
         {"0 coins > 1", "0 creeps.hp > 1", "0 creeps[1].mana > 1", "0 outcome < won", "0 gold == many"})
        EXPECT_FALSE(parse_expectation(*toy::toy_game(), Words(line))) << line;
}

TEST(GameState, ReadsBackFromItsJsonWithNoDifference) {
    Playthrough play(toy_spec(""));
    play.advance_to({100});
    const GameState state = play.simulation().state();
    const GameState read = *json::from_text<GameState>(json::to_text(state));
    EXPECT_TRUE(differences(state, read, 1).empty());
    play.advance_to({101});
    EXPECT_EQ(differences(read, play.simulation().state(), 9).back().path, "creeps[6].x");
}

TEST(ParseExpectation, ShowsTheFormThatItsCallerGives) {
    for (const char* line : {"always", "always hash ==", "always refused == 1 more"})
        EXPECT_THAT(parse_expectation(*toy::toy_game(), Words(line), "break KEY").error().message,
                    testing::EndsWith("the form is: break KEY"));
}

}  // namespace
}  // namespace redoubt
