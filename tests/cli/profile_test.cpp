#include <map>
#include <string>

#include "core/debug/profile/recorder.hpp"
#include "core/io/text.hpp"
#include "sim/tools/picture/picture.hpp"
#include "sim/tools/play/open.hpp"
#include "sim/tools/profile/result.hpp"
#include "sim/village/tools/parts.hpp"
#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using measure::ProfiledPlay;
using testing::HasSubstr;

class ProfileCommand : public Program {
protected:
    Ran profile(const std::string& flags) const { return redoubt("profile --json " + flags); }

    static ProfiledPlay first_play(const Ran& ran) {
        return json::from_text<measure::ProfileResult>(ran.out)->plays.at(0);
    }

    static std::map<std::string, std::int64_t> calls_by_name(const auto& zones) {
        std::map<std::string, std::int64_t> calls;
        for (const measure::ZoneTotals& zone : zones) calls[zone.name] += zone.calls;
        return calls;
    }

    static std::map<std::string, std::int64_t> counters(const Ran& ran) {
        const ProfiledPlay play = first_play(ran);
        return {play.counters.begin(), play.counters.end()};
    }
};

TEST_F(ProfileCommand, CoversEverySystemAndChangesNoHash) {
    const std::string play = "meadow --bot greedy";
    const Ran ran = profile(play + " --runs 2 --worst 1");
    ASSERT_EQ(ran.exit_code, 0) << ran.err;
    const Ran plain = redoubt("run --json " + play);
    EXPECT_EQ(ran["plays.0.hash"], plain["hash"]);

    const ProfiledPlay found = first_play(ran);
    std::map<std::string, std::int64_t> calls = calls_by_name(found.zones);
    EXPECT_EQ(std::to_string(calls["step"]), plain["tick"]);
    for (const char* zone : {"waves", "walking", "healing", "bullets", "towers", "coins", "hero", "commands"})
        EXPECT_GT(calls[zone], 0) << zone;
    EXPECT_EQ(calls_by_name(found.tree), calls);

    double self_ns = 0;
    for (const measure::ZoneTimes& zone : found.zones) self_ns += zone.self_ns;
    EXPECT_LE(std::abs(self_ns - found.total_ns), std::ssize(calls));
    std::int64_t ticks = 0;
    for (const profile::Histogram::Bin& bin : found.histogram) ticks += bin.count;
    EXPECT_EQ(ticks, calls["step"] + 1);
    EXPECT_EQ(ran["plays.0.wave_starts"], plain["waves"]);
}

TEST_F(ProfileCommand, ListsAPlantedSlowTickFirstWithTheWayThere) {
    folder.write("spike.script", "0 god on\n77 spawn slime 1 60000\n77 kill_all\n");
    const Ran ran = profile("lane --script spike.script --ticks 200 --runs 3 --worst 2");
    EXPECT_EQ(ran["plays.0.worst"], "2");
    EXPECT_EQ(ran["plays.0.worst.0.tick"], "77");
    EXPECT_EQ(ran["plays.0.worst.0.commands"], "2");
    EXPECT_EQ(ran["plays.0.series.max_tick.77"], "77");
    EXPECT_THAT(ran["plays.0.worst.0.picture.png"], testing::StartsWith("iVBORw0KGgo"));
    EXPECT_EQ(sh(ran["plays.0.worst.0.command"] + " -o there.json </dev/null >&2 && cat there.json")["tick"],
              "77");
    EXPECT_THAT(redoubt("debug lane --ticks 50 --at 51 </dev/null").err, HasSubstr("50"));
}

TEST_F(ProfileCommand, NamesTheSlowCommandAmongOthersOfItsTick) {
    folder.write("spike.script", "0 god on\n7 spawn slime 1 1\n7 spawn slime 1 60000\n7 god off\n");
    const Ran ran = redoubt("profile lane --script spike.script --ticks 7 --runs 2 --worst 1 -o p.json");
    EXPECT_THAT(ran.out, HasSubstr("in the command 'spawn slime 1 60000'"));
    const ProfiledPlay play = json::from_text<measure::ProfileResult>(folder.read("p.json"))->plays.at(0);
    EXPECT_EQ(play.worst.at(0).slowest_command, "spawn slime 1 60000");
    EXPECT_GT(play.worst.at(0).slowest_command_ns, play.worst.at(0).ns / 2);
}

TEST_F(ProfileCommand, GivesTheEncoderNoShareOfTheTime) {
    const Ran ran = redoubt("profile lane --ticks 20 --render --every 2 --encode mkv --runs 1 --worst 0");
    EXPECT_THAT(ran.out, testing::ContainsRegex("\n  encode [^%\n]* - "));
    EXPECT_THAT(ran.out, testing::Not(HasSubstr("'encode' took the most")));
}

