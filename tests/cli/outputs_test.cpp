#include <map>

#include <fmt/format.h>

#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Outputs : public Program {
protected:
    const Ran run = record();
    const std::string replay = folder.read("win.replay");

    void expect_failing_reports(const std::string& why) const {
        EXPECT_THAT(folder.read("j.xml"), HasSubstr(R"(tests="1" failures="0" errors="1")")) << why;
        EXPECT_THAT(folder.read("r.md"), HasSubstr("FAILED")) << why;
        for (const char* report : {"j.xml", "r.md", "r.html"})
            EXPECT_THAT(folder.read(report), HasSubstr(why));
    }
};

TEST_F(Outputs, ReplaceTheirOwnKindAndNoOther) {
    redoubt("profile win.replay --runs 1 -o p.json");
    const std::map<std::string, std::string> writers{{"o.replay", "run lane --ticks 1 --record"},
                                                     {"o.save", "state lane --at 1 --save"},
                                                     {"o.json", "run lane --ticks 1 -o"},
                                                     {"o.xml", "batch win.replay --junit"},
                                                     {"o.html", "batch win.replay -o"},
                                                     {"o.md", "batch win.replay -o"},
                                                     {"o.png", "shot lane --at 0 -o"},
                                                     {"o.trace", "report p.json --trace"},
                                                     {"o.folded", "report p.json --folded"},
                                                     {"o.figures", "report p.json --action-benchmark"}};
    std::map<std::string, std::string> samples{{"level", folder.read("lane/level.json")},
                                               {"script", folder.read("win.script")},
                                               {"notes", "## `redoubt batch` in our CI\n\nMine.\n"},
                                               {"site", "<!doctype html><title>Mine</title>"}};
    for (const auto& [file, command] : writers) {
        folder.write(file, "");
        for (const char* over : {"an empty file", "its own"})
            EXPECT_EQ(redoubt(fmt::format("{} {}", command, file)).exit_code, 0) << file << " over " << over;
        samples[file] = folder.read(file);
    }
    for (const auto& [file, command] : writers) {
        for (const auto& [kind, bytes] : samples) {
            if (kind == file || (file == "o.png" && !kind.starts_with("o."))) continue;
            folder.write(file, bytes);
            EXPECT_EQ(redoubt(fmt::format("{} {} --json", command, file))["error.code"], "output-exists")
                << file << " over " << kind;
            EXPECT_TRUE(folder.read(file) == bytes) << file << " over " << kind;
        }
    }
}

TEST_F(Outputs, LeaveAloneAFileThatOnlyLooksLikeAResult) {
    const std::string mine = R"({"version":1,"command":"batch","ok":true,"mine":1})";
    folder.write("o.json", mine);
    EXPECT_EQ(redoubt("batch win.replay -o o.json --json")["error.code"], "output-exists");
    EXPECT_EQ(folder.read("o.json"), mine);
}

TEST_F(Outputs, EveryMarkdownReportReplacesAnother) {
    redoubt("memory win.replay -o m.json; redoubt replay win.replay -o r.json");
    for (const char* command : {"batch win.replay", "report m.json", "report --trend m.json", "report r.json",
                                "balance lane --runs 1 --bot idle", "batch win.replay"})
        EXPECT_EQ(redoubt(fmt::format("{} -o r.md", command)).exit_code, 0) << command;
}

TEST_F(Outputs, AWildcardOrAnEmptyValueCostsNoReplay) {
    for (const char* words :
         {"--junit *.replay", "--junit= a.replay win.replay", "--junit '' a.replay",
          "--junit --json a.replay", "--save-known-failures *.replay", "--junit *.replay --nonsense",
          "--log-file bare win.replay", "a.replay --timeout="}) {
        EXPECT_EQ(
            sh(fmt::format("cp win.replay a.replay; cp win.replay bare; redoubt batch {}", words)).exit_code,
            2)
            << words;
        EXPECT_TRUE(folder.read("a.replay") == replay && folder.read("bare") == replay) << words;
    }
    EXPECT_FALSE(folder.has("--json"));
    EXPECT_EQ(redoubt("run lane --meta empty= --record m.replay").exit_code, 0);
}

