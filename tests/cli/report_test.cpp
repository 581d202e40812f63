#include <fmt/format.h>

#include "core/io/text.hpp"
#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// Has a corpus of two good replays and two that fail an expectation, in c/.
class Report : public Program {
protected:
    Report() {
        folder.write("lose.script", "0 place archer 2 0\nend expect coins < 0\n");
        sh("for seed in 1 2; do redoubt run lane --script win.script --seed $seed --record "
           "c/good$seed.replay;"
           "redoubt run lane --script lose.script --seed $seed --record c/bad$seed.replay; done");
    }

    void shard() const { sh("for i in 1 2 3; do redoubt batch c --shard $i/3 -o s/$i.json; done"); }

    /// A result without what may differ between a merge and a run.
    std::string essence(std::string_view file) const {
        const std::string text = folder.read(file);
        const std::size_t start = text.find("\"build\"");
        return text.substr(start, text.find("\"timing\"") - start);
    }
};

TEST_F(Report, MergesShardsIntoTheResultOfOneRun) {
    shard();
    redoubt("batch c -o whole.json");
    const Ran merged = redoubt("report s/3.json s/1.json s/2.json s/1.json -o merged.json --junit out/j.xml");
    EXPECT_EQ(merged.exit_code, 1) << merged.err;
    EXPECT_THAT(merged.out, HasSubstr("FAILED: 2 of 4 replays passed, 2 failed\n"));
    EXPECT_EQ(essence("merged.json"), essence("whole.json"));
    EXPECT_THAT(folder.read("out/j.xml"), HasSubstr("[[ATTACHMENT|out/j-pictures/00001-bad2.png]]"));
    EXPECT_THAT(folder.read("out/j-pictures/00001-bad2.png"), StartsWith("\x89PNG"));

    // The second time, the folder holds the merge of the first.
    for (int time = 0; time < 2; ++time) EXPECT_EQ(redoubt("report s -o s/all.json").exit_code, 1);
    EXPECT_EQ(essence("s/all.json"), essence("whole.json"));
    EXPECT_EQ(redoubt("report s -o s/2.json --json")["error.code"], "shards-differ");
    EXPECT_EQ(redoubt("report s/[123].json -o s/2.json -o x.txt").exit_code, 2);
    EXPECT_EQ(redoubt("report s/[123].json -o s/2.json --json")["error.code"], "output-is-input");

    sh(R"(sed -i 's/"build": "[^"]*"/"build": "theirs"/' s/*.json)");
    EXPECT_EQ(redoubt("report s/[123].json --json")["build"], "theirs");
}

TEST_F(Report, RefusesShardsThatDoNotAddUp) {
    struct Case {
        std::string_view from, to, code, message;
    };
    shard();
    const std::string good = folder.read("s/2.json");
    for (const auto& [from, to, code, message] : std::initializer_list<Case>{
             {R"("build": ")", R"("build": "x)", "shards-differ", "different builds"},
             {R"("id": ")", R"("id": "x)", "shards-differ", "different sets of replays"},
             {R"("options": [)", R"("options": ["--invariants")", "shards-differ",
              "'--invariants' here, but none"},
             {R"("count": 3)", R"("count": 4)", "shards-differ", "different shard counts"},
             {R"("index": 2)", R"("index": 1)", "shards-disagree", "shard 1 of 3 is also in s/1.json"},
             {R"("index": 2)", R"("index": 4)", "bad-result", "'shard'"},
             {R"("interrupted": false)", R"("interrupted": true)", "interrupted-shard", "shard 2 of 3"},
             {R"("ok")", R"("error": {"message": "oh"}, "ok")", "failed-result", "could not run: oh"},
             {R"("version": 1)", R"("version": 2)", "unsupported-result", "version 2"},
             {R"("command": "batch")", R"("command": "run")", "not-a-shard", "'run'"},
             {"redoubt-result", "other", "bad-result", "not a Redoubt result"},
             {R"("results")", R"("lost")", "bad-result", "'total'"},
             {R"("corpus")", R"("lost")", "bad-result", "'corpus' has no 'total'"},
             {R"("start_tick":0)", R"("start_tick":-9223372036854775807)", "bad-result", "item 1"},
             {R"("status":")", R"("lost":")", "bad-result", "'status'"},
             {R"("timing": {)", R"("timing": )", "json-syntax", ""}}) {
        folder.write("s/2.json", good);
        edit("s/2.json", from, to);
        const Ran ran = redoubt("report s --json");
        EXPECT_EQ(ran.exit_code, 2) << to;
        EXPECT_EQ(ran["error.code"], code) << to;
        EXPECT_EQ(ran["error.file"], "s/2.json") << to;
        EXPECT_THAT(ran["error.message"], HasSubstr(message));
    }
}

TEST_F(Report, NamesMissingShardsUnlessPartial) {
    shard();
    const Ran lone = redoubt("report s/2.json");
    EXPECT_EQ(lone.exit_code, 2);
    EXPECT_THAT(lone.err, HasSubstr("shards 1, 3 of 3 are missing; add --partial"));
    EXPECT_THAT(redoubt("report s/1.json s/3.json").err, HasSubstr("shard 2 of 3 is missing"));
    EXPECT_THAT(redoubt("report s/2.json --partial").out, HasSubstr("(shard 2 of 3)"));
    EXPECT_THAT(redoubt("report s/[13].json --partial -o part.json").out,
                HasSubstr("(only a part of the 4 replays)"));
    EXPECT_EQ(redoubt("report part.json --json")["error.code"], "missing-shard");
    EXPECT_EQ(redoubt("report c --json")["error.code"], "no-results");
}

TEST_F(Report, RepeatsTheTextAndVerdictOfAnyResult) {
    for (const char* command :
         {"batch c", "batch c/good1.replay", "run lane", "replay c/bad1.replay", "check lane",
          "info c/bad1.replay", "replay c/good1.replay --set tower.archer.cost=900"}) {
        const Ran first = redoubt(fmt::format("{} -o r.json", command));
        const Ran again = redoubt("report r.json -o r.md --junit r.xml");
        EXPECT_EQ(again.out, first.out) << command << again.err;
        EXPECT_EQ(again.exit_code, first.exit_code) << command;
        EXPECT_EQ(folder.read("r.xml").find("<failure") != std::string::npos, first.exit_code == 1)
            << command;
    }
    EXPECT_THAT(folder.read("r.md"),
                HasSubstr("refused now:\n    tick 0 (0:00) place archer 2 0: there are not"));
}

TEST_F(Report, RefusesAResultThatPassesWithoutItsPlay) {
    redoubt("run lane --ticks 5 --expect 'always coins < 0' -o failed.json");
    edit("failed.json", R"("ok": false)", R"("ok": true)");
    folder.write("bare.json",
                 R"({"format": "redoubt-result", "version": 1, "command": "replay", "ok": true})");
    for (const std::string file : {"failed.json", "bare.json"})
        EXPECT_EQ(redoubt("report --json " + file)["error.code"], "bad-result") << file;
}

TEST_F(Report, WritesJunitThatReadersAccept) {
    const std::string nasty = "\x1b[31m<script>]]>&\"\xef\xbf\xbe";
    for (const char* last : {"\xff", "\xfe"})
        folder.write("c/" + nasty + last + ".replay", folder.read("c/bad1.replay"));
    folder.write("c/junk.replay", "junk");
    redoubt("batch c -o r.json");
    edit("r.json", R"("message":"expected)", R"("message":"\u001b<script>]]>\ufffe\u0000 [[ATTACHMENT|x]])");
    ASSERT_EQ(redoubt("report r.json --junit out/j.xml").exit_code, 1);
    EXPECT_EQ(sh("xmllint --noout out/j.xml").exit_code, 0);

    folder.write("read.py", R"(import re, junitparser
(suite,) = junitparser.JUnitXml.fromfile("out/j.xml")
print(suite.tests, suite.failures, suite.errors, len({case.name for case in suite}))
print(sum("<script>]]>" in result.message for case in suite for result in case.result))
paths = {re.fullmatch(r"\[\[ATTACHMENT\|(.+?)\]\]", case.system_out)[1] for case in suite if case.system_out}
print([open(path, "rb").read(4)[1:].decode() for path in paths])
)");
    // Debian installs the parser for its own Python, which may not be first in PATH.
    const Ran read = sh("PATH=/usr/bin:$PATH python3 read.py");
    EXPECT_EQ(read.out, "7 4 1 7\n1\n['PNG', 'PNG', 'PNG', 'PNG']\n") << read.err;
}

TEST_F(Report, AttachesFromTheCheckoutAndRemovesOnlyItsOwnStalePictures) {
    sh("export CI_PROJECT_DIR=$PWD; cd c && redoubt batch . --junit ../out/j.xml");
    EXPECT_THAT(folder.read("out/j.xml"), HasSubstr("[[ATTACHMENT|out/j-pictures/00000-bad1.png]]"));
    folder.write("out/j-pictures/mine.png", "");
    redoubt("batch c/bad2.replay --junit out/j.xml");
    EXPECT_EQ(sh("ls out/j-pictures").out, "00000-bad2.png\nmine.png\n");
    sh("rm out/j-pictures/mine.png; redoubt batch c/good1.replay --junit out/j.xml");
    EXPECT_FALSE(folder.has("out/j-pictures"));
}

TEST_F(Report, TellsGithub) {
    const std::string github = "GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=summary ";
    folder.write("summary", "before");
    EXPECT_THAT(sh(github + "redoubt batch c -o r.json").out, StartsWith("::error file=c/bad"));
    EXPECT_THAT(folder.read("summary"), StartsWith("before\n\n## Replays FAILED"));

    constexpr std::size_t kMebibyte = 1 << 20;
    folder.write("summary", std::string(kMebibyte - 400, 'x'));
    const Ran json = sh(github + "redoubt report r.json --json");
    EXPECT_EQ(json["total"], "4");
    EXPECT_THAT(json.err, StartsWith("::error file=c/bad"));
    EXPECT_LT(folder.read("summary").size(), kMebibyte);
    EXPECT_THAT(folder.read("summary").substr(kMebibyte - 400), HasSubstr("2 of 4 replays passed"));

    const Ran unwritable = sh("GITHUB_STEP_SUMMARY=c redoubt batch c/good1.replay");
    EXPECT_EQ(unwritable.exit_code, 0);
    EXPECT_THAT(unwritable.err, HasSubstr("cannot add to the step summary"));
}

TEST_F(Report, LetsNoFileNameCommandGithub) {
    sh("cp c/good1.replay '::error::a##[error].replay'; cp c/bad1.replay '::b##[group].replay'");
    for (const char* command :
         {"batch ::* --set tower.archer.cost=900", "batch ::* --json", "info ::*", "report ::b*"}) {
        const Ran ran = redoubt(command);
        const std::string all = ran.out + ran.err;
        EXPECT_THAT(all, HasSubstr("::b##"));
        EXPECT_THAT(all, Not(HasSubstr("##[")));
        for (const std::string_view line : split(all, '\n'))
            EXPECT_FALSE(trim(line).starts_with("::")) << line;
    }
    EXPECT_THAT(sh("redoubt batch ::b* | sed -n 's/  rerun: //p' | sh").out,
                HasSubstr("FAILED, expectation"));
}

TEST_F(Report, FindsBadOutputsBeforeTheWork) {
    sh("ln c/good1.replay linked.xml; mkdir folder.md");
    for (const auto& [outputs, code] : {std::pair("--junit linked.xml", "output-is-input"),
                                        {"-o win.script/r.html", "cannot-write"},
                                        {"-o folder.md", "cannot-write"},
                                        {"-o r.md --junit ./r.md", "output-twice"}}) {
        const Ran ran = redoubt(fmt::format("batch c --json {}", outputs));
        EXPECT_EQ(ran["error.code"], code) << outputs;
        EXPECT_EQ(ran["total"], "missing") << outputs;
    }
    EXPECT_FALSE(folder.has("r.md"));
}

TEST_F(Report, KeepsTheRestWhenOneOutputFails) {
    sh("ln -s /dev/full full.html");
    const Ran ran = redoubt("batch c -o full.html -o r.md -o r.json --junit j.xml");
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_THAT(ran.err, HasSubstr("full.html"));
    EXPECT_THAT(ran.out, HasSubstr("2 of 4 replays passed"));
    EXPECT_TRUE(folder.has("r.md") && folder.has("j.xml"));
    EXPECT_EQ(redoubt("report r.json").exit_code, 1);

    const Ran json = redoubt("batch c -o full.html --json");
    EXPECT_EQ(json["error.code"], "cannot-write");
    EXPECT_EQ(json["total"], "4");
}

}  // namespace
}  // namespace redoubt::test
