#include <gmock/gmock.h>

#include "sim/interface/time.hpp"
#include "sim/replay/language/script.hpp"
#include "sim/replay/playthrough.hpp"
#include "sim/village/content/load.hpp"
#include "sim/village/simulation/command_text.hpp"
#include "sim/village/simulation/rules.hpp"
#include "sim/village/simulation/simulation.hpp"
#include "tests/support/games.hpp"

namespace redoubt {
namespace {

using testing::HasSubstr;

const SharedDefinition& meadow() {
    static const auto game = define_game(*load_game("meadow").game);
    return game;
}

ParsedScript parse(const std::string& text) { return parse_script(*meadow(), *Source::decode("s", text)); }

TEST(Time, IsTicksSecondsOrAClock) {
    for (const auto& [text, tick] : {std::pair{"150", 150},
                                     {"010", 10},
                                     {"2.5s", 150},
                                     {"0.009S", 1},
                                     {"0s", 0},
                                     {"1:23", 4980},
                                     {"0:01.5", 90},
                                     {"90:00", 324'000},
                                     {"24:00:00", 5'184'000}})
        EXPECT_EQ(parse_time(text, {})->raw, tick) << text;
    for (const char* text : {"", "s", "-1", "+1", "1.5", "1e3", "nan", "infs", "1:60", ":10", "1:", "1:2:3:4",
                             "5184001", "99999999999999999999"})
        EXPECT_FALSE(parse_time(text, {})) << text;
}

TEST(Time, MayCountFromTheEndOrTheFailure) {
    EXPECT_EQ(parse_moment("END", {})->anchor, Moment::Anchor::end);
    EXPECT_EQ(parse_moment("failure-5s", {})->offset.raw, -300);
    EXPECT_EQ(parse_moment("failure+2", {})->offset.raw, 2);
    EXPECT_FALSE(parse_moment("end-", {}));
    EXPECT_FALSE(parse_moment("5-1", {}));
}

TEST(CommandText, ReadsBackAsTheSameCommand) {
    Pcg32 random = Pcg32::seeded(1);
    const Game& game = game_of(*meadow());
    for (int i = 0; i < 3000; ++i) {
        const Command command = test::random_command(game, random);
        const std::string text = to_game_command(game, command).text;
        const Result<GameCommand> parsed = meadow()->parse_command(Words(text));
        ASSERT_TRUE(parsed && to_command(*parsed) == command) << text;
    }
}

TEST(Script, IsSortedByTickAndKeepsTheOrderWithinOne) {
    const ParsedScript parsed = parse(
        "1s\tIMPACT # late\n\n  0 Spawn  SlimKing 1\nend expect outcome==WON\n60 flash\n"
        "0 give hp 0.1\n0 teleport 3.3 4\nalways expect hero.mana>=99.5\n");
    EXPECT_TRUE(parsed.errors.empty());
    EXPECT_EQ(to_string(parsed.script),
              "0 spawn king_slime 1 1\n0 give hp 0.1\n0 teleport 3.3 4\n60 impact\n60 flash\n"
              "end expect outcome == won\nalways expect hero.mana >= 99.5\n");
}

TEST(Script, NamesThePlaceAndCauseOfEveryBadLine) {
    const std::vector<std::tuple<const char*, int, const char*>> cases{
        {"place archer 1 1", 1, "is not a time"},
        {"5", 2, "the command is missing"},
        {"0 place archr 1 1", 9, "'archer'"},
        {"0 place archer 1", 17, "place KIND X Y"},
        {"0 place archer 1.5 1", 16, "whole number"},
        {"0 flash now", 9, "unexpected 'now'"},
        {"0 move 2 0", 8, "-1, 0 or 1"},
        {"0 god yes", 7, "on or off"},
        {"0 give gold 1", 8, "give coins"},
        {"end flash", 1, "only expect"},
        {"0 expect hp > 1", 10, "no 'hp'"},
        {"0 expect coins = 1", 16, "expected =="},
        {"0 expect outcome < won", 18, "only == and !="},
        {"0 expect outcome == win", 21, "'won'"},
        {"0 expect enemies.hp > 1", 10, "enemies[ID]"},
        {"0 expect enemies[1] > 1", 10, "expected outcome, tick"},
        {"0 expect coins > many", 18, "a number"}};
    for (const auto& [line, column, cause] : cases) {
        const ParsedScript parsed = parse(std::string("0 flash\n") + line);
        ASSERT_EQ(parsed.errors.size(), 1U) << line;
        EXPECT_EQ(parsed.errors[0].where.line, 2) << line;
        EXPECT_EQ(parsed.errors[0].where.column, column) << line;
        EXPECT_THAT(parsed.errors[0].message, HasSubstr(cause)) << line;
    }
}

/// The failure of a script's expectations over 100 ticks, as "tick: message".
std::string verdict(const std::string& text) {
    const ParsedScript parsed = parse("0 give hp 0.1\n10 spawn slime 1 2\n20 kill_all\n" + text);
    EXPECT_TRUE(parsed.errors.empty()) << text;
    const RunSpec spec{.header = {.game = meadow(), .expectations = parsed.script.expectations},
                       .commands = parsed.script.commands,
                       .stop = {100}};
    Playthrough play(spec);
    play.play_to_end();
    EXPECT_EQ(play.tick().raw, 100);
    const std::optional<Failure> failure = play.failure();
    return failure ? std::to_string(failure->tick.raw) + ": " + failure->message : "passed";
}

TEST(Expectation, SeesATickAfterItsCommandsAndRoundsItsValue) {
    const std::string hp = std::to_string(game_of(*meadow()).settings.home_hp / kOneHp);
    for (const std::string& line :
         {"0 expect home_hp == " + hp + ".1", std::string("10 expect enemies.count == 2"),
          std::string("10 expect enemies[2].kind == Slim"), std::string("20 expect kills != 0"),
          std::string("always expect cheated == true"), std::string("always expect tick <= 100"),
          std::string("end expect tick > 99"), std::string("100 expect upgrades[archer].level < 1"),
          std::string("end expect refused == 0")})
        EXPECT_EQ(verdict(line), "passed") << line;
}

TEST(Expectation, FailsAtTheEarliestTick) {
    EXPECT_EQ(verdict("50 expect kills == 0\nalways expect enemies.count < 2"),
              "10: expected enemies.count < 2, but it is 2");
    EXPECT_EQ(verdict("always expect tick < 100"), "100: expected tick < 100, but it is 100");
    EXPECT_EQ(verdict("20 expect enemies[1].hp > 0"),
              "20: expected enemies[1].hp > 0, but that entity does not exist");
    EXPECT_EQ(verdict("101 expect coins >= 0"),
              "100: '101 expect coins >= 0' never came due: the play ended at tick 100");
}

}  // namespace
}  // namespace redoubt
