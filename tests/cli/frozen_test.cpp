#include <algorithm>
#include <filesystem>
#include <set>
#include <string>

#include <fmt/format.h>

#include "core/io/file.hpp"
#include "sim/replay/format/replay.hpp"
#include "sim/tools/stored_result.hpp"
#include "sim/village/content/load.hpp"
#include "sim/village/rules/state.hpp"
#include "sim/village/simulation/rules.hpp"
#include "tests/cli/program.hpp"

// What users have stored opens in every later build. A row here is never changed or removed.
namespace redoubt::test {
namespace {

using testing::HasSubstr;

struct FrozenPlay {
    const char* command;
    const char* file;
    const char* ending;  ///< Its status, its last tick and its hash.
};

constexpr auto kPlays = std::to_array<FrozenPlay>({
    {"replay", "version-1/meadow.replay", "passed 10269 570719e71fd36248"},
    {"replay", "version-1/crossroads.replay", "passed 15256 19bc2332b493956a"},
    {"replay", "version-1/frontier.replay", "passed 22241 415f0a81c9ec2e7e"},
    {"replay", "version-1/commands.replay", "expectation 700 dcb20c8946a3ba32"},
    {"run", "version-1/crossroads.save", "passed 9467 d8f22c83a8787cb3"},
    {"replay", "version-1/resumed.replay", "passed 6000 0b58e5a50d657809"},
    {"replay", "version-1/truncated.replay", "truncated 795 5268c7ba3474fe68"},
    {"replay", "version-1/game.replay", "passed 3600 f62cf0386398f1e4"},
    {"replay", "village-2/game.replay", "passed 7303 0f22e87afbdd4976"},
    {"run", "village-2/game.save", "passed 7303 0f22e87afbdd4976"},
});

/// A folder plays by today's rules, so what is frozen is how it reads: as the game in the replay of its name.
constexpr auto kGames = std::to_array({"version-1/game", "village-2/game"});

struct FrozenResult {
    const char* file;
    int exit_code;
    const char* figure;  ///< One that its text must give.
    bool has_page = true;
};

constexpr auto kResults = std::to_array<FrozenResult>({
    {"version-1/run.json", 1, "dcb20c8946a3ba32", false},
    {"version-1/batch.json", 1, "expected kills == 99, but it is 7"},
    {"version-1/profile.json", 0, "4.77 us"},
    {"version-1/memory.json", 0, "43.3 KiB"},
    {"version-1/bench.json", 0, "2.26 ns"},
    {"version-1/balance.json", 0, "44% to 100%"},
});

std::string frozen(std::string_view file) {
    return fmt::format("{}/tests/frozen/{}", REDOUBT_SOURCE_DIR, file);
}

class Frozen : public Program {};

TEST_F(Frozen, ReplaysAndSavedGamesPlayAsTheyDid) {
    for (const auto& [command, file, ending] : kPlays) {
        const Ran ran = redoubt(fmt::format("{} '{}' --json", command, frozen(file)));
        EXPECT_EQ(ran["status"] + " " + ran["tick"] + " " + ran["hash"], ending) << file;
    }
}

TEST_F(Frozen, GamesReadAsTheyDid) {
    for (const char* game : kGames)
        EXPECT_TRUE(load_game(frozen(game)).game ==
                    game_of(*read_replay(frozen(game) + ".replay", VillageRules())->header.game))
            << game;
}

TEST_F(Frozen, ResultsAreShownWithTheirVerdictsAndFigures) {
    for (const auto& [file, exit_code, figure, has_page] : kResults) {
        const Ran ran = redoubt(
            fmt::format("report '{}' --junit r.xml -o r.md {}", frozen(file), has_page ? "-o r.html" : ""));
        EXPECT_EQ(ran.exit_code, exit_code) << file << ran.err;
        EXPECT_THAT(ran.out, HasSubstr(figure)) << file;
    }
}

TEST_F(Frozen, FilesAreAllOpened) {
    std::set<std::string> opened;
    for (const FrozenPlay& play : kPlays) opened.insert(frozen(play.file));
    for (const FrozenResult& result : kResults) opened.insert(frozen(result.file));
    for (const char* game : kGames) opened.insert(frozen(game));
    for (const auto& version : std::filesystem::directory_iterator(frozen(""))) {
        if (!version.is_directory()) continue;
        for (const auto& entry : std::filesystem::directory_iterator(version))
            EXPECT_TRUE(opened.contains(entry.path())) << entry.path();
    }
}

TEST_F(Frozen, FilesIncludeTodaysVersionsAndRules) {
    const auto holds = [](const auto& row, const std::string& text) {
        return read_file(frozen(row.file), 1 << 20)->find(text) != std::string::npos;
    };
    for (const std::string_view rules : {kRulesName, kExtendedRulesName}) {
        const std::string replay = fmt::format(R"("version":{},"rules":"{}")", kReplayVersion, rules);
        for (const std::string_view command : {"replay", "run"}) {
            const auto is_todays = [&](const FrozenPlay& play) {
                return play.command == command && holds(play, replay);
            };
            EXPECT_TRUE(std::ranges::any_of(kPlays, is_todays))
                << "freeze a file for '" << command << "' with " << replay;
        }
    }
    const std::string result = fmt::format("\n  \"version\": {},", kResultVersion);
    EXPECT_TRUE(std::ranges::any_of(kResults, [&](const FrozenResult& row) { return holds(row, result); }))
        << "freeze a result with" << result;
}

}  // namespace
}  // namespace redoubt::test
