#include "sim/tools/memory/memory.hpp"

#include <bit>
#include <fstream>
#include <string>

#include "core/gfx/sprite.hpp"
#include "core/memory/hook/presence.hpp"
#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;

/// For what needs new and delete to be seen.
class Memory : public Program {
protected:
    void SetUp() override {
        if (!REDOUBT_HAS_HOOK) GTEST_SKIP() << "the sanitizer has new and delete";
        ASSERT_EQ(record().exit_code, 0);
    }

    Ran with_fault(const std::string& fault, const std::string& flags = "--json") const {
        return sh("REDOUBT_FAULT=" + fault + " redoubt-toy memory toy --bot builder " + flags);
    }
};

using MemoryInAnyBuild = Program;

/// The first line of the toy's faults that holds `code`.
std::string line_of(std::string_view code) {
    std::ifstream source(REDOUBT_SOURCE_DIR "/tests/toy/faults.cpp");
    int number = 1;
    for (std::string line; std::getline(source, line) && line.find(code) == std::string::npos;) ++number;
    return std::to_string(number);
}

/// One key of each item of a list of the first play.
std::vector<std::string> column(const Ran& ran, const std::string& list, const std::string& key) {
    std::vector<std::string> values;
    for (int i = 0, size = std::stoi(ran["plays.0." + list]); i < size; ++i)
        values.push_back(ran["plays.0." + list + "." + std::to_string(i) + "." + key]);
    return values;
}

std::string sum(const std::vector<std::string>& values) {
    std::int64_t total = 0;
    for (const std::string& value : values) total += std::stoll(value);
    return std::to_string(total);
}

TEST_F(Memory, APlayLeaksNothingAndItsTagsAddUp) {
    const Ran ran = redoubt("memory win.replay --json");
    EXPECT_EQ(ran.exit_code, 0) << ran.err;
    EXPECT_EQ(ran["plays.0.leaked_bytes"], "0");
    EXPECT_EQ(ran["plays.0.problems"], "0");
    EXPECT_EQ(sum(column(ran, "tags", "at_peak_bytes")), ran["plays.0.peak_bytes"]);
    EXPECT_EQ(sum(column(ran, "tags", "allocations")), ran["plays.0.allocations"]);
    EXPECT_THAT(column(ran, "tags", "name"),
                testing::IsSupersetOf({"game", "world", "enemies", "towers", "bullets", "scratch"}));
    EXPECT_EQ(ran["plays.0.entities.1.peak_count"], "2");
    EXPECT_GT(std::stoll(ran["plays.0.resident.peak_bytes"]), std::stoll(ran["plays.0.peak_bytes"]));
}

TEST_F(Memory, ChargesTheEntitiesOfASavedGameToTheirOwnTags) {
    const Ran ran = redoubt("memory --load " REDOUBT_SOURCE_DIR
                            "/tests/frozen/version-1/crossroads.save --ticks 5401 --json");
    EXPECT_EQ(ran.exit_code, 0) << ran.err;
    EXPECT_THAT(column(ran, "tags", "name"), testing::IsSupersetOf({"enemies", "towers"}));
}

TEST_F(Memory, WritesItsPlaysWithoutWhiteSpace) {
    EXPECT_THAT(redoubt("memory win.replay --json").out, HasSubstr(R"("series":{"ticks_per_point":)"));
}

TEST_F(Memory, FiguresDependOnThePlayAloneAndNotOnItsFileOrTheEnvironment) {
    const std::string far = "a-folder-with-a-name-that-no-short-string-could-hold";
    ASSERT_EQ(sh("cp -r lane " + far + " && redoubt run " + far + " --script win.script --seed 5 --meta a=" +
                 far + " --checkpoint-every 7 --record " + far + "/other.replay")
                  .exit_code,
              0);
    for (const std::string flags : {" --json", " --json --render --every 2s"}) {
        const Ran first = redoubt("memory win.replay" + flags);
        for (const Ran& other :
             {sh("PADDING=" + std::string(3000, 'x') + " redoubt memory " + far + "/other.replay -v" + flags),
              redoubt("memory " + far + " --script win.script --seed 5" + flags)}) {
            for (const std::string key : {"id", "peak_bytes", "peak_tick", "allocations", "allocated_bytes"})
                EXPECT_EQ(other["plays.0." + key], first["plays.0." + key]) << key << flags;
            EXPECT_EQ(column(other, "tags", "peak_bytes"), column(first, "tags", "peak_bytes")) << flags;
        }
    }
    ASSERT_EQ(redoubt("run lane --bot greedy --record bot.replay").exit_code, 0);
    EXPECT_EQ(column(redoubt("memory lane --bot greedy --json"), "tags", "peak_bytes"),
              column(redoubt("memory bot.replay --json"), "tags", "peak_bytes"));
    const Ran twice = redoubt("memory win.replay win.replay --render --every 2s --json");
    EXPECT_EQ(twice.exit_code, 0);
    EXPECT_EQ(twice["plays.1.allocated_bytes"], twice["plays.0.allocated_bytes"]);
}

