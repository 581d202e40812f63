#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/tools/balance/statistics.hpp"
#include "sim/village/tools/balance/model.hpp"
#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

/// Its levels have known answers. They are played on the lane, with a hero that does no damage.
class Balance : public Program {
protected:
    static constexpr std::string_view kArcher =
        R"("archer": {"interval": 0.5, "damage": 20, "view_range": 2.5, "cost": 30, "upgrade_cost": 1000})";

    Balance() { configure(kArcher); }

    void configure(std::string_view towers) const {
        folder.write("lane/config.json", fmt::format(R"({{
            "rules": {{"spawn_gap_factor": 1}},
            "player": {{"speed": 3, "normal_attack_interval": 1, "normal_attack_damage": 0, "skill_interval": 4, "skill_damage": 0}},
            "tower": {{{}}},
            "enemy": {{"slime": {{"hp": 50, "speed": 0.5, "damage": 1, "reward_ratio": 0.5, "recover_range": -1}},
                      "ogre": {{"hp": 100000, "speed": 2, "damage": 4, "reward_ratio": 0, "recover_range": -1}}}}}})",
                                                     towers));
    }

    /// Each wave is a letter for each enemy.
    void send(const std::vector<std::string_view>& waves) const {
        std::string level;
        for (const std::string_view wave : waves) {
            std::string entries;
            for (const char letter : wave)
                entries +=
                    fmt::format(R"({{"enemy": "{}", "interval": 2}},)", letter == 's' ? "slime" : "ogre");
            level += fmt::format(R"({{"rewards": 0, "interval": 10, "spawn_list": [{}]}},)", entries);
        }
        folder.write("lane/level.json", "[" + level + "]");
    }

    Ran balance(const std::string& options = "") const {
        return redoubt("balance lane --runs 12 --json " + options);
    }

    /// One key of each item of a list in a result.
    static std::vector<std::string> column(const Ran& ran, std::string_view list, std::string_view key) {
        std::vector<std::string> values;
        for (int i = 0; i < std::stoi(ran[std::string(list)]); ++i)
            values.push_back(ran[fmt::format("{}.{}.{}", list, i, key)]);
        return values;
    }
};

TEST(BalanceStatistics, GiveWilsonsIntervalAndTheMiddleEightTenths) {
    const balance::WinRate rate = balance::win_rate_of(81, 263);
    EXPECT_NEAR(rate.low, 0.2553, 1e-4);
    EXPECT_NEAR(rate.high, 0.3662, 1e-4);
    EXPECT_EQ(balance::win_rate_of(0, 20).low, 0);
    EXPECT_NEAR(balance::win_rate_of(0, 20).high, 0.1611, 1e-4);
    EXPECT_THAT(balance::band_of({9, 0, 1, 8, 2, 7, 3, 6, 4, 5, 10}), ElementsAre(1, 5, 9));
}

TEST_F(Balance, SaysThatNobodyBeatsAnUnwinnableLevelAndWhereTheyFall) {
    send({"ooo"});
    const Ran ran = balance("--solve win.replay --solve-steps 30000");
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_EQ(ran["difficulty"], "unbeaten");
    EXPECT_THAT(column(ran, "bots", "win_rate"), testing::Each("0"));
    EXPECT_EQ(ran["bots.3.leaks_by_enemy.ogre"], "36");
    EXPECT_THAT(ran.out, HasSubstr(R"("leaks_by_point": {"1": 36})"));
    EXPECT_EQ(ran["bots.3.waves.0.losses"], "12");
    EXPECT_EQ(ran["bots.3.waves.0.home_hp_lost"], "120");
    EXPECT_EQ(ran["bots.3.heat.leaks.0.2"], "36");
    EXPECT_EQ(ran["typical_win"], "null");
    EXPECT_EQ(ran["solution.found"], "false");
    EXPECT_EQ(ran["solution.stopped_by"], "steps");
    EXPECT_NE(sh("test -e win.replay").exit_code, 0);
    EXPECT_THAT(redoubt("balance lane --runs 1 --solve w.replay --solve-time 1ms").out,
                HasSubstr("does not prove that there is none"));
}

