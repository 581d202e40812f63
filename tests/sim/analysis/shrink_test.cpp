#include "sim/analysis/shrink.hpp"

#include <algorithm>
#include <set>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "sim/analysis/fuzz.hpp"
#include "sim/legacy/language/command_text.hpp"
#include "sim/legacy/playback.hpp"
#include "sim/village/content/load.hpp"
#include "tests/support/games.hpp"

namespace redoubt {
namespace {

Header meadow_header() { return {.game = std::make_shared<Game>(load_game("meadow").game.value())}; }

/// Shrinks with a judge that is given one play at a time.
Repro shrunk(const Repro& failing, const std::function<std::optional<Tick>(const Repro&)>& fails_at) {
    const Judge judge = [&](const Candidates& candidates) -> std::optional<Hit> {
        for (std::size_t i = 0; i < candidates.count; ++i) {
            if (const std::optional<Tick> tick = fails_at(candidates.make(i))) return Hit{i, *tick};
        }
        return std::nullopt;
    };
    return shrink(failing, failing.stop, judge, [](const Repro&) {});
}

RC_GTEST_PROP(Shrink, LeavesJustTheCommandsThatAFailureNeeds, (std::uint64_t seed)) {
    Pcg32 random = Pcg32::seeded(seed);
    static const Header header = meadow_header();
    Repro repro{header, {}, Tick{900}};
    std::set<std::int64_t> needed;
    for (int i = 0, count = static_cast<int>(random.below(90)); i < count; ++i) {
        repro.commands.push_back({Tick{std::int64_t{i} * 10}, command::give_coins({i})});
        if (random.below(12) == 0) needed.insert(i);
    }
    const Repro least = shrunk(repro, [&](const Repro& candidate) -> std::optional<Tick> {
        const auto is_needed = [&](const TimedCommand& timed) {
            return needed.contains(timed.command.arguments[0]);
        };
        if (std::ranges::count_if(candidate.commands, is_needed) < std::ssize(needed)) return std::nullopt;
        return candidate.stop;
    });
    RC_ASSERT(least.commands.size() == needed.size());
    RC_ASSERT(least.stop == Tick{});
    RC_ASSERT(least.header.game->waves.size() == 1U);
    RC_ASSERT(least.entries() == 0U);
}

TEST(Shrink, KeepsTheWaveAndTheEntriesThatAFailureNeedsAndHurriesThem) {
    Repro repro{meadow_header(), {}, kSecond * 600};
    repro.header.expectations = {*parse_expectation(*repro.header.game, Words("always leaks < 3"))};
    const auto fails_at = [](const Repro& candidate) -> std::optional<Tick> {
        const RunSpec spec = candidate.spec();
        Playback playback(spec);
        playback.play_to_end();
        const std::optional<Failure> failure = playback.failure();
        return failure ? std::optional(failure->tick) : std::nullopt;
    };
    repro.end_at(fails_at(repro).value());
    const Repro least = shrunk(repro, fails_at);
    EXPECT_EQ(least.entries(), 3U);
    ASSERT_EQ(least.header.game->waves.size(), 1U);
    EXPECT_EQ(least.header.game->waves[0].countdown, kOneTick);
    EXPECT_EQ(fails_at(least), least.stop);
    EXPECT_LT(least.stop, repro.stop);
}

RC_GTEST_PROP(Fuzzer, MakesPlaysThatAReplayCanHoldAndThatThePlainModelRecordsAlike, (std::uint64_t seed)) {
    Pcg32 random = Pcg32::seeded(seed);
    const Header header{.game = std::make_shared<Game>(test::random_game(random)), .snapshot_every = {}};
    const Repro repro = Fuzzer(header, {.longest = Tick{130}}).make(seed);
    for (const auto& [tick, command] : repro.commands) {
        const Result<Command> read = parse_command(*header.game, Words(to_string(*header.game, command)));
        RC_ASSERT(read && *read == command);
    }
    std::string plain = record_by_plain_model(repro, "planted");
    const std::size_t mark = plain.rfind('{', plain.find("\"planted\""));
    RC_ASSERT(plain.erase(mark, plain.find('\n', mark) + 1 - mark) == record(repro));
}

TEST(Fuzzer, GivesEveryCommandAndMeetsEveryRefusalThatAReplayCan) {
    const Header header = meadow_header();
    std::set<Verb> accepted;
    std::set<Refusal> refusals;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        const Repro repro = Fuzzer(header, {.longest = kSecond * 60}).make(seed);
        World world(*header.game, seed);
        for (const auto& [tick, command] : repro.commands) {
            while (world.tick() < tick && world.can_step()) step(world);
            const Refusal refusal = apply(world, command);
            refusals.insert(refusal);
            if (refusal == Refusal::none) accepted.insert(command.verb);
        }
        const auto is_cheat = [](const TimedCommand& timed) { return timed.command.spec().cheat; };
        EXPECT_FALSE(std::ranges::any_of(Fuzzer(header, {.cheats = false}).make(seed).commands, is_cheat));
    }
    EXPECT_EQ(accepted.size(), kCommands.size());
    for (int i = 0; i <= static_cast<int>(Refusal::too_many_enemies); ++i) {
        const auto refusal = static_cast<Refusal>(i);
        const bool can_be_written = refusal != Refusal::no_such_kind && refusal != Refusal::bad_direction;
        EXPECT_EQ(refusals.contains(refusal), can_be_written) << describe(refusal);
    }
}

}  // namespace
}  // namespace redoubt