TEST_F(Outputs, AMadeUpNameReplacesOnlyWhatThatCommandWrote) {
    redoubt("check lane -o map.png; redoubt shot lane --at 0 -o shot.png");
    for (const auto& [command, name, foreign] :
         {std::array{"balance lane --runs 1 --bot idle -o b.html", "b-win.replay", "win.replay"},
          std::array{"shot lane --at 1,2 -o s.png", "s-0000002.png", "map.png"},
          std::array{"check lane meadow -o c.png", "c-lane.png", "shot.png"}}) {
        for (int i = 0; i < 2; ++i) EXPECT_EQ(redoubt(command).exit_code, 0) << command;
        ASSERT_TRUE(folder.has(name));
        folder.write(name, folder.read(foreign));
        EXPECT_EQ(redoubt(command + std::string(" --json"))["error.code"], "output-exists") << command;
        EXPECT_TRUE(folder.read(name) == folder.read(foreign)) << command;
    }
}

TEST_F(Outputs, ThePicturesOfJunitGoAroundOtherPeoples) {
    redoubt("shot lane --at 0 -o j-pictures/00000-win.png");
    const std::string mine = folder.read("j-pictures/00000-win.png");
    for (int i = 0; i < 2; ++i)
        EXPECT_EQ(redoubt("batch win.replay --expect '1 kills > 0' --junit j.xml").exit_code, 1);
    EXPECT_THAT(folder.read("j.xml"), HasSubstr("[[ATTACHMENT|j-pictures/00000-win-2.png]]"));
    redoubt("batch win.replay --junit j.xml");
    EXPECT_EQ(sh("ls j-pictures").out, "00000-win.png\n");
    EXPECT_TRUE(folder.read("j-pictures/00000-win.png") == mine);
}

TEST_F(Outputs, ARecordingThatFailsKeepsTheEarlierOne) {
    EXPECT_EQ(sh("ulimit -f 40; redoubt run crossroads --bot greedy --record win.replay").exit_code, 2);
    EXPECT_TRUE(folder.read("win.replay") == replay);
    EXPECT_EQ(redoubt("replay win.replay.partial --json")["status"], "truncated");

    EXPECT_EQ(sh("redoubt-toy run toy --bot builder --set fault=segv --record win.replay").exit_code, 3);
    EXPECT_TRUE(folder.read("win.replay.previous") == replay);
    record();
    EXPECT_EQ(sh("ls win.replay*").out, "win.replay\nwin.replay.partial\nwin.replay.previous\n");
}

TEST_F(Outputs, ShrinkKeepsAnotherReplayThatHadItsOutputsName) {
    redoubt("run lane --expect 'always kills < 1' --script win.script --record x.replay");
    for (int i = 0; i < 2; ++i) EXPECT_EQ(redoubt("shrink -o *.replay").exit_code, 0);
    EXPECT_EQ(sh("ls win.replay*").out, "win.replay\nwin.replay.previous\n");
    EXPECT_TRUE(folder.read("win.replay.previous") == replay);
}

TEST_F(Outputs, AnErrorKeepsTheEarlierResultBesideItself) {
    for (int i = 0; i < 2; ++i) redoubt("memory win.replay -o main.json");
    const std::string baseline = folder.read("main.json");
    for (int i = 0; i < 2; ++i) redoubt("memory typo.replay --set rules.home_hp=2 -o main.json");
    EXPECT_EQ(redoubt("report main.json --json")["error.code"], "failed-result");
    EXPECT_EQ(sh("ls main.json*").out, "main.json\nmain.json.previous\n");
    EXPECT_TRUE(folder.read("main.json.previous") == baseline);

    sh("mv main.json.previous main.json; redoubt run lane -o main.json");
    EXPECT_TRUE(folder.read("main.json.previous") == baseline) << "nor does another command's result cost it";
}

TEST_F(Outputs, AShardAfterTheOutputFlagStays) {
    sh("cp win.replay b.replay; for i in 1 2; do redoubt batch *.replay --shard $i/2 -o s/$i.json; done");
    EXPECT_EQ(redoubt("report -o s/*.json").exit_code, 2);
    EXPECT_EQ(redoubt("report s").exit_code, 0);
}

TEST_F(Outputs, AClosedStreamLeadsIntoNoFile) {
    folder.write("refused.script", "5 place archer 0 1\n");
    for (const char* closed : {">&-", "2>&-", "<&- >&- 2>&-"}) {
        redoubt(fmt::format("run lane --script refused.script --record c.replay {}", closed));
        EXPECT_EQ(redoubt("replay c.replay").exit_code, 0) << closed;
        sh(fmt::format("rm -f r.json; redoubt batch c.replay win.replay -o r.json {}", closed));
        EXPECT_EQ(redoubt("report r.json --json")["passed"], "2") << closed;
    }
}

