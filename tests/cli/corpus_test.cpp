#include "sim/tools/batch/corpus.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/io/text.hpp"
#include "sim/tools/batch/known_failures.hpp"
#include "sim/tools/batch/path_text.hpp"
#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using Names = std::vector<std::string>;

class Corpus : public Program {
protected:
    Result<redoubt::Corpus> find(Names paths) const {
        for (std::string& path : paths) path = folder.path(path);
        return find_corpus(paths);
    }

    Names names(Names paths) const {
        const redoubt::Corpus corpus = *find(std::move(paths));
        Names found;
        for (const auto& entry : corpus.entries)
            found.push_back(entry.path.substr(folder.path("x").size() - 1));
        return found;
    }
};

TEST_F(Corpus, SearchesFoldersForEachReplayOnce) {
    sh(R"(mkdir -p c/deep/er c/box.replay far; cd c; touch b.replay deep/er/A.REPLAY notes.txt ../far/f.replay
          mkfifo pipe.replay; ln b.replay hard.replay; ln -s b.replay a_link.replay; ln -s gone dangling.replay
          ln -s .. deep/loop; ln -s deep alias; ln -s ../far far; ln -s self.replay self.replay)");
    const Names all{"c/b.replay",     "c/dangling.replay", "c/deep/er/A.REPLAY",
                    "c/far/f.replay", "c/hard.replay",     "c/self.replay"};
    EXPECT_EQ(names({"c"}), all);
    EXPECT_EQ(names({"c/deep/../b.replay", "c/a_link.replay", "c", "c/deep"}).size(), all.size());
    EXPECT_THAT(names({"c/pipe.replay", "c/notes.txt", "absent"}),
                ElementsAre("absent", "c/notes.txt", "c/pipe.replay"));
}

TEST_F(Corpus, FindingNothingIsAnError) {
    for (const char* arguments :
         {"lane", "absent.replay", "lane absent.replay", "</dev/null", "- </dev/null"}) {
        const Ran ran = redoubt(fmt::format("batch --json {}", arguments));
        EXPECT_EQ(ran.exit_code, 2) << arguments;
        EXPECT_EQ(ran["error.code"], "nothing-to-check") << arguments;
    }
}

TEST_F(Corpus, ANamedFolderWithNoReplayIsAnErrorBesideOthers) {
    record();
    sh("mkdir -p c/deep empty zipped; cp win.replay c/deep; gzip <win.replay >zipped/a.replay.gz");
    EXPECT_EQ(redoubt("batch c c/deep").exit_code, 0);
    for (const std::string other : {"empty", "zipped"}) {
        EXPECT_EQ(redoubt("batch --json c " + other)["error.file"], other);
        EXPECT_EQ(sh("printf '%s\\n' c " + other + " | redoubt batch").exit_code, 2);
    }
}

TEST_F(Corpus, ADanglingLinkFailsWhateverItsName) {
    record();
    const Ran ran = sh("mkdir c; cp win.replay c; ln -s ../unmounted/bugs c/bugs; redoubt batch c --json");
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_EQ(ran["results.0.status"], "unreadable");
    EXPECT_THAT(ran["results.0.failure.message"], HasSubstr("../unmounted/bugs"));
}

TEST_F(Corpus, APathInBracketsIsAPath) {
    record();
    EXPECT_EQ(sh("mkdir '[d]' d; cp win.replay '[d]'; redoubt batch '[d]' --json")["results.0.file"],
              "[d]/win.replay");
    EXPECT_EQ(sh("cp win.replay '[a,b]'; redoubt info '[a,b]' --json")["files.0.file"], "[a,b]");
}

TEST_F(Corpus, TakesAListOnStandardInput) {
    record();
    const Ran ran =
        sh(R"(mkdir c; cp win.replay c/; printf 'c\r\nwin.replay\r\nabsent\r\n' | redoubt batch --json)");
    EXPECT_EQ(ran["passed"], "2");
    EXPECT_EQ(ran["statuses.unreadable"], "1");
    EXPECT_THAT(redoubt("batch <win.replay").err, HasSubstr("a list of paths, not a replay"));
}

