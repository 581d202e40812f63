#include <cstdlib>
#include <random>

#include <gmock/gmock.h>

#include "core/debug/console/line_editor.hpp"
#include "core/debug/console/menu.hpp"
#include "core/debug/console/registry.hpp"
#include "core/io/text.hpp"
#include "core/io/utf8.hpp"
#include "tests/support/scratch_folder.hpp"

namespace redoubt::console {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using Words = std::vector<std::string>;

class Console : public testing::Test {
protected:
    Console() {
        const auto echo = [](const char* name) {
            return [name](std::string_view arguments) -> Result<Reply> {
                return Reply{name + (':' + std::string(arguments))};
            };
        };
        registry.add({"step", "Time", "[TICKS]", "Steps.\nOne tick by default.", echo("step")});
        registry.add({"stop", "Time", "", "Stops.", echo("stop")});
        registry.add({"give coins", "Cheats", "N", "Adds coins.", echo("coins")});
        registry.add({"give mana", "Cheats", "N", "Adds mana.", echo("mana"), one_of({"all", "half"})});
        registry.add("grid", "Shows the grid.", Toggle{grid});
        registry.add("camera.zoom", "Magnifies.", Number{zoom, {0.5, 2, 0.1}});
        registry.add("camera.centre", "The middle.", Vector{centre, {0, 10}, {-5, 5, 0.5}});
        registry.add("camera.reset", "Starts over.",
                     Action{[this]() -> Result<Reply> { return zoom = 1, Reply{"reset"}; }});
        registry.add("ink", "The lines' colour.", Tint{ink});
        registry.add("log.level", "How much.", Choice{level, {"quiet", "info", "trace"}});
        registry.add("log.lines", "How many.", Number{lines, {1, 99, 1, true}}).saved = false;
    }

    /// The text of the answer, or the error.
    std::string run(const std::string& line) const {
        const Result<Reply> reply = registry.execute(line);
        return reply ? reply->text : "error: " + to_string(reply.error());
    }

    std::string values() const { return registry.execute("get")->members; }

    bool grid = false;
    double zoom = 1;
    std::array<double, 2> centre = {3, 4};
    Colour ink = rgb(0x102030);
    std::string level = "info";
    int lines = 10;
    Registry registry;
    test::ScratchFolder folder;
};

TEST_F(Console, AnswersEachLine) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", ""},
        {"  # a note", ""},
        {" STEP \t 5  6 ", "step:5  6"},
        {"give   coins 7", "coins:7"},
        {"stop now", "error: 'stop' takes no arguments, but got 'now'"},
        {"stpe", "error: unknown command 'stpe'; did you mean 'step'?"},
        {"xyzzy", "error: unknown command 'xyzzy'; 'help' lists them"},
        {"give", "error: 'give' needs another word; expected coins or mana"},
        {"give coin 5", "error: 'coin' cannot follow 'give'; did you mean 'coins'?"},
        {"grid on", "error: grid is a setting, not a command; try 'set grid'"},
        {"step " + std::string(kMaxLineBytes, '1'), "error: the line is longer than 65536 bytes"},
        {"set grid Yes", "grid = on"},
        {"set grid", "error: grid takes on or off"},
        {"set camera.zoom=1.5", "camera.zoom = 1.5"},
        {"set camera.zoom 2.01", "error: camera.zoom takes a number from 0.5 to 2, not '2.01'"},
        {"set camera.zoom nan", "error: camera.zoom takes a number from 0.5 to 2, not 'nan'"},
        {"get camera.zoom", "camera.zoom = 1.5"},
        {"do camera.reset", "reset"},
        {"get Camera.Zoom", "camera.zoom = 1"},
        {"set log.lines 2.5", "error: log.lines takes a whole number from 1 to 99, not '2.5'"},
        {"set log.level TRACE", "log.level = trace"},
        {"set log.level loud", "error: log.level takes quiet, info or trace, not 'loud'"},
        {"set ink #F80", "ink = #ff8800"},
        {"set ink \"00ff7f\"", "ink = #00ff7f"},
        {"set ink #12345g", "error: ink takes a colour such as #ff8000, not '#12345g'"},
        {"set camera.centre 10, -0", "camera.centre = 10 0"},
        {"set camera.centre 1 6", "error: camera.centre takes x from 0 to 10 and y from -5 to 5, not '1 6'"},
        {"set camera.zom 1", "error: unknown setting 'camera.zom'; did you mean 'camera.zoom'?"},
        {"set zoom 1", "error: unknown setting 'zoom'; expected camera.zoom"},
        {"get xyzzy", "error: unknown setting 'xyzzy'; 'get' lists them"},
        {"set camera.reset 1",
         "error: camera.reset is an action and has no value; 'do camera.reset' runs it"},
        {"do grid", "error: grid is not an action; try 'set grid VALUE'"},
        {"get log.", "log.level  trace  How much.\nlog.lines  10     How many."},
        {"help step", "step [TICKS]\n  Steps.\n  One tick by default."},
        {"help give", "give coins N\n  Adds coins.\ngive mana N\n  Adds mana."},
        {"help grid", "grid\n  Shows the grid.\n  It takes on or off. Its value is on."},
        {"help stpe", "error: unknown command 'stpe'; did you mean 'step'?"},
        {"settings save", "error: expected the name of a file"},
    };
    for (const auto& [line, answer] : cases) EXPECT_EQ(run(line), answer) << line.substr(0, 40);
    EXPECT_EQ(values(),
              R"({"settings":{"grid":true,"camera.zoom":1,"camera.centre":[10,0],"camera.reset":null,)"
              R"("ink":"#00ff7f","log.level":"trace","log.lines":10}})");
}