TEST_F(Balance, SaysThatALevelWhichIdleWinsIsTrivial) {
    send({"sss"});
    const Ran ran = balance();
    EXPECT_EQ(ran.exit_code, 0);
    EXPECT_EQ(ran["difficulty"], "trivial");
    EXPECT_THAT(column(ran, "bots", "win_rate"), testing::Each("1"));
    EXPECT_EQ(ran["bots.0.home_hp"], "7");
    EXPECT_EQ(ran["bots.0.course.0.home_hp.1"], "10");
    EXPECT_EQ(ran["bots.3.towers.0.damage"], "1800");  // All 150 hp, in each of 12 games.
    EXPECT_EQ(ran["bots.3.towers.0.coins"], std::to_string(30 * std::stoi(ran["bots.3.towers.0.built"])));
    EXPECT_EQ(ran["towers.0.levels.0.damage_per_coin"], "5");
    EXPECT_THAT(column(ran, "findings", "code"), IsEmpty());
    EXPECT_EQ(ran["typical_loss"], "null");
}

TEST_F(Balance, CallsADifficultyUncertainUntilEnoughGamesSettleIt) {
    const std::string easy = "balance lane --set rules.home_hp=1000 --runs ";
    EXPECT_THAT(redoubt(easy + "1").out, HasSubstr("uncertain"));
    EXPECT_THAT(redoubt(easy + "10").out,
                testing::AllOf(HasSubstr("trivial"), testing::Not(HasSubstr("uncertain"))));
}

TEST_F(Balance, CallsOutTheOneWaveThatIsFarTooHard) {
    for (const auto& [waves, spike] :
         {std::pair<std::vector<std::string_view>, const char*>{{"ss", "sss", "soo", "sss"}, "3"},
          {{"ooo", "ss"}, "1"}}) {
        send(waves);
        const Ran ran = balance();
        EXPECT_THAT(column(ran, "findings", "code"), ElementsAre("spike"));
        EXPECT_EQ(ran["findings.0.wave"], spike);
    }
}

TEST_F(Balance, CallsOutAWallAlsoAfterACostlyWave) {
    send({"ss", "o", "ooo"});
    EXPECT_THAT(column(balance(), "findings", "wave"), testing::Contains("3"));
}

TEST_F(Balance, GivesNoDifficultyThatStallsCouldChangeAndLeavesNoEarlierWinBehind) {
    send({"sss"});
    EXPECT_EQ(balance("-o r.json")["difficulty"], "trivial");
    EXPECT_TRUE(folder.has("r-win.replay"));
    folder.write("r-loss.replay", "mine");
    const Ran ran = balance("-o r.json --ticks 5s --require 'difficulty != easy'");
    EXPECT_EQ(ran["difficulty"] + " " + ran["requirements.0.met"], "null false");
    EXPECT_FALSE(folder.has("r-win.replay"));
    EXPECT_EQ(folder.read("r-loss.replay"), "mine");
}

TEST_F(Balance, CallsALevelThatOnlyTheSearchWinsBrutal) {
    const std::string level = "balance crossroads --set enemy.goblin.hp=420 --runs 1 --json";
    ASSERT_EQ(redoubt(level)["difficulty"], "unbeaten");
    EXPECT_EQ(redoubt(level + " --solve w.replay --solve-steps 4000000")["difficulty"], "brutal");
}

TEST_F(Balance, SolvesAnEndlessGameWithThePlayThatGetsFurthest) {
    ASSERT_EQ(redoubt("new small").exit_code, 0);
    const std::string level =
        "balance small --set rules.endless.from_wave=3 --set rules.endless.hp_factor=2 "
        "--bot idle --runs 1 --json --solve far.replay --solve-steps ";
    const int first = std::stoi(redoubt(level + "1")["solution.wave"]);
    const Ran ran = redoubt(level + "1000000");
    EXPECT_EQ(ran.exit_code, 0) << ran.err;
    EXPECT_GT(first, 4);
    EXPECT_GE(std::stoi(ran["solution.wave"]), first);
    EXPECT_EQ(redoubt("replay far.replay --json")["wave"], ran["solution.wave"]);
}

