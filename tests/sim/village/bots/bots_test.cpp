#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "sim/village/bots/bot.hpp"
#include "sim/village/bots/builder.hpp"
#include "sim/village/bots/coverage.hpp"
#include "sim/village/bots/tryout.hpp"
#include "sim/village/content/load.hpp"
#include "sim/village/rules/apply.hpp"
#include "sim/village/rules/constants.hpp"
#include "sim/village/simulation/command_text.hpp"
#include "sim/village/simulation/rules.hpp"
#include "sim/village/simulation/simulation.hpp"
#include "tests/support/games.hpp"

namespace redoubt {
namespace {

using Commands = std::vector<TimedCommand>;

Bot make_bot(std::string_view name, const Game& game, std::uint64_t seed) {
    const auto kind = std::ranges::find(bot_kinds(), name, &BotKind::name);
    REDOUBT_ASSERT(kind != bot_kinds().end());
    return kind->make(game, seed);
}

/// Gives the bot its turn, and fails the test for a command that is refused, a cheat, or changes nothing.
void take_turn(World& world, const Bot& bot, Commands& commands) {
    if (!bot.decide || world.tick() % bot.period != Tick{}) return;
    for (int given = 0; given < kMaxBotCommandsPerTick; ++given) {
        const std::optional<Command> command = bot.decide(world, given);
        if (!command) return;
        EXPECT_FALSE(command->spec().cheat);
        EXPECT_NE(*command, command::move(world.hero.move_x, world.hero.move_y));
        EXPECT_EQ(apply(world, *command), Refusal::none);
        commands.push_back({world.tick(), *command});
    }
}

/// Plays from a tick whose turn is still to come, up to but not including the turn of `end`.
Commands play(World& world, const Bot& bot, Tick end = kSecond * 900) {
    Commands commands;
    for (; world.can_step() && world.tick() < end; step(world)) take_turn(world, bot, commands);
    return commands;
}

Game built_in(const std::string& name) { return load_game(name).game.value(); }

int wins(const Game& game, std::string_view bot, int seeds) {
    int count = 0;
    for (int seed = 0; seed < seeds; ++seed) {
        World world(game, seed);
        play(world, make_bot(bot, game, seed));
        EXPECT_NE(world.globals.outcome, Outcome::running);
        count += world.globals.outcome == Outcome::won ? 1 : 0;
    }
    return count;
}

TowerKind tower(std::int64_t damage, std::int64_t cost, std::int64_t upgrade_cost = kMaxAmount) {
    TowerKind kind{.name = "tower", .bullet = {.speed = tiles_per_second(6)}};
    kind.interval.fill(kSecond);
    kind.damage.fill(kOneHp * damage);
    kind.range.fill(kTile * 3 / 2);
    kind.cost.fill({cost});
    kind.upgrade_cost.fill({upgrade_cost});
    return kind;
}

/// A game with no towers and an unarmed hero, in which an enemy of 100 hp comes from each of `points`.
Game game_on(Map map, std::initializer_list<int> points = {1}) {
    Game game{.map = std::move(map)};
    game.routes = trace_routes(game.map).routes;
    game.enemies = {{.name = "enemy", .hp = kOneHp * 100, .speed = tiles_per_second(1), .damage = kOneHp}};
    game.hero.speed = tiles_per_second(5);
    game.waves.emplace_back();
    for (const int point : points) game.waves[0].entries.push_back({kOneWhole, point, {}});
    return game;
}

/// The tile inside the bend, (4, 1), touches seven tiles of road. No other touches more than six.
Game hairpin() { return game_on(test::draw_map({"1>>>>v", ".....v", "H<<<<<", "......"})); }

std::vector<Command> purchases(World& world) {
    Builder builder(*world.game, 0, {});
    std::vector<Command> bought;
    while (const std::optional<Command> command = builder.next_purchase(world)) {
        if (apply(world, *command) != Refusal::none) ADD_FAILURE() << "refused";
        bought.push_back(*command);
        if (bought.size() > 2 * Builder::kMostTowers) break;
    }
    return bought;
}

TEST(Bots, GoOnFromARebuiltWorldAsTheyWouldHave) {
    const auto check_game = [](const Game& game, std::uint64_t seed, Tick gap) {
        for (const BotKind& kind : bot_kinds()) {
            // Practice makes an expert slow to set up, and what follows it is what the others do.
            if (kind.skill >= BotKind::kExpert && seed % 10 != 0) continue;
            SCOPED_TRACE(std::string(kind.name) + ", seed " + std::to_string(seed));
            const Bot unused = kind.make(game, seed);
            World world(game, seed);
            const Bot bot = kind.make(game, seed);
            for (int part = 1; part <= 20 && world.can_step(); ++part) {
                World rebuilt(game, state_of(world));
                ASSERT_EQ(play(rebuilt, Bot(unused), gap * part), play(world, bot, gap * part));
                ASSERT_EQ(state_of(rebuilt), state_of(world));
            }
        }
    };
    check_game(built_in("frontier"), 0, {997});
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        Pcg32 random = Pcg32::seeded(seed);
        check_game(test::random_game(random), seed, {97});
    }
}

TEST(Bots, PlayDifferentlyOnOtherSeeds) {
    const Game game = built_in("meadow");
    for (const std::string_view name : {"random", "novice", "greedy", "expert"}) {
        World one(game, 0);
        World other(game, 0);
        EXPECT_NE(play(one, make_bot(name, game, 1)), play(other, make_bot(name, game, 2))) << name;
    }
}

TEST(Bots, GiveNoCommandOnceTheGameIsOver) {
    const Game game = built_in("meadow");
    World world(game, 0);
    play(world, {});
    for (const std::string_view name : {"random", "novice", "greedy", "expert"}) {
        const Bot bot = make_bot(name, game, 0);
        EXPECT_EQ(bot.decide(world, 0), std::nullopt) << name;
    }
}

TEST(Bots, AreListedByRisingSkill) {
    std::string names;
    for (const BotKind& kind : bot_kinds()) names += std::string(kind.name) + " ";
    EXPECT_THAT(names, testing::MatchesRegex("idle .*random .*novice .*greedy .*expert .*"));
}

TEST(Tryout, PlaysAsABotDoesTurnByTurn) {
    const SharedDefinition game = define_game(built_in("crossroads"));
    const Bot bot = make_bot("novice", game_of(*game), 3);
    const Playthrough begun =
        try_out({.header = {.game = game, .seed = 3}, .bot = to_bot_player(game, bot), .stop = {1001}});
    const Playthrough tried = try_out({.header = begun.saved_game(), .bot = to_bot_player(game, bot)});
    World played(game_of(*game), 3);
    EXPECT_EQ(begun.commands_given() + tried.commands_given(), play(played, bot).size());
    EXPECT_TRUE(state_of(world_of(tried.simulation())) == state_of(played));
}

TEST(Tryout, StopsAtAStallButNotInALongWaitWalkOrFight) {
    const auto outcome_with = [](auto&& change) {
        Game game = hairpin();
        game.towers = {tower(0, 0)};
        change(game.waves[0], game.enemies[0], game.towers[0]);
        const Playthrough tried =
            try_out({.header = {.game = define_game(game)},
                     .commands = {{{}, to_game_command(game, command::place({}, 0, 1))}},
                     .stop = kSecond * 3600});
        EXPECT_LT(tried.tick(), kSecond * 3600);
        return tried.outcome();
    };
    const Slow hold{kMaxSpeed, kSecond * 2};
    EXPECT_EQ(outcome_with([&](Wave&, EnemyKind&, TowerKind& kind) { kind.bullet.slow = hold; }),
              Outcome::running);
    EXPECT_EQ(outcome_with([](Wave& wave, EnemyKind&, TowerKind&) { wave.countdown = kSecond * 900; }),
              Outcome::won);
    EXPECT_EQ(outcome_with([](Wave&, EnemyKind& enemy, TowerKind&) { enemy.speed = kMinSpeed; }),
              Outcome::won);
    EXPECT_EQ(outcome_with([&](Wave&, EnemyKind&, TowerKind& kind) {
                  kind.bullet.slow = hold;
                  kind.damage.fill(kOneHp / 8);
              }),
              Outcome::won);
}

TEST(RandomBot, UsesEveryCommandThatIsNoCheat) {
    const Game game = built_in("meadow");
    std::set<Verb> verbs;
    for (int seed = 0; seed < 10; ++seed) {
        World world(game, seed);
        for (const TimedCommand& given : play(world, make_bot("random", game, seed)))
            verbs.insert(given.command.verb);
    }
    EXPECT_EQ(verbs, (std::set{Verb::place, Verb::upgrade, Verb::move, Verb::flash, Verb::impact}));
}

TEST(Coverage, TrafficAddsUpWhereRoutesMerge) {
    const Game game = game_on(test::draw_map({"1>v.", "2>>H", "3>^."}), {1, 2, 2, 2});
    EXPECT_EQ(road_traffic(game),
              (std::vector<std::int64_t>{256, 256, 256, 0, 768, 768, 1024, 0, 0, 0, 0, 0}));
}

TEST(Coverage, CountsTheRoadInADiscAndCloseRoadTwice) {
    const Game game = hairpin();
    const std::vector<std::int64_t> traffic = road_traffic(game);
    Coverage coverage(game, 0, 0);
    for (Length range{}; range < kTile * 6; range += kHalfTile) {
        for (TileIndex spot = 0; spot < std::ssize(traffic); ++spot) {
            const Circle whole{game.map.centre(spot), range};
            const Circle close{whole.centre, std::min(range, kTile * 5 / 2)};
            std::int64_t expected = 0;
            for (TileIndex tile = 0; tile < std::ssize(traffic); ++tile) {
                if (whole.contains(game.map.centre(tile))) expected += traffic[tile];
                if (close.contains(game.map.centre(tile))) expected += traffic[tile];
            }
            ASSERT_EQ(coverage.at(game.map.x_of(spot), game.map.y_of(spot), range), expected);
        }
    }
}

TEST(Builder, PutsTheBestValueOnTheBestSpot) {
    Game game = hairpin();
    game.towers = {tower(10, 60), tower(30, 100), tower(0, 0), tower(90, 101)};
    const World world(game, 0);
    const std::optional<Command> first = Builder(game, 0, {}).next_purchase(world);
    EXPECT_EQ(first, command::place(TowerKindId{1}, 4, 1));
}

TEST(Builder, SavesForABetterTowerThatIsNearlyAffordable) {
    Game game = hairpin();
    game.towers = {tower(10, 20), tower(90, 101)};
    World world(game, 0);
    EXPECT_EQ(purchases(world).size(), 1);
    apply(world, command::give_coins({21}));
    EXPECT_EQ(purchases(world).size(), 1);
    EXPECT_EQ(world.towers.all().back().kind, TowerKindId{1});
}

TEST(Builder, UpgradesThroughWorseLevelsOnlyToReachABetterOne) {
    for (const auto [third_damage, level] : {std::array{50, 2}, std::array{10, 0}}) {
        Game game = hairpin();
        game.towers = {tower(10, 100, 0)};
        game.towers[0].damage[1] = kOneHp;
        game.towers[0].damage[2] = kOneHp * third_damage;
        World world(game, 0);
        purchases(world);
        EXPECT_EQ(world.towers.level({}), level);
    }
}

TEST(Builder, StopsAtItsLimitOfFreeTowersOnTheLargestMap) {
    Map map{kMaxMapSide, kMaxMapSide, std::vector<Tile>(std::size_t{kMaxMapSide} * kMaxMapSide)};
    for (int x = 0; x < kMaxMapSide - 1; ++x) map.tiles[x].direction = Direction::right;
    map.tiles[0].flag = 1;
    map.tiles[kMaxMapSide - 1].flag = Tile::kHome;
    Game game = game_on(std::move(map));
    game.enemies[0].hp = kMaxHp;
    game.towers = {tower(kMaxHp / kOneHp, 0)};
    game.towers[0].range.fill(kMaxRange);
    World world(game, 0);
    EXPECT_EQ(purchases(world).size(), Builder::kMostTowers);
}

TEST(Greedy, WinsWithEitherAttackAloneAndNoTowers) {
    for (const auto damage : {&HeroKind::flash_damage, &HeroKind::impact_damage}) {
        Game game = game_on(test::draw_map({"1>>>>>>>>>>v", "...........v", "...........v", "...........v",
                                            "...........v", "...........v", "H<<<<<<<<<<<"}),
                            {1, 1});
        game.hero.*damage = kOneHp * 60;
        World world(game, 0);
        play(world, make_bot("greedy", game, 0));
        EXPECT_EQ(world.globals.kills, 2);
    }
}

TEST(Greedy, CollectsCoinsFromAcrossTheMap) {
    Game game = game_on(test::draw_map({"1>>>>H........................", ".............................."}));
    game.waves[0].countdown = kSecond * 60;
    State state = state_of(World(game, 0));
    for (const Point from : {tile_centre(1, 0), tile_centre(28, 1)})
        state.drops.push_back({.id = state.globals.next_id(), .at = from, .from = from});
    state.hero.at = tile_centre(8, 0);
    World world(game, state);
    play(world, make_bot("greedy", game, 0), kDropLife);
    EXPECT_EQ(world.globals.coins, Coins{120});
}

TEST(BuiltInGames, LoadWithoutWarningsAndAreLostByDoingNothing) {
    EXPECT_EQ(built_in_games(), (std::vector<std::string_view>{"crossroads", "frontier", "meadow"}));
    for (const std::string_view name : built_in_games()) {
        const LoadedGame loaded = load_game(std::string(name));
        ASSERT_TRUE(loaded.diagnostics.empty()) << name;
        EXPECT_EQ(loaded.game->settings.spawn_gap_factor, kOneWhole) << name;
        EXPECT_EQ(wins(*loaded.game, "idle", 1), 0) << name;
    }
}

TEST(BuiltInGames, TakeGreedyFewEnoughCommandsForASmallReplay) {
    for (const std::string_view name : built_in_games()) {
        const Game game = built_in(std::string(name));
        World world(game, 0);
        const std::int64_t commands = std::ssize(play(world, make_bot("greedy", game, 0)));
        EXPECT_LT(kSecond * 300 * commands / world.tick(), 800) << name;
    }
}

}  // namespace
}  // namespace redoubt
