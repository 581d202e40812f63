#include <csignal>
#include <cstdlib>
#include <filesystem>

#include <unistd.h>

#include "tests/cli/program.hpp"
#include "tests/support/pseudo_terminal.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class DebugTerminal : public Program {
protected:
    /// Starts the console on the small game, with some more variables in its environment.
    PseudoTerminal start(const std::string& variables = "NO_COLOR=1") const {
        const std::string tests = std::filesystem::read_symlink("/proc/self/exe").parent_path();
        const std::string line = "cd '" + folder.path() + "' && exec env XDG_STATE_HOME=\"$PWD/state\" " +
                                 variables + " '" + tests + "/../bin/redoubt' debug lane";
        return PseudoTerminal([&] { execl("/bin/sh", "sh", "-c", line.c_str(), nullptr); });
    }

    /// Types at the next prompt, which shows `tick`.
    static void at(PseudoTerminal& terminal, int tick, const std::string& keys) {
        terminal.await('\n' + std::to_string(tick) + "> ");
        terminal.type(keys);
    }
};

TEST_F(DebugTerminal, EditsCompletesAndRemembersLines) {
    PseudoTerminal first = start();
    at(first, 0, "sep 5" + kLeft + kLeft + kLeft + kLeft + "t\r");
    at(first, 5, "step 99");
    first.await("99");
    first.type(kCtrlC);
    at(first, 5, "pri\thero.ma\t\r");
    first.await("hero.mana = ");
    at(first, 5, "settings \t");
    first.await("load  save");
    first.type(kCtrlC);
    at(first, 5, kUp + kUp + "\r");
    at(first, 10, kCtrlD);
    EXPECT_EQ(first.finish(), 0);
    EXPECT_TRUE(first.has_first_modes());
    EXPECT_EQ(folder.read("state/redoubt/history"), "step 5\nprint hero.mana\nstep 5\n");

    PseudoTerminal second = start();
    at(second, 0, kUp + "0\r");
    at(second, 50, "quit\r");
    EXPECT_EQ(second.finish(), 0);
}

TEST_F(DebugTerminal, TabOffersEnemiesToFollowAndNoTowers) {
    PseudoTerminal terminal = start();
    at(terminal, 0, "place archer 2 0\rspawn slime 1 1\rfollow \t");
    EXPECT_THAT(terminal.await("hero  off"), testing::EndsWith("\n2     "));
}

TEST_F(DebugTerminal, UsesTheColoursThatItIsAllowed) {
    const auto view = [&](const std::string& variables) {
        PseudoTerminal terminal = start(variables);
        terminal.await("0>");
        terminal.type("view\rquit\r");
        EXPECT_EQ(terminal.finish(), 0);
        return terminal.output();
    };
    EXPECT_THAT(view(""), AllOf(HasSubstr("\x1b[32m0>"), HasSubstr("\x1b[38;5;"), HasSubstr("▀")));
    EXPECT_THAT(view("COLORTERM=truecolor"), HasSubstr("\x1b[38;2;"));
    EXPECT_THAT(view("NO_COLOR=1"), AllOf(Not(HasSubstr("\x1b[0m")), Not(HasSubstr("▀"))));
}

TEST_F(DebugTerminal, CtrlCOrAKeyPausesARun) {
    for (const std::string& key : {kCtrlC, std::string(" ")}) {
        PseudoTerminal terminal = start();
        at(terminal, 0, "speed 0.1\r");
        at(terminal, 0, "run\r");
        terminal.await("wave ");
        terminal.type(key);
        terminal.await("paused");
        terminal.await("> ");
        terminal.type("print outcome\rquit\r");
        EXPECT_EQ(terminal.finish(), 0);
        EXPECT_THAT(terminal.output(), HasSubstr("outcome = running"));
        EXPECT_TRUE(terminal.has_first_modes());
    }
}

/// Moves the cursor of the menu's page down to a row.
void move_to(PseudoTerminal& terminal, const std::string& label) {
    for (int row = 0; row < 30; ++row) {
        terminal.type(kDown);
        if (terminal.await("q leave").find("> " + label + ' ') != std::string::npos) return;
    }
    FAIL() << "no row is named " << label;
}

TEST_F(DebugTerminal, TheMenuChangesSavesAndLoadsSettings) {
    PseudoTerminal terminal = start();
    const auto press = [&](const std::string& key) {
        terminal.type(key);
        terminal.await("q leave");
    };
    at(terminal, 0, "menu\r");
    terminal.await("q leave");
    for (const auto& [page, row] : {std::pair("view", "each_move"), {"print", "rows"}, {"mark", "colour"}}) {
        move_to(terminal, page);
        press(kRight);
        move_to(terminal, row);
        press(kRight);
        press(row == std::string("colour") ? kLeft : "\x1b");
    }
    terminal.type("skept\r");
    terminal.await("settings to kept");
    terminal.type("q");
    terminal.await("\x1b[?1049l");
    terminal.await("view.each_move = on");
    terminal.await("print.rows = ");
    terminal.await("\n0> ");
    terminal.type("get mark.colour\r");
    terminal.await("mark.colour = #fa40c0");

    PseudoTerminal next = start();
    at(next, 0, "menu\rlkept\rqget mark.colour\r");
    next.await("get mark.colour");
    next.await("mark.colour = #fa40c0");
    EXPECT_THAT(next.output(), AllOf(HasSubstr("view.each_move = on"), HasSubstr("print.rows = ")));
}

TEST_F(DebugTerminal, ACrashInTheMenuIsReportedOnARestoredTerminal) {
    PseudoTerminal terminal = start();
    at(terminal, 0, "menu\r");
    terminal.await("q leave");
    terminal.signal(SIGABRT);
    terminal.await("\x1b[?1049l");
    terminal.await("SIGABRT");
    EXPECT_EQ(terminal.finish(), 3);
    EXPECT_TRUE(terminal.has_first_modes());
}

}  // namespace
}  // namespace redoubt::test