TEST_F(Balance, CallsOutATowerThatAnotherAlwaysBeatsUnlessItHasAUse) {
    send({"soso"});
    const auto dominated_with = [&](std::string_view rest) {
        configure(fmt::format(
            R"({}, "sling": {{"interval": 0.5, "damage": 10, "view_range": 2.5, "upgrade_cost": 1000, {}}})",
            kArcher, rest));
        return column(balance("--bot idle"), "findings", "tower");
    };
    EXPECT_THAT(dominated_with(R"("cost": 30, "bullet": {"speed": 6})"), ElementsAre("sling"));
    EXPECT_THAT(dominated_with(R"("cost": 20, "bullet": {"speed": 6})"), IsEmpty());
    EXPECT_THAT(dominated_with(R"("cost": 30, "bullet": {"speed": 6, "slow": 0.01})"), IsEmpty());
    EXPECT_THAT(dominated_with(R"("cost": 300, "bullet": {"speed": 6, "slow": 0.01})"), ElementsAre("sling"));
    EXPECT_THAT(column(balance("--bot idle --set tower.archer.damage=100 --set tower.sling.cost=29 --set "
                               "tower.sling.bullet.slow=0"),
                       "findings", "tower"),
                ElementsAre("sling"));
    EXPECT_EQ(
        balance("--bot idle --set tower.archer.view_range=0.5 --set tower.sling.damage=0")["findings.0.code"],
        "no-damage");
}

TEST_F(Balance, CallsOutUpgradesThatMakeThingsWorse) {
    send({"oooo"});
    const Ran ran = balance(
        "--bot idle --set 'tower.archer.damage=[20,30,10,40]' --set 'tower.archer.cost=[30,30,30,30,30,90]'");
    EXPECT_THAT(
        column(ran, "findings", "message"),
        ElementsAre(testing::MatchesRegex(
                        "upgrading archer to level 2 cuts its total damage .*: its damage per shot falls"),
                    testing::MatchesRegex(
                        "upgrading archer to level 5 cuts a new tower's damage per coin .* from 30 to 90")));
}

TEST_F(Balance, CountsStalledGamesApart) {
    send({"s"});
    configure(
        R"("glue": {"interval": 0.5, "damage": 1, "view_range": 3, "cost": 30, "upgrade_cost": 1000, "bullet": {"speed": 9, "slow": 9}})");
    const Ran ran = balance(
        "--bot idle,greedy --set enemy.slime.recover_range=0 --set enemy.slime.recover_interval=0.1 --sweep "
        "enemy.slime.hp=50");
    EXPECT_THAT(column(ran, "bots", "stalled"), ElementsAre("0", "12"));
    EXPECT_THAT(column(ran, "bots", "wins"), ElementsAre("12", "0"));
    EXPECT_THAT(column(ran, "bots", "losses"), ElementsAre("0", "0"));
    EXPECT_THAT(column(ran, "findings", "code"), ElementsAre("stall"));
    EXPECT_EQ(ran["sweep.points.0.bots.1.stalled"], "12");
    EXPECT_EQ(balance("--bot idle --ticks 5s")["bots.0.stalled"], "12");
}

TEST_F(Balance, SaysEarlyWhatIsNotSimulated) {
    edit("lane/config.json", R"("hp": 50,)", R"("hp": 50, "shield": 3,)");
    EXPECT_THAT(column(balance("--bot idle --allow not-simulated"), "unsimulated", "message"),
                ElementsAre(HasSubstr("'shield'")));
    EXPECT_THAT(redoubt("balance lane --runs 1 --allow not-simulated").out,
                StartsWith("Ignored keys of the game's files: shield\n"));
    edit("lane/config.json", R"("shield": 3)", R"("motto": "slow")");
    EXPECT_THAT(redoubt("balance lane --runs 1").out,
                testing::ContainsRegex("^Difficulty: ([^\n]+\n)+\nThese keys are not simulated"));
}

