#include <gmock/gmock.h>

#include "core/io/text.hpp"
#include "sim/replay/playthrough.hpp"
#include "sim/replay/recorder.hpp"
#include "sim/village/content/load.hpp"
#include "sim/village/simulation/command_text.hpp"
#include "sim/village/simulation/field.hpp"
#include "sim/village/simulation/hash.hpp"
#include "sim/village/simulation/rules.hpp"
#include "sim/village/simulation/simulation.hpp"
#include "sim/village/tools/parts.hpp"
#include "tests/support/games.hpp"

namespace redoubt {
namespace {

RunSpec random_spec(std::uint64_t seed, Tick stop) {
    Pcg32 random = Pcg32::seeded(seed);
    RunSpec spec{.header = {.game = define_game(test::random_game(random)), .seed = ~seed}, .stop = stop};
    const Game& game = game_of(*spec.header.game);
    for (Tick tick{}; tick <= stop; tick += Tick{random.below(20)})
        spec.commands.push_back({tick, to_game_command(game, test::random_command(game, random))});
    return spec;
}

Result<Replay> read(std::string text) {
    return parse_replay(*Source::decode("r", std::move(text)), VillageRules());
}

std::string status_of(std::string text) {
    Result<Replay> recording = read(std::move(text));
    if (!recording) return "unreadable";
    const RunSpec spec = spec_to_verify(*std::move(recording));
    Playthrough play(spec);
    play.play_to_end();
    return std::string(to_string(play.failure().value_or(Failure{}).status));
}

/// A short recording of a tiny game that is won, with refused commands and expectations.
std::string small_recording() {
    Game game{.map = test::draw_map({"...", "1>H"}),
              .enemies = {{.name = "slime", .hp = kOneHp, .speed = tiles_per_second(1)}},
              .hero = {.speed = kMinSpeed},
              .waves = {{.entries = {{{}, 1, {}}}}}};
    game.routes = trace_routes(game.map).routes;
    RunSpec spec{.header = {.game = define_game(game), .checkpoint_every = {30}, .snapshot_every = {60}},
                 .commands = {{{0}, to_game_command(game, command::wave(7))},
                              {{30}, to_game_command(game, command::move(0, 0))},
                              {{30}, to_game_command(game, command::flash())},
                              {{91}, to_game_command(game, command::wave(8))}}};
    for (const char* text : {"end outcome == won", "30 refused == 1", "91 refused == 2"}) {
        spec.header.expectations.push_back(*parse_expectation(*spec.header.game, Words(text)));
    }
    return record(spec);
}

std::string replaced(std::string text, std::string_view part, std::size_t at, std::string_view with) {
    return text.replace(at, part.size(), with);
}

TEST(Recording, OfARandomPlayHoldsItsGameAndPasses) {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        const RunSpec spec = random_spec(seed, {static_cast<std::int64_t>(seed) * 30});
        const std::string text = record(spec);
        const Result<Replay> recording = read(text);
        ASSERT_TRUE(recording) << to_string(recording.error());
        EXPECT_TRUE(recording->header.game->equals(*spec.header.game)) << seed;
        EXPECT_EQ(recording->header.seed, ~seed);
        EXPECT_EQ(status_of(text), "passed") << seed;
    }
}

TEST(Recording, CutAtAnyByteIsTruncatedOrUnreadable) {
    const std::string text = small_recording();
    const std::size_t header = text.find('\n');
    for (std::size_t size = 0; size <= text.rfind('}'); ++size)
        ASSERT_EQ(status_of(text.substr(0, size)), size < header ? "unreadable" : "truncated") << size;
    EXPECT_EQ(status_of(text.substr(0, text.rfind('}') + 1)), "passed");
}

TEST(Recording, FailsIfAnyLineButASnapshotIsDeletedRepeatedOrChangedInAnyCharacter) {
    const std::string text = small_recording();
    const std::vector<std::string_view> lines = split(trim(text), '\n');
    ASSERT_EQ(lines.size(), 12U) << "a header, 4 commands, 4 checkpoints, 2 snapshots and the end";
    for (const std::string_view line : std::span(lines).subspan(1)) {
        const auto at = static_cast<std::size_t>(line.data() - text.data());
        if (line.find("snapshot") != std::string_view::npos) {
            EXPECT_EQ(status_of(replaced(text, line, at, "")), "passed");
            continue;
        }
        EXPECT_NE(status_of(replaced(text, line, at, "")), "passed") << line;
        EXPECT_NE(status_of(replaced(text, "", at, std::string(line) + '\n')), "passed") << line;
        for (std::size_t i = 0; i < line.size(); ++i)
            ASSERT_NE(status_of(replaced(text, "?", at + i, line[i] == '1' ? "2" : "1")), "passed")
                << i << " of " << line;
    }
}

TEST(Recording, FailsWithACommandAfterTheGamesEnd) {
    const std::string text = small_recording();
    EXPECT_EQ(status_of(replaced(text, "", text.find(R"({"tick":93,"hashes")"),
                                 "{\"tick\":93,\"do\":\"flash\"}\n")),
              "desync");
    EXPECT_EQ(status_of(text + "{\"tick\":93,\"do\":\"flash\"}\n"), "unreadable");
    EXPECT_EQ(status_of(text + text), "unreadable");
}

TEST(Recording, SkipsKeysAndLinesThatItDoesNotKnow) {
    std::string text = small_recording();
    text.insert(text.find('\n') + 1, "{\"tick\":5000,\"weather\":[]}\n\n");
    text.insert(text.find("\"do\""), "\"by\":\"player 2\",");
    text.insert(1, "\"later\":{},");
    EXPECT_EQ(status_of(text), "passed");
}

TEST(Recording, RefusesAGameThatIsOutOfRangeOrBroken) {
    const std::string text = small_recording();
    for (const auto& [from, to] : {std::pair{"\"hp\":1024", "\"hp\":0"},
                                   {"\"speed\":11", "\"speed\":1e9"},
                                   {"[0,1,\"slime\"]", "[0,2,\"slime\"]"},
                                   {"[0,1,\"slime\"]", "[0,1,\"slim\"]"},
                                   {"[0,-1,4,-1]", "[0,-1,3,-1]"},
                                   {"\"width\":3", "\"width\":4"},
                                   {"\"checkpoint_every\":30", "\"checkpoint_every\":0"},
                                   {"\"seed\":\"0\"", "\"seed\":0"}}) {
        const Result<Replay> recording = read(replaced(text, from, text.find(from), to));
        ASSERT_FALSE(recording) << to;
        EXPECT_GT(recording.error().where.column, 1) << to;
    }
}

Hash final_hash(const RunSpec& spec) {
    Playthrough play(spec);
    play.play_to_end();
    return play.hash() ^ play.input_hash() ^ play.refused();
}

/// The spec that goes on from a tick, by way of a saved game's text.
RunSpec continued(const RunSpec& spec, Tick tick) {
    Playthrough play(spec);
    play.advance_with_events(tick);
    RunSpec rest = spec;
    rest.header = read(header_line(play.saved_game()))->header;
    std::erase_if(rest.commands, [&](const ScheduledCommand& timed) { return timed.tick <= tick; });
    return rest;
}

TEST(SavedGame, FromEveryTickEndsOnTheSameHash) {
    const RunSpec spec = random_spec(3, {300});
    const Hash expected = final_hash(spec);
    for (Tick tick{}; tick <= spec.stop; tick += kOneTick)
        ASSERT_EQ(final_hash(continued(spec, tick)), expected) << tick.raw;
}

TEST(SavedGame, OfABotsPlayEndsOnTheSameHash) {
    const auto game = define_game(*load_game("meadow").game);
    for (const BotType& bot : village_with_tools().parts.bots) {
        const RunSpec spec{.header = {.game = game, .seed = 4}, .bot = bot.make(game, 4), .stop = {2400}};
        for (const Tick tick : {Tick{0}, Tick{1}, Tick{1800}, Tick{1811}})
            EXPECT_EQ(final_hash(continued(spec, tick)), final_hash(spec)) << bot.name << " at " << tick.raw;
    }
}

TEST(Hash, OfASectionIsItsCountPlusTheSumOfXxh3OfEachEntitysFields) {
    const Game game = *load_game("meadow").game;
    World world(game, 0);
    EXPECT_EQ(hash_of(world).sections[3].hash, 0U);
    // XXH3 of the eight little-endian 64-bit integers 1, 2, 3, 4, -5, 6, 7 and 8, as xxhsum gives it.
    constexpr Hash kOfBullet = 0xeb4c1d5324b57983U;
    world.bullets.assign(2, {Id{1}, TowerKindId{2}, {{3}, {4}}, {{-5}, {6}}, {7}, {8}});
    EXPECT_EQ(hash_of(world).sections[3].hash, 2 + 2 * kOfBullet);
}

TEST(Differences, NameTheEntityTheFieldAndBothValues) {
    const State a{.enemies = {{.id = Id{37}, .hp = kOneHp * 40}, {.id = Id{38}}}};
    State b{.enemies = {{.id = Id{37}, .hp = kOneHp * 25}}, .drops = {{.id = Id{9}}}};
    b.hero.facing = Direction::up;
    std::vector<std::string> found;
    const GameState in_a = to_game_state({}, a);
    const GameState in_b = to_game_state({}, b);
    for (const Difference& one : differences(in_a, in_b, 10))
        found.push_back(one.path + ' ' + to_string(one.a) + ' ' + to_string(one.b));
    EXPECT_THAT(found, testing::ElementsAre("hero.facing left up", "enemies[37].hp 40 25",
                                            "enemies[38].id 38 none", "drops[9].id none 9"));
    EXPECT_EQ(differences(in_a, in_b, 2).size(), 2U);
}

}  // namespace
}  // namespace redoubt
