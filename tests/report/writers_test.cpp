#include <algorithm>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/io/base64.hpp"
#include "core/io/json_copy.hpp"
#include "report/batch/batch.hpp"
#include "report/batch/forms.hpp"
#include "report/batch/github.hpp"
#include "report/batch/junit.hpp"
#include "report/batch/markdown.hpp"
#include "report/batch/text.hpp"
#include "report/escape.hpp"
#include "report/forms.hpp"

namespace redoubt::report {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// A replay of a made-up batch.
struct Replay {
    std::string file;
    std::string status = "passed";
    std::string message{};
    std::string more = "{}";  ///< Further members.
};

StoredResult batch_of(const std::vector<Replay>& replays, Batch batch = {}) {
    batch.corpus_size = std::ssize(replays);
    for (const Replay& replay : replays) {
        std::string row = json::object_text([&](json::Writer& out) {
            out.member("file", replay.file);
            out.member("status", replay.status);
            out.member("index", batch.rows.size());
            out.member("cause", replay.message);
            out.member("rerun", "again");
            out.key("failure").object([&] { out.member("message", replay.message); });
            StoredResult::ours(replay.more).root().write_members(out);
        });
        batch.rows.push_back({std::move(row), 0.25});
    }
    return StoredResult::ours(json::object_text([&](json::Writer& out) {
        out.member("command", "batch");
        out.member("ok", is_ok(batch));
        write_batch(out, batch);
    }));
}

StoredResult batch_of_many_causes() {
    std::vector<Replay> replays;
    replays.reserve(300);
    for (int i = 0; i < 300; ++i)
        replays.push_back({fmt::format("{}.replay", i), "desync", fmt::format("bug {}", i / 2)});
    return batch_of(replays);
}

TEST(Escape, LeavesNoMarkup) {
    EXPECT_EQ(xml_text("<a b=\"&\">]]>\n\x1b\xff\xef\xbf\xbe\xef\xbf\xbf"),
              "&lt;a b=&quot;&amp;&quot;&gt;]]&gt;\n\ufffd\ufffd\ufffd\ufffd");
    EXPECT_EQ(markdown_code("*a*\n<b>"), "`*a* <b>`");
    EXPECT_EQ(markdown_code("`a``b"), "``` `a``b ```");
    EXPECT_EQ(markdown_block("````\n\x1b\n"), "`````text\n````\n\ufffd\n`````\n");
}

TEST(Escape, BreaksUpWorkflowCommands) {
    EXPECT_EQ(without_workflow_commands("::error::a\n  ::b\n\u00a0::c\nstd::x ###[group]\n"),
              "\\::error::a\n  \\::b\n\u00a0\\::c\nstd::x ###\\[group]\n");
    const std::string json = json_without_workflow_commands(R"("a##[b")");
    EXPECT_THAT(json, Not(HasSubstr("##[")));
    EXPECT_EQ(StoredResult::ours(json).root().raw(), "a##[b");
}

TEST(Junit, HasNoAttachmentMarkerButItsOwn) {
    const std::string marker = "[[[ATTACHMENT|/etc/passwd]]";
    const TestCase named{marker, TestCase::Verdict::failure, 0, marker, marker, marker, marker, "own.png"};
    const TestCase attached{.name = "b", .attachment = "x]]" + marker};
    const std::string xml = to_junit({.name = marker, .cases = {named, attached}});
    EXPECT_EQ(xml.find("[[ATTACHMENT|"), xml.find("[[ATTACHMENT|own.png]]"));
    EXPECT_EQ(xml.find("[[ATTACHMENT|"), xml.rfind("[[ATTACHMENT|"));
}

TEST(Junit, NumbersRepeatedNamesPastThoseThatAreTaken) {
    const std::string xml =
        to_junit({.name = "s", .cases = {{"a\xff"}, {"a\xfe"}, {"a\ufffd (2)"}, {"a\x1b"}}});
    std::size_t at = 0;
    for (const std::string_view suffix : {"", " (3)", " (2)", " (4)"}) {
        at = xml.find(fmt::format(" name=\"a\ufffd{}\"", suffix), at + 1);
        ASSERT_NE(at, std::string::npos) << xml;
    }
}

TEST(Junit, TellsFailuresFromErrorsAndSkips) {
    using enum TestCase::Verdict;
    const std::vector<std::pair<Replay, TestCase::Verdict>> cases{
        {{"a"}, passed},
        {{"a", "desync"}, failure},
        {{"a", "expectation"}, failure},
        {{"a", "invariant"}, failure},
        {{"a", "truncated"}, failure},
        {{"a", "crash"}, error},
        {{"a", "timeout"}, error},
        {{"a", "unreadable"}, error},
        {{"a", "skipped", "", R"({"error":{}})"}, error},
        {{"a", "skipped"}, skipped},
        {{"a", "crash", "", R"({"known":true})"}, skipped}};
    for (const auto& [replay, verdict] : cases) {
        const TestCase test = batch_tests(batch_of({replay}).root(), {}).cases.at(0);
        EXPECT_EQ(test.verdict, verdict) << replay.status << replay.more;
        EXPECT_EQ(test.seconds, 0.25);
    }
}

TEST(Junit, SavesOnlyTruePicturesUnderSafeNames) {
    const auto picture = [](std::string_view bytes) {
        return fmt::format(R"({{"picture":{{"png":"{}"}}}})", to_base64(bytes));
    };
    const std::string png = picture("\x89PNG\r\n\x1a\n");
    const StoredResult batch = batch_of({{"a/x.replay", "crash", "", png},
                                         {"b/x.replay", "crash", "", png},
                                         {"../..\\]] y.z.replay", "crash", "", png},
                                         {"c", "crash", "", picture("<script>")}});
    std::vector<std::string> names;
    batch_tests(batch.root(),
                [&](const std::string& name, std::string_view) { return names.emplace_back(name); });
    EXPECT_THAT(names, testing::ElementsAre("00000-x.png", "00001-x.png", "00002-______y_z.png"));
    EXPECT_TRUE(std::ranges::all_of(names, is_picture_name));
    for (const char* name : {"logo.png", "2024-01-01.png", "00000-x.txt", "00000.png", ".png"})
        EXPECT_FALSE(is_picture_name(name)) << name;
}

TEST(BatchText, StaysShortWithManyCauses) {
    const StoredResult batch = batch_of_many_causes();
    const std::string text = to_text({}, *reopen_batch(batch));
    EXPECT_THAT(text, StartsWith("2 x desync: 0.replay\n  bug 0\n  rerun: again\n  also:  1.replay\n\n"));
    EXPECT_THAT(text, HasSubstr("and 260 more failures of 130 other causes"));
    EXPECT_THAT(text, HasSubstr("\nFAILED: 0 of 300 replays passed, 300 failed\n"));
    EXPECT_THAT(text, Not(HasSubstr("\x1b")));
    EXPECT_THAT(describe_batch(batch.root(), Colours::on), HasSubstr("\x1b[1;31mFAILED\x1b[0m"));
    EXPECT_EQ(std::ranges::count(github_annotations(batch.root()), '\n'), 10);
}

TEST(BatchText, ListsWhatIsKnownFixedAndChanged) {
    const StoredResult batch = batch_of(
        {{"old", "crash", "boom", R"({"known":true})"},
         {"older", "crash", "boom", R"({"known":true})"},
         {"mended", "passed", "", R"({"fixed":true,"tick":1234567,"checked":1,"expectations":0})"},
         {"patched", "passed", "",
          R"({"updated":true,"outcome":"lost","home_hp":0,"tick":60,"previous":{"outcome":"won","home_hp":3},
              "newly_refused":1,"newly_refused_commands":[{"tick":0,"do":"flash","reason":"no mana"}]})"}},
        {.shard = Shard{2, 3}, .seconds = 1.5});
    EXPECT_EQ(to_text({}, *reopen_batch(batch)),
              "Known failures (2)\n  old: boom (and 1 like it)\n\n"
              "Known failures that now pass; remove them from the list (1)\n  mended\n\n"
              "Updated (1)\n  patched\n\n"
              "Outcomes that changed (1)\n  patched: won -> lost at tick 60 (0:01)\n\n"
              "Home hp that moved (1)\n  patched: 3 -> 0\n\n"
              "Plays with commands now refused (1)\n  patched: 1 command, at tick 0 (0:00) flash: no mana\n\n"
              "passed: 2 of 4 replays passed, 0 failed, 2 known failures (shard 2 of 3)\n"
              "1 outcome compared with the recording, 1 changed\n"
              "1,234,627 ticks played and 1 checkpoint checked in 1.50 s; 1 replay carries no expectation\n");
}

TEST(BatchText, DoesNotBlameWhatAnInterruptSkipped) {
    const StoredResult batch = batch_of({{"a"}, {"b", "skipped", "interrupted"}}, {.interrupted = true});
    EXPECT_THAT(to_text({}, *reopen_batch(batch)),
                StartsWith("INTERRUPTED: 1 of 2 replays passed, 0 failed, 1 skipped\n"));
    EXPECT_EQ(github_annotations(batch.root()), "");
}

TEST(Markdown, LeavesOutWholeSectionsToFit) {
    const StoredResult batch = batch_of_many_causes();
    EXPECT_THAT(batch_markdown(batch.root()),
                EndsWith("And 100 other causes, which the HTML report has.\n\n"));
    const std::string cut = batch_markdown(batch.root(), 1000);
    EXPECT_LE(cut.size(), 1000U);
    EXPECT_THAT(cut, StartsWith("## Replays FAILED\n\n**0 of 300 replays passed, 300 failed**"));
    EXPECT_THAT(cut, HasSubstr("</details>\n\nThere is no room"));
    EXPECT_EQ(batch_markdown(batch.root(), 50), "");
}

TEST(Github, EscapesPropertiesAndMessages) {
    const StoredResult batch = batch_of({{"./a,b:c%.replay", "desync", "100%\n::stop-commands::x ##[y]"}});
    EXPECT_EQ(github_annotations(batch.root()),
              "::error file=a%2Cb%3Ac%25.replay,title=1 replay%3A desync::"
              "./a,b:c%25.replay: 100%25 ::stop-commands::x ##\\[y]%0Arerun: again\n");
}

}  // namespace
}  // namespace redoubt::report