TEST_F(Balance, BeginsWithTheDifficultyTheHardestWaveAndTheTowers) {
    const auto text = [&](const std::string& options) {
        return redoubt("balance lane --runs 2 " + options).out;
    };
    send({"ss", "o", "ss"});
    EXPECT_THAT(text(""),
                testing::ContainsRegex("^Difficulty: trivial. Even a bot that does not try wins[^\n]*\n"
                                       "Hardest wave: 2. The novice bot loses 4 of 10 home hp[^\n]*\n"
                                       "Only tower: archer. [^\n]*\n\n"));
    send({"o", "s", "o"});
    const std::string twin = replace_all(kArcher, "archer", "gunner");
    configure(fmt::format("{}, {}", kArcher,
                          replace_all(twin, "1000", R"(1000, "bullet": {"speed": 6, "splash": 0})")));
    EXPECT_THAT(text("--bot idle"),
                testing::ContainsRegex("^Difficulty: not rated[^\n]*\nHardest wave: 1, 3 .tied.[^\n]*\n"
                                       "Strongest tower: archer, gunner .tied.[^\n]*\n\n"));
    EXPECT_THAT(text("--bot idle --set tower.archer.cost=60"),
                testing::ContainsRegex("Strongest tower: gunner\\.[^\n]*\nWeakest tower: archer\\."));
    EXPECT_THAT(text("--bot idle --set tower.archer.cost=0"), HasSubstr("Strongest tower: archer."));
    EXPECT_THAT(text("--bot idle --set tower.archer.damage=0 --set tower.gunner.damage=0"),
                testing::ContainsRegex("Strongest tower: none[^\n]*\n\n"));
    send({"s"});
    EXPECT_THAT(text("--bot greedy"), HasSubstr("Hardest wave: none."));
    EXPECT_THAT(sh("redoubt-toy balance toy --runs 1").out,
                testing::ContainsRegex("^Difficulty: easy[^\n]*\n\nEach bot"));
}

TEST_F(Balance, MarksTodaysValueInASweep) {
    const auto today = [&](const std::string& sweep) {
        return balance("--bot idle --sweep " + sweep)["sweep.axes.0.current.0"];
    };
    EXPECT_EQ(today("enemy.slime.speed=1"), "0.5") << "as it was written, and not as it was rounded";
    EXPECT_EQ(today("Enemy.Slime.HP=1 --set enemy.slime.hp=70"), "70");
    EXPECT_EQ(today("tower.archer.bullet.speed=1"), "6") << "the files leave it to its default";
    EXPECT_EQ(today("'tower.archer.cost[1]=1' --set 'tower.archer.cost=[30,45,60]'"), "45");

    const auto text = [&](const std::string& sweep) {
        return redoubt("balance lane --runs 1 --bot idle --sweep " + sweep).out;
    };
    EXPECT_THAT(text("enemy.slime.hp=40,50"),
                testing::ContainsRegex("\n +40 +100%\n +50 +100%  <- today\n\n"));
    EXPECT_THAT(text("enemy.slime.hp=40,60"),
                testing::ContainsRegex("\n +40 +100%\n +50 +100%  <- today\n +60 "));
    EXPECT_THAT(text("enemy.slime.hp=60 --sweep rules.home_hp=1"),
                testing::ContainsRegex("\n +50 +10 +100%  <- today\n +60 +1 +0%\n"));
    EXPECT_THAT(text("tower.archer.cost=30 --set 'tower.archer.cost=[30,45]'"),
                testing::AllOf(HasSubstr("(today 30 to 45, by tower level)"), testing::Not(HasSubstr("<-"))));
}