TEST_F(ProfileCommand, CountsTheSameWorkWhateverFileThePlayIsIn) {
    ASSERT_EQ(redoubt("run lane --bot greedy --meta who=someone --record bot.replay").exit_code, 0);
    const Ran bot = profile("lane --bot greedy --render --every 20 --runs 1 --worst 0");
    const Ran replay = profile("bot.replay --render --every 20 --runs 2 --worst 1");
    EXPECT_EQ(bot["plays.0.id"], replay["plays.0.id"]);
    EXPECT_EQ(counters(bot), counters(replay));
    for (const char* name : {"searches", "candidates", "hits", "enemy_visits", "sprites", "pixels"})
        EXPECT_GT(counters(bot)[name], 0) << name;
    for (const char* other : {"--seed 1", "--set enemy.slime.hp=51", "--script win.script"})
        EXPECT_NE(profile(std::string("lane --bot greedy --worst 0 ") + other)["plays.0.id"],
                  bot["plays.0.id"]);
}

TEST_F(ProfileCommand, CountsTheSameWorkOnEveryVectorTarget) {
    record();
    ToolContext context{village_with_tools()};
    Playthrough play(*open_play({folder.path() + "/win.replay"}, context));
    play.advance_with_events(Tick{200});
    const std::unique_ptr<Assets> assets = *open_assets({}, context);
    std::vector<profile::Counts> counts;
    for (const Kernels& kernels : supported_kernels()) {
        profile::Recorder recorder({}, {});
        const profile::Recorder::Scope scope(recorder);
        EXPECT_TRUE(PlayPainter(*assets, play.header().game, {{{637, 360}}}, kernels).draw(play));
        counts.push_back(recorder.counts());
    }
    EXPECT_GE(counts.front()["pixels"], 637 * 360);
    EXPECT_THAT(counts, testing::Each(counts.front()));
}

