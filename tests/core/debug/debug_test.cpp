#include <array>
#include <cstdlib>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <unistd.h>

#include "core/debug/assert.hpp"
#include "core/debug/log.hpp"
#include "core/debug/stack.hpp"
#include "tests/support/scratch_folder.hpp"

namespace redoubt {
namespace {

using log::Level;
using testing::EndsWith;
using testing::HasSubstr;
using testing::MatchesRegex;

constexpr std::array<std::string_view, 2> kModules{"rules", "replay"};
constexpr log::Module kRules{"rules"};
constexpr log::Module kReplay{"replay"};

/// What `act` logs on standard error under these options.
std::string logged(log::Options options, void (*act)()) {
    options.modules = kModules;
    EXPECT_TRUE(log::configure(options));
    testing::internal::CaptureStderr();
    act();
    EXPECT_TRUE(log::configure({}));
    return testing::internal::GetCapturedStderr();
}

void log_one_of_each() {
    kRules(Level::debug, "d{}", 1);
    kReplay(Level::info, "i");
    kRules(Level::warning, "w");
    kReplay(Level::error, "e");
}

TEST(Log, LevelsAndFiltersChooseTheLines) {
    const std::vector<std::pair<log::Options, std::string>> cases{
        {{}, "warning: w\nerror: e\n"},
        {{.level = Level::error}, "error: e\n"},
        {{.level = Level::info}, "info [replay]: i\nwarning: w\nerror: e\n"},
        {{.filters = {"rules=debug"}}, "debug [rules]: d1\nwarning: w\nerror: e\n"},
        {{.filters = {"off, replay = info"}}, "info [replay]: i\nerror: e\n"},
        {{.filters = {"rules=trace", "error"}}, "error: e\n"},
        {{.filters = {"off"}}, ""},
    };
    for (const auto& [options, expected] : cases) EXPECT_EQ(logged(options, log_one_of_each), expected);
}

TEST(Log, ABadFilterNamesWhatWouldDo) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"loud", "unknown log level 'loud'; expected trace, debug, info, warning, error or off"},
        {"rules=debgu", "unknown log level 'debgu'; did you mean 'debug'?"},
        {"sound=info", "unknown log module 'sound'; expected rules or replay"},
        {"rules", "log module 'rules' needs a level, as in 'rules=debug'"},
    };
    for (const auto& [filter, message] : cases) {
        const Result<> result = log::configure({.modules = kModules, .filters = {filter}});
        ASSERT_FALSE(result) << filter;
        EXPECT_EQ(result.error().message, message);
    }
}

TEST(Log, TextCannotDriveTheTerminal) {
    const std::string text = logged({}, [] { kRules(Level::error, "a\x1b[2J\nb"); });
    EXPECT_EQ(text.find_first_of("\x1b\n"), text.size() - 1);
}

TEST(Log, ADiagnosticLooksLikeACompilers) {
    const auto report = [] { kRules.report({"odd", "it is odd", {"map.csv", 3, 7}, Severity::warning}); };
    EXPECT_EQ(logged({}, report), "map.csv:3:7: warning: it is odd [odd]\n");
    EXPECT_EQ(logged({.level = Level::error}, report), "");
}

TEST(Log, TheFileHasInfoWithTimesAndSurvivesACrash) {
    const test::ScratchFolder folder;
    const auto crash = [&] {
        if (log::configure({.level = Level::off, .file = folder.path("new/log.txt")})) log_one_of_each();
        std::_Exit(7);
    };
    EXPECT_EXIT(crash(), testing::ExitedWithCode(7), "^$");
    EXPECT_THAT(folder.read("new/log.txt"), MatchesRegex("[-0-9]{10} [:.0-9]{12} info \\[replay]: i\n"
                                                         ".{23} warning \\[rules]: w\n"
                                                         ".{23} error \\[replay]: e\n"));
}

TEST(Log, AFileThatCannotBeWrittenIsReported) {
    const test::ScratchFolder folder;
    const Result<> result = log::configure({.file = folder.path()});
    ASSERT_FALSE(result);
    EXPECT_EQ(to_string(result.error()), folder.path() + ": cannot write the log: Is a directory");

    EXPECT_EQ(
        logged({.file = "/dev/full"}, log_one_of_each),
        "warning: cannot write the rest of the log file: No space left on device\nwarning: w\nerror: e\n");
}

TEST(Assert, NamesItsConditionAndPlace) {
    EXPECT_DEATH(REDOUBT_ASSERT(getpid() < 0),
                 "^tests/core/debug/debug_test.cpp:[0-9]+: assertion failed: getpid\\(\\) < 0");
    EXPECT_EQ(failed_assertion(), nullptr);
}

struct Captured {
    std::array<std::uintptr_t, 2> addresses{};
    std::size_t count = 0;
};

constexpr int kInnerLine = __LINE__ + 2;
[[gnu::always_inline]] inline void inner(Captured& captured) {
    captured.count = capture_stack(captured.addresses);
}

constexpr int kOuterLine = __LINE__ + 1;
[[gnu::noinline]] void outer(Captured& captured) { inner(captured); }

TEST(Stack, NamesFunctionsFilesAndLinesThroughInlining) {
    Captured captured;
    outer(captured);
    ASSERT_EQ(captured.count, 2U);
    const std::vector<StackFrame> frames = symbolize(getpid(), captured.addresses);

    const std::vector<SourcePlace>& places = frames.at(0).places;
    ASSERT_EQ(places.size(), 2U);
    EXPECT_THAT(places[0].function, EndsWith("inner"));
    EXPECT_EQ(places[0].file, "tests/core/debug/debug_test.cpp");
    EXPECT_EQ(places[0].line, kInnerLine);
    EXPECT_EQ(places[1].function, "redoubt::outer");
    EXPECT_EQ(places[1].line, kOuterLine);
    EXPECT_THAT(frames.at(1).places.at(0).function, EndsWith("::TestBody"));
}

TEST(Stack, WithoutNamesGivesModuleAndOffset) {
    Captured captured;
    outer(captured);
    captured.addresses[1] = 0x10;
    std::vector<StackFrame> frames = symbolize(getpid(), captured.addresses);
    frames.at(0).places.clear();
    const std::string text = format_stack(frames);
    EXPECT_THAT(text, testing::ContainsRegex("#0  \\?\\? in /.*/test_core_debug\\+0x[0-9a-f]+\n"));
    EXPECT_THAT(text, HasSubstr("#1  ?? at 0x10\n"));
}

TEST(Stack, FoldsRecursionAndEndsAtMain) {
    const StackFrame loop{1, "/game", 1, {{"leaf", "a.hpp", 2}, {"loop", "a.cpp", 5}}};
    const std::vector<StackFrame> frames{
        loop, loop, loop, {2, "/game", 0x20, {{"main"}}}, {3, "/libc", 3, {{"start"}}}};
    EXPECT_EQ(format_stack(frames),
              "  #0  leaf at a.hpp:2\n"
              "  #1  loop at a.cpp:5\n"
              "      (3 times in a row)\n"
              "  #2  main in /game+0x20\n");
}

}  // namespace
}  // namespace redoubt