TEST_F(Outputs, ACommandThatCannotRunLeavesReportsThatSayWhy) {
    const std::string reports = " --junit j.xml -o r.md -o r.html";
    for (const auto& [command, why] :
         std::map<std::string, std::string>{{"batch lane", "holds no .replay file"},
                                            {"batch win.replay --nonsense", "--nonsense"},
                                            {"bacth win.replay", "unknown command"},
                                            {"batch win.replay --timeout", "--timeout needs a value"},
                                            {"batch win.replay --log loud", "loud"},
                                            {"memory typo.replay", "typo.replay"},
                                            {"balance lane --runs 0", "--runs"},
                                            {"report absent.json", "absent.json"}}) {
        ASSERT_EQ(redoubt("batch win.replay" + reports).exit_code, 0);
        EXPECT_THAT(folder.read("j.xml"), Not(HasSubstr("<error")));
        EXPECT_EQ(redoubt(command + reports).exit_code, 2) << command;
        expect_failing_reports(why);
    }
    sh("GITHUB_STEP_SUMMARY=summary redoubt batch lane");
    EXPECT_THAT(folder.read("summary"), HasSubstr("holds no .replay file"));
    sh("redoubt run lane -o x.html; redoubt run lane --junit x.xml");
    EXPECT_FALSE(folder.has("x.html") || folder.has("x.xml")) << "run has no reports";
}

TEST_F(Outputs, ACommandThatDiesLeavesFailingReports) {
    for (const char* fault : {"segv", "kill"}) {
        redoubt("batch win.replay --junit j.xml -o r.md -o r.html");
        sh(fmt::format("redoubt-toy memory toy --bot builder --set fault={} --junit j.xml -o r.md -o r.html",
                       fault));
        expect_failing_reports("has not finished");
    }
}

TEST_F(Outputs, AKilledCommandLeavesNoEarlierVerdictInItsResult) {
    redoubt("memory win.replay -o r.json");
    sh("REDOUBT_FAULT=kill redoubt-toy memory toy --bot builder -o r.json");
    EXPECT_EQ(redoubt("report r.json --json")["error.code"], "failed-result");
    EXPECT_EQ(redoubt("report r.json.previous").exit_code, 0);
}

TEST_F(Outputs, BalanceLeavesWhatWasMadeFromItsTypicalGame) {
    redoubt("balance lane --runs 1 --bot idle -o b.html");
    ASSERT_EQ(redoubt("replay b-win.replay --update --expect 'end leaks > 0'").exit_code, 0);
    const std::string mine = folder.read("b-win.replay");
    redoubt("balance lane --runs 1 --bot idle --ticks 5 -o b.html");
    EXPECT_TRUE(folder.read("b-win.replay") == mine);
}

TEST_F(Outputs, CompareKeepsAGoldenPictureThatHadItsOutputsName) {
    redoubt("shot lane --at 1,2,3 --size 64x64 -o g/s.png");
    const std::string golden = folder.read("g/s-0000001.png");
    for (int i = 0; i < 2; ++i) redoubt("compare -o g/*.png");
    EXPECT_TRUE(folder.read("g/s-0000001.png.previous") == golden);
    EXPECT_FALSE(folder.has("g/s-0000001.png.previous-2"));
}

TEST_F(Outputs, FuzzSavesAFindingWhileItGoesOn) {
    const Ran ran = sh(R"(redoubt fuzz lane -o f --time 200 --expect 'always kills < 1' & fuzz=$!
        for i in $(seq 1000); do ls f/*.replay >/dev/null && break; sleep 0.1; done
        kill -KILL $fuzz && redoubt replay f/*.replay --json)");
    EXPECT_EQ(ran["status"], "expectation");
}

TEST_F(Outputs, FuzzLetsNoFixedFindingStandInForANewOne) {
    const std::string fuzz =
        "fuzz lane -o f --runs 4 --ticks 20s --no-cheats --expect 'always kills < 1' --json";
    const std::string first = redoubt(fuzz)["findings.0.file"];
    EXPECT_EQ(redoubt(fuzz)["findings.0.new"], "false");
    ASSERT_EQ(redoubt("replay --update --set enemy.slime.hp=90000 " + first).exit_code, 0);
    const std::string fixed = folder.read(first);

    const Ran again = redoubt(fuzz);
    EXPECT_EQ(again["findings.0.new"], "true");
    EXPECT_EQ(sh(again["findings.0.rerun"]).exit_code, 1);
    EXPECT_EQ(folder.read(first), fixed);
    EXPECT_EQ(redoubt(fuzz)["findings.0.file"], again["findings.0.file"]);
}

}  // namespace
}  // namespace redoubt::test
