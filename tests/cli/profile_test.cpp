#include <map>
#include <string>

#include "core/debug/profile/recorder.hpp"
#include "core/io/text.hpp"
#include "report/result.hpp"
#include "sim/legacy/playback.hpp"
#include "sim/village/skin/load.hpp"
#include "sim/village/view/renderer.hpp"
#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using report::Node;
using report::StoredResult;
using testing::HasSubstr;

class ProfileCommand : public Program {
protected:
    Ran profile(const std::string& flags) const { return redoubt("profile --json " + flags); }

    static Node first_play(const StoredResult& result) {
        Node first(std::nullopt);
        result.root()["plays"].for_each_item([&](Node play) {
            if (!first) first = play;
        });
        return first;
    }

    /// One member of each item of a list, by the item's name.
    static std::map<std::string, std::int64_t> column(Node items, std::string_view key) {
        std::map<std::string, std::int64_t> values;
        items.for_each_item([&](Node item) { values[item["name"].text()] += item[key].integer(); });
        return values;
    }

    static std::map<std::string, std::int64_t> counters(const Ran& ran) {
        const StoredResult result = StoredResult::ours(ran.out);
        std::map<std::string, std::int64_t> values;
        first_play(result)["counters"].for_each_member(
            [&](Node name, Node total) { values[name.text()] = total.integer(); });
        return values;
    }
};

TEST_F(ProfileCommand, CoversEverySystemAndChangesNoHash) {
    const std::string play = "meadow --bot greedy";
    const Ran ran = profile(play + " --runs 2 --worst 1");
    ASSERT_EQ(ran.exit_code, 0) << ran.err;
    const Ran plain = redoubt("run --json " + play);
    EXPECT_EQ(ran["plays.0.hash"], plain["hash"]);

    const StoredResult result = StoredResult::ours(ran.out);
    const Node found = first_play(result);
    std::map<std::string, std::int64_t> calls = column(found["zones"], "calls");
    EXPECT_EQ(std::to_string(calls["step"]), plain["tick"]);
    for (const char* zone : {"waves", "walking", "healing", "bullets", "towers", "coins", "hero", "commands"})
        EXPECT_GT(calls[zone], 0) << zone;
    EXPECT_EQ(column(found["tree"], "calls"), calls);

    std::int64_t self_ns = 0;
    for (const auto& [name, each] : column(found["zones"], "self_ns")) self_ns += each;
    EXPECT_LE(std::abs(self_ns - found["total_ns"].integer()), std::ssize(calls));
    EXPECT_EQ(column(found["histogram"], "ticks")[""], calls["step"] + 1);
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
    const RunSpec spec = plan_to_verify(*read_recording(folder.path() + "/win.replay", OtherRules::refuse));
    Playback playback(spec);
    playback.advance_to_see(Tick{200});
    const World& world = playback.play().world();
    SkinFiles none;
    const Skin skin = load_skin(*world.game, none);
    std::vector<profile::Counts> counts;
    for (const Kernels& kernels : supported_kernels()) {
        profile::Recorder recorder({}, {});
        const profile::Recorder::Scope scope(recorder);
        Renderer(*world.game, skin, kernels).draw(state_of(world), world.history.recent(), {{637, 360}});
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
    const StoredResult result = StoredResult::ours(ran.out);
    EXPECT_EQ(column(first_play(result)["zones"], "calls")["step"], 432'000);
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

TEST_F(ProfileCommand, ExportsStacksThatAddUpAndATraceThatNests) {
    const Ran ran = profile("meadow --bot greedy --worst 0 --detail 500 --trace t.json --folded f.txt");
    std::int64_t folded_ns = 0;
    const std::string folded = folder.read("f.txt");
    for (const std::string_view line : split(trim(folded), '\n'))
        folded_ns += parse_integer(line.substr(line.rfind(' ') + 1)).value();
    EXPECT_LE(std::abs(folded_ns - std::stoll(ran["plays.0.total_ns"])), 20);

    const StoredResult trace = StoredResult::ours(folder.read("t.json"));
    std::vector<double> ends;
    double outermost_us = 0;
    trace.root()["traceEvents"].for_each_item([&](Node event) {
        if (event["ph"].raw() != "X") return;
        EXPECT_FALSE(event["args"]);
        while (!ends.empty() && ends.back() <= event["ts"].number()) ends.pop_back();
        const double end = event["ts"].number() + event["dur"].number();
        if (ends.empty()) outermost_us += event["dur"].number();
        EXPECT_TRUE(ends.empty() || end <= ends.back());
        ends.push_back(end);
    });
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

TEST_F(ProfileCommand, RefusesBadUsageBeforeAnyWork) {
    for (const auto& [flags, message] : std::map<std::string, std::string>{
             {"", "PLAY is missing"},
             {"lane --tick-budget 2", "with its unit, such as 2ms"},
             {"lane --runs 0", "--runs: expected a whole number from 1 to 100"},
             {"lane --size 100x100", "--size goes with --render"},
             {"lane --encode mp4", "--encode goes with --render"},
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