TEST_F(Console, HelpListsEveryCommandUnderItsGroup) {
    EXPECT_THAT(
        run("help"),
        StartsWith("Time\n  step [TICKS]            Steps.\n  stop                    Stops.\nCheats\n"));
    for (const Command& command : registry.commands())
        EXPECT_THAT(run("help"), HasSubstr("  " + command.name));
}

TEST_F(Console, TabAddsWhatTheWordsShare) {
    folder.write("sub/été.txt", "");
    folder.write("sub/ère.txt", "");
    const std::string load = "settings load " + folder.path("s");
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"ste", "p "},
        {"st", ""},
        {"gi", "ve "},
        {"give c", "oins "},
        {"give mana h", "alf "},
        {"give mana all ", ""},
        {"set ca", "mera."},
        {"set camera.z", "oom "},
        {"set grid o", ""},
        {"set log.level t", "race "},
        {"set ink ", "#102030 "},
        {"do camera.", "reset "},
        {"help give m", "ana "},
        {"xyzzy ", ""},
        {load, "ub/"},
        {load + "ub/", ""},
        {load + "ub/é", "té.txt "},
    };
    for (const auto& [line, added] : cases)
        EXPECT_EQ(completed_part(line, registry.complete(line)), added) << line;
    EXPECT_THAT(registry.complete("set ").words, ElementsAre("camera.", "grid", "ink", "log."));
    EXPECT_EQ(in_columns(registry.complete("set "), 20), "camera.  ink\ngrid     log.\n");
}

TEST_F(Console, SavedSettingsLoadAgain) {
    const std::string before = values();
    ASSERT_THAT(run("settings save " + folder.path("my file")), StartsWith("saved 5 settings"));
    EXPECT_THAT(folder.read("my file"), Not(HasSubstr("log.lines")));
    folder.write(
        "edited",
        "\xef\xbb\xbf# Mine\r\nGRID: true\r\n  camera.zoom 0.5 # near\r\nink=\"#abcdef\" # pale\r\n");
    ASSERT_THAT(run("settings load " + folder.path("edited")), StartsWith("loaded 3 settings"));
    EXPECT_TRUE(grid && zoom == 0.5 && ink == rgb(0xabcdef));
    run("settings load '" + folder.path("my file") + "'");
    EXPECT_EQ(values(), before);
}

TEST_F(Console, ABadFileChangesNothing) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"camera.zoom = 1,5", ":2:15: camera.zoom takes a number from 0.5 to 2, not '1,5'"},
        {"  inc = #fff", ":2:3: unknown setting 'inc'; did you mean 'ink'?"},
        {"grid = off", ":2:1: grid is already set on line 1"},
        {"ink =", ":2:6: ink takes a colour"},
        {"= 4", ":2:1: unknown setting ''"},
    };
    for (const auto& [line, error] : cases) {
        EXPECT_THAT(run("settings load " + folder.write("bad", "grid = on\n" + line)),
                    HasSubstr("bad" + error));
        EXPECT_FALSE(grid);
    }
}

TEST_F(Console, HistoryKeepsTheNewestLines) {
    const std::string path = folder.path("state/history");
    for (std::size_t i = 0; i < 2 * kHistoryLines; ++i) append_history(path, std::to_string(i));
    const Words kept = load_history(path);
    ASSERT_EQ(kept.size(), kHistoryLines);
    EXPECT_EQ(kept.back(), "1999");
    EXPECT_THAT(folder.read("state/history"), StartsWith("1000\n"));
    append_history(path + "/below", "lost");
    EXPECT_THAT(load_history(path + "/below"), ElementsAre());
}

class Menu : public Console {
protected:
    /// Presses keys, with ^ v < > for the arrows and ~ for Esc, and returns the screen.
    std::string press(std::string_view keys, Size cells = {70, 10}) {
        constexpr std::string_view kMarks = "^v<>~";
        constexpr std::array kNamed = {Key::up, Key::down, Key::left, Key::right, Key::escape};
        for (const char key : keys)
            menu.press(kMarks.find(key) < kMarks.size() ? kNamed[kMarks.find(key)] : typed(key));
        std::string screen;
        for (const std::string& line : menu_lines(menu, cells, {})) screen += line + '\n';
        return screen;
    }

