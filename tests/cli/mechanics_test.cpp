#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;

/// A game that uses nearly every key, with a replay and a saved game of it.
class ExtendedGame : public Program {
protected:
    void SetUp() override { sh("cp -r '" REDOUBT_SOURCE_DIR "'/tests/frozen/village-2/* ."); }
};

TEST_F(ExtendedGame, PassesEveryWayOfTheAuditAndAShortFuzz) {
    EXPECT_EQ(redoubt("audit game.replay --way model,rollback").exit_code, 0);
    EXPECT_EQ(redoubt("fuzz game --runs 8 --ticks 30s -o findings").exit_code, 0);
}

TEST_F(ExtendedGame, IsExtractedAsFilesThatPlayTheSame) {
    redoubt("info game.replay --extract out");
    const Ran again = redoubt("run out --script out/play.script --seed 3");
    EXPECT_THAT(again.out, HasSubstr(redoubt("replay game.replay --json")["hash"]));
    EXPECT_THAT(again.out, HasSubstr("in wave 6\n")) << "an endless game has no last wave";
}

TEST_F(ExtendedGame, HasItsNewFieldsInExpectations) {
    EXPECT_EQ(redoubt("replay game.replay --expect '5s towers[5].target == weakest' --expect '5s "
                      "towers[4].paid == 200' "
                      "--expect '5000 poisons.count == 3'")
                  .exit_code,
              0);
}

TEST_F(ExtendedGame, GoesOnFromASavedGameUnderOtherMechanics) {
    for (const char* setting :
         {"rules.next_wave=cleared", "rules.sell_refund=false", "tower.bow.bullet.flight=lobbed",
          "tower.sniper.keep_target=false", "player=true"})
        EXPECT_EQ(redoubt(std::string("audit game.save --ticks 5200 --way model --set ") + setting).exit_code,
                  0)
            << setting;
}

TEST_F(ExtendedGame, LosesNoCoinsWhenASavedGameChangesItsMechanics) {
    redoubt("new small");
    folder.write("buy.script", "0 place bow 5 2\n0 upgrade 5 2\n");
    folder.write("sell.script", "5 sell 5 2\n");
    redoubt("state small --script buy.script --set rules.sell_refund=false --at 2 --save bought.save");
    EXPECT_EQ(
        redoubt("run bought.save --set rules.sell_refund=1 --script sell.script --ticks 9 --json")["coins"],
        redoubt("run small --ticks 9 --json")["coins"]);

    // The first wave is still on the road when the second is counted down.
    folder.write("kill.script", "25s kill_all\n");
    redoubt("state small --set rules.home_hp=99 --at 20s --save overlap.save");
    const std::string run = "run overlap.save --script kill.script --ticks 1510 --json";
    EXPECT_EQ(redoubt(run + " --set rules.next_wave=cleared")["coins"], redoubt(run)["coins"]);
}

TEST_F(ExtendedGame, FailsIfNothingEverCallsAWave) {
    const Ran idle = redoubt("run game --set rules.next_wave=called --expect 'end leaks == 0'");
    EXPECT_EQ(idle.exit_code, 1);
    EXPECT_THAT(idle.out, HasSubstr("wave 1 was never called"));
    EXPECT_EQ(redoubt("run game --set rules.next_wave=called --ticks 1:00").exit_code, 0);
}

TEST_F(ExtendedGame, HasNoHeroForAnExpectationToTest) {
    EXPECT_EQ(redoubt("run game --ticks 2 --expect '1 hero.mana == 100'").exit_code, 1);
}

TEST_F(ExtendedGame, IsNoHarderForABotBecauseOfAKeyWithNoEffect) {
    const std::string balance = "balance frontier --set rules.home_hp=20 --bot greedy --runs 6 --json";
    EXPECT_EQ(redoubt(balance + " --set tower.archer.damage_type=x")["bots.0.win_rate"],
              redoubt(balance)["bots.0.win_rate"]);
}

TEST_F(ExtendedGame, HasAScriptCheckedForCommandsThatItNeverAccepts) {
    folder.write("s.script", "0 flash\n0 upgrade bow\n0 upgrade 3 1\n");
    const Ran checked = redoubt("check s.script --game game");
    EXPECT_THAT(checked.out, testing::AllOf(HasSubstr("has no hero"), HasSubstr("'upgrade X Y'"),
                                            HasSubstr("2 warnings")));
}

}  // namespace
}  // namespace redoubt::test