TEST_F(Corpus, IdFollowsNamesAndContentsButNotTheFolder) {
    record();
    sh("mkdir -p c/in; cp win.replay c/a.replay; cp win.replay c/in/b.replay; cp -r c copy");
    Names ids{find({"c"})->id};
    EXPECT_EQ(find({"copy/in/b.replay", "copy/./a.replay"})->id, ids[0]);
    for (const char* change : {"mv c/a.replay c/z.replay", "cp win.replay c/new.replay",
                               "redoubt run lane --script win.script --seed 6 --record c/new.replay"}) {
        sh(change);
        EXPECT_THAT(ids, testing::Not(testing::Contains(find({"c"})->id))) << change;
        ids.push_back(find({"c"})->id);
    }
}

TEST_F(Corpus, ADigestTellsTheLength) {
    sh("redoubt run meadow --ticks 900 --record whole.replay; redoubt state meadow --at 600 --save at.save;"
       "redoubt run meadow --load at.save --ticks 900 --record rest.replay");
    EXPECT_EQ(digest_file(folder.path("whole.replay")).ticks, 900);
    EXPECT_EQ(digest_file(folder.path("rest.replay")).ticks, 300);
    const std::pair<std::string, std::int64_t> cases[]{
        {"", 0},
        {"junk\n", 0},
        {"{}\n{\"tick\":70,\"do\":\"x\"}\n{\"tick\":1", 70},
        {"{}\n{\"tick\":-5,}\n", 0},
        {"{}\n{\"tick\":9000000000000000000,\"checkpoints\":9000000000000000000}\n", 5'184'000},
        {"{}\n{\"tick\":600,\"snapshot\":\"" + std::string(9000, 'x') + "\"}\n", 600}};
    for (const auto& [text, ticks] : cases)
        EXPECT_EQ(digest_file(folder.write("f", text)).ticks, ticks) << text;
}

TEST(PathList, ReadsWhatToolsPrint) {
    const std::pair<std::string, Names> cases[]{{"a b\n\nc", {"a b", "c"}},
                                                {"\xef\xbb\xbf"
                                                 "a \r\n  \r\nc\r\n",
                                                 {"a", "c"}},
                                                {"a\nb\0 c\xff\0"s, {"a\nb", " c\xff"}},
                                                {"a\0b\0"s, {"a", "b"}},
                                                {"\"caf\\303\\251\"\n", {"caf\xc3\xa9"}},
                                                {"\xff\xfe"
                                                 "a\0\r\0\n\0"s,
                                                 {"a"}}};
    for (const auto& [bytes, paths] : cases) EXPECT_EQ(*parse_path_list(bytes), paths) << bytes;
}

RC_GTEST_PROP(PathList, AQuotedPathIsPrintableAndReadsBack, (std::string path)) {
    std::erase(path, '\0');
    const std::string text = quoted_path(path) + "!";
    RC_ASSERT(printable(text) == text);
    std::string_view rest = text;
    RC_ASSERT(take_quoted_path(rest).value_or("?") == path);
    RC_ASSERT(rest == "!");
}

TEST(Shard, IsCountedFromOne) {
    EXPECT_EQ(parse_shard("2/8")->index, 2);
    EXPECT_EQ(parse_shard("2/8")->count, 8);
    for (const char* text : {"", "2", "/", "1/2/3", "a/2", "0/2", "3/2", "1/0", "-1/2", "1/10001", "1.5/2"})
        EXPECT_FALSE(parse_shard(text)) << text;
}

RC_GTEST_PROP(Shard, TogetherTheyHoldEachReplayOnceAndEvenly, (const std::vector<std::uint16_t>& lengths)) {
    constexpr std::int64_t kPerFile = 1000;
    const int count = *rc::gen::inRange(1, 9);
    redoubt::Corpus corpus;
    for (const std::uint16_t ticks : lengths) corpus.entries.push_back({"", ticks});
    std::vector<std::size_t> all;
    std::vector<std::int64_t> loads(count);
    std::vector<std::int64_t> loads_without_shortest(count);
    for (int i = 0; i < count; ++i) {
        std::int64_t shortest = INT64_MAX;
        for (const std::size_t entry : entries_of(corpus, {i + 1, count})) {
            all.push_back(entry);
            loads[i] += lengths[entry] + kPerFile;
            shortest = std::min(shortest, lengths[entry] + kPerFile);
        }
        loads_without_shortest[i] = loads[i] - shortest;
    }
    std::ranges::sort(all);
    std::vector<std::size_t> each(lengths.size());
    std::iota(each.begin(), each.end(), 0);
    RC_ASSERT(all == each);
    RC_ASSERT(std::ranges::max(loads_without_shortest) <= std::ranges::min(loads));
}