TEST_F(ProfileCommand, KeepsExactTotalsAndLittleDetailOfALongPlay) {
    folder.write("lane/level.json",
                 R"([{"rewards": 0, "interval": 9000, "spawn_list": [{"enemy": "slime"}]}])");
    const Ran ran = profile("lane --ticks 2:00:00 --runs 2 --worst 1 --detail 100");
    ASSERT_EQ(ran.exit_code, 0) << ran.err;
    EXPECT_EQ(calls_by_name(first_play(ran).zones)["step"], 432'000);
    EXPECT_EQ(ran["plays.0.ticks"], "432001");
    EXPECT_EQ(ran["plays.0.timeline.0.frames"], "100");
    EXPECT_EQ(ran["plays.0.series.max_ns"], "1024");
}

TEST_F(ProfileCommand, TimesTheEncoderOnItsOwnThread) {
    const Ran ran =
        profile("lane --ticks 20 --render --every 2 --encode mkv --runs 2 --worst 0 --folded f.txt");
    ASSERT_EQ(ran.exit_code, 0) << ran.err;
    EXPECT_EQ(ran["plays.0.threads.1.name"], "encoder");
    EXPECT_EQ(ran["plays.0.timeline.1.frames"], "11");
    EXPECT_EQ(ran["plays.0.timeline.1.frames.10.0"], "20");
    EXPECT_EQ(profile("lane --ticks 7s --render --every 3s --encode mkv --runs 1 --worst 0").exit_code, 0);
    for (const char* path : {"encoder;encode ", "main;draw;paint ", "main;film;mix sound "})
        EXPECT_THAT(folder.read("f.txt"), HasSubstr(path));
}

TEST_F(ProfileCommand, LeavesNoFilmBehindAfterAnInterrupt) {
    // The encoder's thread starts once the film is open.
    const Ran ran = sh(
        "mkdir tmp; TMPDIR=$PWD/tmp redoubt profile meadow --bot greedy --render --encode mkv --runs 1 & "
        "while [ $(ls /proc/$!/task | wc -l) = 1 ] && [ ! -s .err ] && [ ! -s .out ]; do sleep 0.05; done; "
        "sleep 0.3; kill -INT $!; wait $!");
    EXPECT_EQ(ran.exit_code, 130) << ran.err;
    EXPECT_EQ(sh("ls -A tmp").out, "");
}

struct TraceEvent {
    std::string phase;
    double start_us = 0;
    double duration_us = 0;
    std::optional<std::map<std::string, std::string>> arguments;

    static void fields(auto& self, auto&& field) {
        field("ph", self.phase);
        field("ts", self.start_us);
        field("dur", self.duration_us);
        field("args", self.arguments);
    }
};

struct Trace {
    std::vector<TraceEvent> events;

    static void fields(auto& self, auto&& field) { field("traceEvents", self.events); }
};

TEST_F(ProfileCommand, ExportsStacksThatAddUpAndATraceThatNests) {
    const Ran ran = profile("meadow --bot greedy --worst 0 --detail 500 --trace t.json --folded f.txt");
    std::int64_t folded_ns = 0;
    const std::string folded = folder.read("f.txt");
    for (const std::string_view line : split(trim(folded), '\n'))
        folded_ns += parse_integer(line.substr(line.rfind(' ') + 1)).value();
    EXPECT_LE(std::abs(folded_ns - std::stoll(ran["plays.0.total_ns"])), 20);

    std::vector<double> ends;
    double outermost_us = 0;
    const Trace trace = *json::from_text<Trace>(folder.read("t.json"));
    for (const auto& [phase, start_us, duration_us, arguments] : trace.events) {
        if (phase != "X") continue;
        EXPECT_FALSE(arguments);
        while (!ends.empty() && ends.back() <= start_us) ends.pop_back();
        if (ends.empty()) outermost_us += duration_us;
        EXPECT_TRUE(ends.empty() || start_us + duration_us <= ends.back());
        ends.push_back(start_us + duration_us);
    }
    const double end_ns = std::stod(ran["plays.0.timeline.0.end_ns"]);
    EXPECT_NEAR(outermost_us * 1000, end_ns, end_ns / 100);
}

TEST_F(ProfileCommand, FailsOnABrokenBudgetOrAFailingPlay) {
    record();
    EXPECT_EQ(profile("win.replay --worst 0 --tick-budget 60s").exit_code, 0);
    const Ran tight = redoubt("profile win.replay --worst 0 --tick-budget 1ns");
    EXPECT_EQ(tight.exit_code, 1);
    EXPECT_THAT(tight.out, HasSubstr("over the budget of 1.00 ns; the slowest, tick "));

    const Ran two = profile("win.replay lane --worst 0 --expect 'end kills > 0'");
    EXPECT_EQ(two.exit_code, 1);
    EXPECT_EQ(two["plays.0.status"], "passed");
    EXPECT_EQ(two["plays.1.status"], "expectation");
}

TEST_F(ProfileCommand, TakesZonesEntitiesAndPicturesFromAnySimulation) {
    const Ran recorded = record_toy();
    const Ran ran =
        sh("redoubt-toy profile toy.replay --runs 2 --worst 1 --render --every 50 --encode mkv --json");
    ASSERT_EQ(ran.exit_code, 0) << ran.err;
    const ProfiledPlay play = first_play(ran);
    EXPECT_EQ(play.summary.hash, recorded["hash"]);
    EXPECT_EQ(calls_by_name(play.zones)["step"], 330);
    EXPECT_EQ(ran["plays.0.series.guards.330"], "3");
    EXPECT_THAT(play.detail->wave_starts, testing::IsEmpty());
    EXPECT_TRUE(play.worst.at(0).picture);
}

TEST_F(ProfileCommand, DoesWithoutPicturesIfTheSimulationHasNoGraphics) {
    const std::string bare = "REDOUBT_BARE_TOY=1 redoubt-toy profile toy --runs 1 --json";
    EXPECT_FALSE(first_play(sh(bare)).worst.at(0).picture);
    const Ran drawn = sh(bare + " --render");
    EXPECT_EQ(drawn.exit_code, 2);
    EXPECT_THAT(drawn.err, HasSubstr("graphics"));
}

TEST_F(ProfileCommand, RefusesASimulationWhoseRunsDiffer) {
    const Ran ran = sh("REDOUBT_FAULT=static redoubt-toy profile toy --json");
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_EQ(ran["error.code"], "not-deterministic");
}

TEST_F(ProfileCommand, RefusesBadUsageBeforeAnyWork) {
    for (const auto& [flags, message] : std::map<std::string, std::string>{
             {"", "PLAY is missing"},
             {"lane --tick-budget 2", "with its unit, such as 2ms"},
             {"lane --runs 0", "--runs: expected a whole number from 1 to 100"},
             {"lane --size 100x100", "--size needs --render"},
             {"lane --encode mp4", "--encode needs --render"},
             {"lane --render --encode avi", "expected mp4, webm, gif or mkv"},
             {"lane --render --every 0", "at least one tick"},
             {"lane missing.replay", "missing.replay"},
             {"lane --script win.script --folded win.script", "win.script"}}) {
        const Ran ran = redoubt("profile " + flags);
        EXPECT_EQ(ran.exit_code, 2) << flags;
        EXPECT_THAT(ran.err, HasSubstr(message));
    }
}

}  // namespace
}  // namespace redoubt::test
