#include "core/debug/console/terminal.hpp"

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/debug/console/line_editor.hpp"
#include "core/debug/console/menu.hpp"
#include "tests/support/pseudo_terminal.hpp"

namespace redoubt::console {
namespace {

using namespace test;
using testing::EndsWith;
using testing::HasSubstr;

/// A console that shows each line in brackets before it runs it.
void converse() {
    bool grid = false;
    Registry registry(Style::of(STDOUT_FILENO));
    registry.add("grid", "Shows the grid.", Toggle{grid});
    registry.add({"menu", "Test", "", "", [&](std::string_view) -> Result<Reply> {
                      return run_menu(registry,
                                      [](Size cells) { return std::to_string(cells.width) + " wide"; });
                  }});
    registry.add({"wait", "Test", "", "", [](std::string_view) -> Result<Reply> {
                      KeyWatch keys;
                      show("waiting\n");
                      while (!keys.pressed(std::chrono::milliseconds(5))) {
                      }
                      return Reply{"woken"};
                  }});
    registry.add({"peek", "Test", "", "", [](std::string_view) -> Result<Reply> {
                      return Reply{KeyWatch().pressed() ? "pressed" : "quiet"};
                  }});
    const LineReader read_line = line_reader(registry, "");
    while (const auto line = read_line(registry.style().paint(Ink::bold, "$") + ' ')) {
        show("«" + *line + "»\n");
        if (const Result<Reply> reply = registry.execute(*line)) show(reply->text + '\n');
    }
}

class Terminal : public testing::Test {
protected:
    /// The line that the keys make at the next prompt.
    std::string line_of(const std::string& keys) {
        enter(keys);
        terminal.await("«");
        return terminal.await("»");
    }

    void enter(const std::string& keys) {
        terminal.await("$");
        terminal.type(keys + '\r');
    }

    PseudoTerminal terminal{converse};
};

TEST(Style, HasFullColourOnlyIfColortermPromisesIt) {
    PseudoTerminal terminal([] {
        for (const char* promise : {"truecolor", "24bit", "yes", ""}) {
            setenv("COLORTERM", promise, /*replace=*/1);
            show(Style::of(STDOUT_FILENO).colours == Colours::full ? "full " : "palette ");
        }
    });
    EXPECT_EQ(terminal.finish(), 0);
    EXPECT_EQ(terminal.output(), "full full palette palette ");
}

TEST_F(Terminal, EditsLines) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"ac" + kLeft + "b", "abc"},
        {"né€😀\x7f\x7f" + kLeft + "ü", "nüé"},
        {"a\xff\xc3z", "az"},
        {"one two\x17three", "one three"},
        {"wrong\x15right", "right"},
        {"xbc\x01\x1b[3~a\x05!", "abc!"},
        {"b\x1b[Ha\x1b[Fc", "abc"},
        {"one two\x1b[1;5Dand ", "one and two"},
        {kUp + kUp + kUp + kDown, "abc"},
        {"\x12thr", "one three"},
        {"sett\tl\t", "settings load"},
    };
    for (const auto& [keys, line] : cases) EXPECT_EQ(line_of(keys), line);
}

TEST_F(Terminal, AKeyEndsAWaitAndStaysForThePrompt) {
    enter("wait");
    terminal.await("waiting");
    terminal.type("x");
    terminal.await("woken");
    EXPECT_EQ(line_of("yz"), "xyz");
}

TEST_F(Terminal, LinesTypedAheadNeitherEndAWaitNorAreLost) {
    enter("peek\rwait\rlater");
    EXPECT_THAT(terminal.await("waiting"), HasSubstr("quiet"));
    terminal.type(kCtrlC);
    terminal.await("woken");
    terminal.await("«");
    EXPECT_EQ(terminal.await("»"), "later");
}

TEST_F(Terminal, TheMenuFollowsTheWindowAndCtrlCLeavesIt) {
    enter("menu");
    terminal.await("55 wide");
    terminal.resize(70, 12);
    terminal.await("25 wide");
    EXPECT_THAT(terminal.await("↑↓ move"), EndsWith("\x1b[12;1H\x1b[K\x1b[2m"));
    terminal.type(kRight);
    terminal.await("[x] on");
    terminal.type(kCtrlC);
    EXPECT_THAT(terminal.await("grid = "), EndsWith("\x1b[?25h\x1b[?1049l"));
    EXPECT_EQ(line_of("next"), "next");
}

TEST(TerminalModes, ComeBackWhenASignalEndsTheProcess) {
    for (const bool in_menu : {false, true}) {
        for (const int number : {SIGTERM, SIGHUP, SIGQUIT, SIGABRT}) {
            PseudoTerminal terminal([] {
                const rlimit no_core{};
                setrlimit(RLIMIT_CORE, &no_core);
                converse();
            });
            terminal.await("$");
            terminal.type(in_menu ? "menu\r" : "half");
            terminal.await(in_menu ? "q leave" : "half");
            EXPECT_FALSE(terminal.has_first_modes());
            terminal.signal(number);
            EXPECT_EQ(terminal.finish(), -number);
            EXPECT_TRUE(terminal.has_first_modes());
            EXPECT_EQ(terminal.output().ends_with("\x1b[?1049l"), in_menu);
        }
    }
}

/// Runs the console as a shell runs a job, and continues it after a stop once a line is typed.
void control_a_job() {
    std::signal(SIGTTOU, SIG_IGN);
    const pid_t job = fork();
    if (job == 0) {
        setpgid(0, 0);
        tcsetpgrp(STDIN_FILENO, getpid());
        converse();
        return;
    }
    waitpid(job, nullptr, WUNTRACED);
    tcsetpgrp(STDIN_FILENO, getpgrp());
    show("stopped\n");
    std::getchar();
    tcsetpgrp(STDIN_FILENO, job);
    kill(job, SIGCONT);
    waitpid(job, nullptr, 0);
}

TEST(TerminalModes, ComeBackWhileTheProcessIsSuspended) {
    PseudoTerminal terminal(control_a_job);
    terminal.await("$");
    terminal.type("menu\r");
    terminal.await("q leave");
    terminal.type("\x1a");
    EXPECT_THAT(terminal.await("stopped"), EndsWith("\x1b[?1049l"));
    EXPECT_TRUE(terminal.has_first_modes());
    terminal.type("\r");
    terminal.await("q leave");
    EXPECT_FALSE(terminal.has_first_modes());
    terminal.type("q");
    terminal.await("$");
    terminal.type(kCtrlD);
    EXPECT_EQ(terminal.finish(), 0);
    EXPECT_TRUE(terminal.has_first_modes());
}

}  // namespace
}  // namespace redoubt::console