TEST_F(Memory, ASimulationWithNoOptionalPartHasItsOwnEntitiesAndNoAllocators) {
    sh("redoubt-toy run toy --bot builder --record bot.replay");
    const Ran ran = sh("REDOUBT_BARE_TOY=1 redoubt-toy memory bot.replay --json -o m.json");
    EXPECT_EQ(ran.exit_code, 0) << ran.err;
    EXPECT_THAT(column(ran, "entities", "name"), testing::ElementsAre("creeps", "guards"));
    EXPECT_EQ(ran["plays.0.entities.1.peak_count"], "4");
    EXPECT_EQ(ran["plays.0.series.guards"], ran["plays.0.ticks"]);
    EXPECT_EQ(ran["plays.0.allocators"], "0");
    EXPECT_EQ(sh("redoubt-toy memory bot.replay --baseline m.json --json")["gate.verdict"], "same");
}

TEST_F(Memory, APlantedLeakIsNamedWithItsLineAndTick) {
    const Ran ran = with_fault("leak");
    EXPECT_EQ(ran.exit_code, 1);
    EXPECT_EQ(ran["plays.0.leaked_bytes"], "96");
    EXPECT_EQ(ran["plays.0.leaked.0.tick"], "100");
    const std::string place = "tests/toy/faults.cpp:" + line_of("new std::int64_t[12]");
    EXPECT_EQ(ran["plays.0.problems.0"], "leaked 96 B in 1 block at misuse_heap (" + place + ")");
    EXPECT_THAT(with_fault("leak", "").out, HasSubstr("misuse_heap at " + place));
}

TEST_F(Memory, SaysThatMemoryGrowsWithASteadyLeakAndNotWithASingleOne) {
    const Ran steady = with_fault("drip");
    EXPECT_GT(std::stoll(steady["plays.0.growing_tags.play"]),
              std::stoll(steady["plays.0.leaked_bytes"]) / 2);
    EXPECT_THAT(with_fault("drip", "").out, HasSubstr("Memory keeps growing: the tag 'play' gained"));
    EXPECT_THAT(with_fault("leak", "").out, HasSubstr("Memory does not keep growing."));
}

TEST_F(Memory, ALevelWithEverMoreEnemiesDoesNotCountAsGrowth) {
    std::string script = "0 god on\n";
    for (int wave = 1; wave <= 12; ++wave)
        script += std::to_string(wave * 20) + " spawn slime 1 " + std::to_string(1 << wave) + "\n";
    folder.write("more.script", script);
    EXPECT_THAT(redoubt("memory meadow --script more.script --ticks 260").out,
                HasSubstr("Memory does not keep growing."));
}

/// Whether a tag that holds `bytes_at(point)` grows, beside `enemies_at(point)` enemies.
bool grows(const auto& bytes_at, const auto& enemies_at, const std::string& tag = "cache") {
    measure::MemorySeries series{.tags = {{tag}}, .entity_counts = {{"enemies", {}}}};
    for (std::int64_t point = 0; point < 1000; ++point) {
        series.tags[0].bytes.push_back(bytes_at(point));
        series.entity_counts[0].second.push_back(enemies_at(point));
    }
    return !measure::growing_tags(series).empty();
}

TEST(MemoryGrowth, IsALastingAndRepeatedRiseThatEntitiesDoNotExplain) {
    const auto few = [](std::int64_t) { return 10; };
    const auto steady = [](std::int64_t point) { return 1'000'000 + 100 * point; };
    EXPECT_TRUE(grows(steady, few));
    EXPECT_TRUE(grows([](std::uint64_t point) { return 100 * std::bit_ceil(point); }, few)) << "a vector";
    EXPECT_FALSE(grows(steady, [](std::int64_t point) { return point; })) << "more enemies";
    EXPECT_FALSE(grows([](std::int64_t point) { return point < 700 ? 1 << 20 : 2 << 20; }, few)) << "once";
    EXPECT_FALSE(grows([](std::int64_t point) { return 999 * std::min<std::int64_t>(point, 400); }, few))
        << "a cache that fills";
    EXPECT_FALSE(grows([](std::int64_t point) { return point % 50 * point * 100; }, few)) << "given back";
    EXPECT_FALSE(grows([](std::int64_t point) { return point; }, few)) << "too little";
}