    MenuModel menu{registry};
};

TEST_F(Menu, ShowsTheTree) {
    EXPECT_EQ(
        press(""),
        "menu\n\n> grid    [ ] off\n  camera  ›\n  ink     #102030 ›\n  log     ›\n\n\nShows the grid.\n"
        "↑↓ move  ←→ change  Esc back  s save  l load  q leave\n");
    EXPECT_THAT(
        press("v>"),
        StartsWith("menu › camera\n\n> zoom    ━━━━●─────── 1\n  centre  3 4 ›\n  reset   (action)\n"));
    EXPECT_EQ(press("v", {16, 3}), "menu › camera  2\n> centre  3 4 ›\nThe middle.\n");
}

TEST_F(Menu, ArrowsChangeEveryKindOfValueWithinItsBounds) {
    press(">v>>>>");
    EXPECT_EQ(zoom, 1.3);
    press(">>>>>>>>>v><v>>>~~v>>v<<<<<<<~v\n>>");
    EXPECT_EQ(menu.changes(),
              "grid = on\ncamera.zoom = 2\ncamera.centre = 2 5\nink = #150030\nlog.level = quiet");
    press("~");
    EXPECT_TRUE(menu.is_open());
    press("~");
    EXPECT_FALSE(menu.is_open());
}

TEST_F(Menu, TakesTypedValuesAndRunsActions) {
    EXPECT_THAT(press("v\n\n9\n"), HasSubstr("camera.zoom takes a number from 0.5 to 2, not '9'"));
    press(
        "\n2~\n1.79\x7f"
        "5\n");
    EXPECT_EQ(zoom, 1.75);
    press("^>");
    EXPECT_EQ(zoom, 1.75);
    EXPECT_THAT(press("\n"), HasSubstr("\nreset\n"));
    press("<v\n^\n#fed\nq");
    EXPECT_EQ(menu.changes(), "reset\nink = #ffeedd");
    EXPECT_FALSE(menu.is_open());
}

TEST_F(Menu, SavesAndLoads) {
    press(">s");
    for (const char letter : folder.path("kept")) menu.press(typed(letter));
    EXPECT_THAT(press("\n"), HasSubstr("saved 5 settings"));
    press(">");
    EXPECT_FALSE(grid);
    EXPECT_THAT(press("l\n"), HasSubstr("loaded 5 settings"));
    EXPECT_TRUE(grid);
}

TEST_F(Menu, FitsAnyWindowAndKeepsTheCursorInSight) {
    std::mt19937 random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp): a test repeats.
    constexpr std::string_view kKeys = "^vv<>>~\n1";
    for (int i = 0; i < 3000; ++i) {
        const Size cells{static_cast<int>(random() % 60) + 1, static_cast<int>(random() % 12) + 1};
        const std::string screen = press(kKeys.substr(random() % kKeys.size(), 1), cells);
        ASSERT_EQ(std::ranges::count(screen, '\n'), cells.height);
        ASSERT_THAT('\n' + screen, HasSubstr("\n>"));
        for (const std::string_view line : split(screen, '\n'))
            ASSERT_LE(static_cast<int>(utf8::count_characters(line)), cells.width) << screen;
    }
}

TEST(TerminalPicture, PutsTwoPixelsInACell) {
    Image image({2, 3}, rgb(0xff0000));
    image.at(1, 1) = rgb(0x808080);
    EXPECT_EQ(
        terminal_picture(image, {2, 9}, {Colours::full}),
        "\x1b[38;2;255;0;0m\x1b[48;2;255;0;0m▀\x1b[48;2;128;128;128m▀\x1b[0m\n\x1b[38;2;255;0;0m▀▀\x1b[0m");
    EXPECT_THAT(terminal_picture(image, {2, 9}, {Colours::palette}),
                StartsWith("\x1b[38;5;196m\x1b[48;5;196m▀\x1b[48;5;244m▀"));
}

TEST(TerminalPicture, KeepsItsShapeAndAverages) {
    Image image({40, 20}, rgb(0xffffff));
    for (int y = 0; y < 20; ++y)
        for (int x = 0; x < 15; ++x) image.at(x, y) = rgb(0);
    EXPECT_EQ(terminal_picture(image, {4, 50}, {}), " +@@");
    EXPECT_EQ(terminal_picture(image, {50, 2}, {}), "   @@@@@\n   @@@@@");
    EXPECT_EQ(terminal_picture(image, {0, 2}, {}), "");
    EXPECT_EQ(terminal_picture({}, {9, 9}, {}), "");
}

}  // namespace
}  // namespace redoubt::console