using Known = Program;

TEST_F(Known, ExcusesOnlyTheListedCause) {
    const auto cause = KnownCause::parse("crash in redoubt::walk: hp N | max N # bad");
    const std::pair<const char*, bool> cases[]{{"crash", true},
                                               {"crash:", true},
                                               {"crash in redoubt::walk", true},
                                               {"crash: hp -3 | max 2.5 # bad", true},
                                               {"crash in redoubt::walk: hp N | max N # bad", true},
                                               {"desync", false},
                                               {"crash in redoubt", false},
                                               {"crash in redoubt::walk: hp N", false}};
    for (const auto& [listed, excuses] : cases) {
        const KnownFailures known = *KnownFailures::read(
            folder.write("in/known", fmt::format("# Bugs\r\n\r\n a #1.replay|{} \r\n", listed)));
        EXPECT_EQ(known.new_failures({folder.path("in/./a #1.replay"), {cause}}).empty(), excuses) << listed;
        EXPECT_THAT(known.new_failures({folder.path("a #1.replay"), {cause}}), ElementsAre(0));
    }
}

TEST_F(Known, SaysWhereALineIsWrong) {
    const std::pair<const char*, const char*> cases[]{
        {"a.replay", "2:9: expected PATH | CAUSE"},
        {"a |", "2:4: expected PATH | CAUSE"},
        {"| crash", "2:1: expected the path"},
        {"\"a | crash", "2:1: this path has no closing"},
        {"\"a\" b | crash", "2:5: expected | after"},
        {"a | crsh: x", "2:5: a cause must start with a status, not 'crsh'; did"},
        {"a | passed", "2:5: a cause must start"}};
    for (const auto& [line, error] : cases)
        EXPECT_THAT(to_string(KnownFailures::read(folder.write("k", fmt::format("#\n{}\n", line))).error()),
                    HasSubstr(error));
}

TEST_F(Known, SavesAnyNameAndFindsItFromAnotherFolder) {
    sh(R"sh(mkdir c; for name in '#a' 'b|c' ' d' '"e' 'f\g' "$(printf 'h\n\377\033')"; do echo x >"c/$name.replay"; done)sh");
    EXPECT_EQ(redoubt("batch c --save-known-failures c/known.txt").exit_code, 1);
    const Ran ran =
        sh("mv c moved; cd lane; redoubt batch ../moved --known-failures ../moved/known.txt --json");
    EXPECT_EQ(ran.exit_code, 0);
    EXPECT_EQ(ran["known_failures"], "6");
}

TEST_F(Known, SavingKeepsWhatPeopleWroteAndWhatLiesOutsideTheBatch) {
    record();
    sh("mkdir c; cp win.replay c/fixed.replay; for name in same other new; do head -n 9 win.replay "
       ">c/$name.replay; done");
    folder.write("c/known.txt",
                 "# Ours\nother.replay | crash\n\nc/same.replay  | truncated\nfixed.replay | "
                 "crash\nfar.replay | desync\n");
    const Ran ran = redoubt("batch c --known-failures c/known.txt --save-known-failures c/known.txt --json");
    EXPECT_EQ(ran["failed"] + ran["known_failures"] + ran["fixed"], "211");
    EXPECT_EQ(folder.read("c/known.txt"), fmt::format("# Ours\nother.replay | {0}\n\nc/same.replay  | "
                                                      "truncated\nfar.replay | desync\nnew.replay | {0}\n",
                                                      ran["results.1.cause"]));
}

TEST_F(Known, NeverOverwritesAnotherKindOfFile) {
    record();
    const std::string script = folder.read("win.script");
    const Ran ran = redoubt("batch win.replay --save-known-failures win.script");
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_THAT(ran.err, HasSubstr("it was not changed"));
    EXPECT_EQ(folder.read("win.script"), script);
}

}  // namespace
}  // namespace redoubt::test