TEST(MemoryGrowth, OfTheRendererBeginsAtTheBudgetOfItsSpriteCache) {
    const auto few = [](std::int64_t) { return 10; };
    const auto within = [](std::int64_t point) { return kSpriteBudgetBytes * point / 1000; };
    EXPECT_FALSE(grows(within, few, "renderer"));
    EXPECT_TRUE(grows(within, few, "skin"));
    EXPECT_TRUE(grows([&](std::int64_t point) { return 2 * within(point); }, few, "renderer"));
}

TEST_F(Memory, ASpriteCacheThatFillsDoesNotCountAsGrowth) {
    EXPECT_THAT(redoubt("memory meadow --bot greedy --render --every 10 --ticks 700").out,
                HasSubstr("Memory does not keep growing."));
}

TEST_F(Memory, BadFreesAreReportedWithTheirStacks) {
    for (const std::string kind : {"double", "foreign"}) {
        const Ran ran = with_fault(kind + "_free");
        EXPECT_EQ(ran.exit_code, 1);
        EXPECT_THAT(column(ran, "bad_frees", "kind"), testing::ElementsAre(kind));
        EXPECT_EQ(ran["plays.0.bad_frees.0.tick"], "100");
        EXPECT_EQ(ran["plays.0.bad_frees.0.stack.0.line"], line_of("ends_with(\"_free\")"));
        EXPECT_THAT(column(ran, "bad_frees.0.stack", "function"), testing::Contains("Playthrough::step_to"));
        if (kind == "foreign") continue;
        EXPECT_EQ(ran["plays.0.bad_frees.0.allocated_at.0.line"], line_of("new std::int64_t;"));
        EXPECT_EQ(ran["plays.0.bad_frees.0.freed_at.0.line"], line_of("delete block;"));
    }
}

TEST_F(Memory, OneByteOverTheLimitFails) {
    const std::int64_t peak = std::stoll(redoubt("memory win.replay --json")["plays.0.peak_bytes"]);
    EXPECT_EQ(redoubt("memory win.replay --max-bytes " + std::to_string(peak) + "B").exit_code, 0);
    const Ran over = redoubt("memory win.replay --max-bytes " + std::to_string(peak - 1) + "B");
    EXPECT_EQ(over.exit_code, 1);
    EXPECT_THAT(over.out, HasSubstr("is 1 B over --max-bytes"));
}

TEST_F(MemoryInAnyBuild, SeesLuaAndOurAllocatorsAndChangesNoHash) {
    const Ran recorded = record();
    const Ran ran = redoubt("memory win.replay --render --every 2s --json");
    EXPECT_EQ(ran.exit_code, 0) << ran.err;
    EXPECT_EQ(ran["sees_heap"], REDOUBT_HAS_HOOK ? "true" : "false");
    EXPECT_EQ(ran["plays.0.hash"], recorded["hash"]);
    EXPECT_THAT(column(ran, "tags", "name"), testing::Contains("lua"));
    EXPECT_THAT(column(ran, "allocators", "high_water_bytes"),
                testing::AllOf(testing::SizeIs(4), testing::Each(testing::Ne("0"))));
    EXPECT_EQ(redoubt("memory win.replay --max-bytes 1G").exit_code, REDOUBT_HAS_HOOK ? 0 : 2);
}

TEST_F(MemoryInAnyBuild, ExitCodesTellAFailedPlayFromBadUsage) {
    folder.write("lose.script", "end expect outcome == won\n");
    const Ran failed = redoubt("memory lane --script lose.script --ticks 5 --json");
    EXPECT_EQ(failed.exit_code, 1);
    EXPECT_THAT(failed["plays.0.problems.0"], HasSubstr("expectation at tick 5"));
    for (const std::string arguments : {"", "absent.replay", "lane --max-bytes lots", "lane --every 5"})
        EXPECT_EQ(redoubt("memory " + arguments).exit_code, 2) << arguments;
}

TEST_F(MemoryInAnyBuild, ReportsAFailedExpectationOnce) {
    redoubt("memory lane --ticks 5 --expect 'end outcome == won' --junit junit.xml");
    EXPECT_THAT(folder.read("junit.xml"), HasSubstr("expectation: tick 5"));
    EXPECT_THAT(folder.read("junit.xml"), testing::Not(HasSubstr("expectation at tick 5")));
}

}  // namespace
}  // namespace redoubt::test