TEST_F(Balance, SweepsOnTheSeedsOfAPlainRun) {
    const std::string level = "balance crossroads --bot greedy --runs 8 --seed 5 --json ";
    const Ran swept = redoubt(level + "--sweep enemy.goblin.hp=100:280:180 --sweep rules.home_hp=10,4");
    EXPECT_EQ(swept["sweep.points"], "4");
    EXPECT_EQ(swept["sweep.points.2.values.0"] + " " + swept["sweep.points.2.values.1"], "280 4");
    EXPECT_EQ(swept["sweep.points.3.bots.0.win_rate"], swept["bots.0.win_rate"]);
    EXPECT_EQ(swept["sweep.points.0.bots.0.win_rate"],
              redoubt(level + "--set enemy.goblin.hp=100 --set rules.home_hp=4")["bots.0.win_rate"]);
    EXPECT_NE(swept["sweep.points.1.bots.0.win_rate"], swept["sweep.points.2.bots.0.win_rate"]);
    EXPECT_EQ(balance("--bot idle --sweep enemy.slime.speed=0.1:0.3:0.1")["sweep.axes.0.values.2"], "0.3");
}

TEST_F(Balance, GivesTheSameResultAndReplaysOnAnyNumberOfThreads) {
    const auto files_with = [&](const char* jobs) {
        const Ran ran =
            redoubt(fmt::format("balance crossroads --runs 5 --sweep rules.home_hp=5 --solve w.replay "
                                "--solve-steps 400000 -o r.json -j {}",
                                jobs));
        EXPECT_EQ(ran.exit_code, 0) << ran.err;
        return folder.read("r.json") + folder.read("w.replay") + folder.read("r-win.replay") +
               folder.read("r-loss.replay");
    };
    EXPECT_TRUE(files_with("1") == files_with("3"));
}

TEST_F(Balance, SavesTypicalGamesAndASolutionThatVerify) {
    const Ran ran = redoubt(
        "balance crossroads --bot novice,greedy --runs 9 --replays kept --solve best.replay --solve-steps "
        "1500000 --json");
    ASSERT_EQ(ran.exit_code, 0) << ran.err;
    for (const auto& [key, outcome] : {std::pair<std::string, std::string>{"typical_win", "won"},
                                       {"typical_loss", "lost"},
                                       {"solution", "won"}}) {
        const Ran replayed = redoubt("replay --json " + ran[key + ".file"]);
        EXPECT_EQ(replayed["status"] + " " + replayed["outcome"] + " " + replayed["cheated"] + " " +
                      replayed["refused"],
                  "passed " + outcome + " false 0");
        EXPECT_EQ(replayed["tick"] + " " + replayed["home_hp"],
                  ran[key + ".tick"] + " " + ran[key + ".home_hp"]);
    }
    EXPECT_EQ(sh(ran["typical_win.rerun"] + " --json")["hash"],
              redoubt("replay --json kept/typical-win.replay")["hash"]);
    EXPECT_GT(std::stod(ran["solution.home_hp"]),
              std::stod(redoubt("run crossroads --bot greedy --json")["home_hp"]));
}

TEST_F(Balance, FailsOnARequirementThatIsNotMetAndReportRepeatsThat) {
    send({"sss"});
    const Ran ran = balance(
        "--bot idle --require 'novice.win_rate>=30%' --require 'idle.home_hp < 7' --junit j.xml -o r.json");
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_THAT(column(ran, "bots", "name"), ElementsAre("idle", "novice"));
    EXPECT_THAT(column(ran, "requirements", "met"), ElementsAre("true", "false"));
    EXPECT_THAT(folder.read("j.xml"), HasSubstr("NOT MET: idle.home_hp &lt; 7 (it is 7)"));
    EXPECT_EQ(redoubt("report r.json -o r.html").exit_code, 1);
    for (const auto& [check, code] : {std::pair{"idle.leaks == 3", 0},
                                      {"idle.leaks != 3", 1},
                                      {"idle.leaks <= 3", 0},
                                      {"idle.leaks > 3", 1},
                                      {"difficulty < easy", 0},
                                      {"difficulty >= easy", 1}})
        EXPECT_EQ(balance(fmt::format("--bot idle --require '{}'", check)).exit_code, code) << check;
}

TEST_F(Balance, RefusesBadOptionsBeforeItPlays) {
    for (const auto& [options, error] : std::initializer_list<std::pair<const char*, const char*>>{
             {"--bot expret", "did you mean 'expert'?"},
             {"--require 'novice.winrate > 0'", "did you mean 'win_rate'?"},
             {"--require 'novice.win_rate >= 30'", "a rate is from 0 to 1"},
             {"--require 'win_rate > 0'", "expected a check such as"},
             {"--require 'difficulty == hrad'", "did you mean 'hard'?"},
             {"--sweep enemy.slime.hp=5:1:1", "counts up"},
             {"--sweep enemy.slime.hp=1:5", "expected KEY=FROM:TO:STEP"},
             {"--sweep enemy.slime.hp=1:1e9:1", "at most 1000 points"},
             {"--sweep enemy.slime.hp=0:10:5", "--sweep: "},
             {"--sweep enemy.slime.hpp=1,2", "did you mean 'hp'?"},
             {"--sweep enemy.slim.hp=1 --sweep enemy.slime.health=2", "swept twice"},
             {"--solve-time 5", "needs --solve"},
             {"--solve lane/map.csv", "must end in .replay"},
             {"--solve r-win.replay -o r.html", "two outputs have this name"}}) {
        const Ran ran = balance(options);
        EXPECT_EQ(ran.exit_code, 2) << options;
        EXPECT_THAT(ran["error.message"], HasSubstr(error)) << options;
    }
}

TEST_F(Balance, RatesTheBotsOfAnotherSimulationAndSavesTheirGames) {
    const Ran ran = sh("redoubt-toy balance toy --runs 3 --require 'builder.wins == 3' -o r.json --json");
    ASSERT_EQ(ran.exit_code, 0) << ran.err;
    EXPECT_THAT(column(ran, "bots", "win_rate"), ElementsAre("0", "1"));
    EXPECT_EQ(ran["difficulty"], "easy");
    for (const std::string key : {"typical_win", "typical_loss"}) {
        const Ran replayed = sh("redoubt-toy replay --json " + ran[key + ".file"]);
        EXPECT_EQ(replayed["status"] + " " + replayed["tick"], "passed " + ran[key + ".tick"]);
    }
    EXPECT_EQ(sh("redoubt-toy report r.json").out,
              sh("redoubt-toy balance toy --runs 3 --require 'builder.wins == 3' -o r.json").out);
    EXPECT_THAT(column(sh("redoubt-toy balance toy --runs 1 --ticks 5 --json"), "findings", "code"),
                ElementsAre("stall", "stall"));
}

TEST_F(Balance, SweepsAKeyOfAnotherSimulation) {
    const Ran ran = sh("redoubt-toy balance toy --bot idle --runs 2 --sweep lives=3,99 --json");
    EXPECT_THAT(column(ran, "sweep.points", "bots.0.win_rate"), ElementsAre("0", "1"));
}

TEST_F(Balance, NamesThePartThatASimulationLacks) {
    for (const auto& [command, part] :
         {std::pair{"redoubt-toy balance toy --solve w.replay", "a balance model"},
          {"redoubt-toy balance toy --require 'idle.leaks > 0'", "a balance model"},
          {"REDOUBT_BARE_TOY=1 redoubt-toy balance toy", "bots"}}) {
        const Ran ran = sh(command);
        EXPECT_EQ(ran.exit_code, 2) << command;
        EXPECT_THAT(ran.err, HasSubstr(fmt::format("needs {}", part))) << command;
    }
}

TEST_F(Balance, FindsOurGamesAsHardAsTheySayAndNoBotBeatenByAWorseOne) {
    for (const auto& [game, difficulty] : {std::pair{"meadow", "easy"},
                                           {"frontier", "medium"},
                                           {"crossroads", "hard"},
                                           {"bastion", "medium"}}) {
        const Ran ran = redoubt(fmt::format("balance {} --runs 20 --json", game));
        EXPECT_EQ(ran["difficulty"], difficulty);
        std::vector<int> wins;
        for (const std::string& count : column(ran, "bots", "wins")) wins.push_back(std::stoi(count));
        EXPECT_TRUE(std::ranges::is_sorted(wins)) << game;
    }
}

}  // namespace
}  // namespace redoubt::test
