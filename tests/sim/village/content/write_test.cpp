#include <random>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "sim/village/content/key_table.hpp"
#include "sim/village/content/names.hpp"
#include "tests/sim/village/content/small_game.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;

TEST(Numbers, LoseTheirNoiseAndRoundHalvesAwayFromZero) {
    EXPECT_EQ(without_noise(0.800000011920929), 0.8);
    EXPECT_EQ(without_noise(-12'345'678.5), -12'345'680.0);
    EXPECT_EQ(without_noise(123'456'789), 123'456'789.0);
    EXPECT_EQ(to_units(0.02499999944, kScale<Tick>), 2);
    EXPECT_EQ(to_nearest_units(0.02499999944, kScale<Tick>), 1);
    EXPECT_EQ(to_units(-1.025, kScale<Tick>), -62);
    EXPECT_EQ(to_units(0.01, kScale<Speed>), 11);
    EXPECT_EQ(to_units(999'999'999, kScale<Coins>), 999'999'999);
    EXPECT_EQ(to_units(5e-324, kScale<Millionths>), 0);
    EXPECT_EQ(to_units(-1e300, kScale<Hp>), -(std::int64_t{1} << 62));
}

RC_GTEST_PROP(Numbers, ReadBackAsTheyWere, (std::int32_t units)) {
    for (const UnitScale scale :
         {kScale<Tick>, kScale<Length>, kScale<Speed>, kScale<Hp>, kScale<Millionths>})
        RC_ASSERT(to_nearest_units(to_number(units, scale), scale) == units);
}

TEST(Names, HaveOneCanonicalForm) {
    const std::vector<std::pair<const char*, const char*>> cases{
        {"Slim", "slime"},
        {"KINGSLIM", "king_slime"},
        {"slime_king", "king_slime"},
        {"SLIMEKING", "king_slime"},
        {"Priest Goblin", "goblin_priest"},
        {"AxeMan", "axeman"},
        {"FireSlim", "fire_slime"},
        {"XLOrc #2", "xl_orc_2"},
        {"slimy", "slimy"},
        {"哥布林 王", "哥布林_王"},
        {" -#", ""},
    };
    for (const auto& [written, canonical] : cases) {
        EXPECT_EQ(canonical_name(written), canonical);
        EXPECT_EQ(canonical_name(canonical), canonical);
    }
}

TEST(Names, FindKindsInAnySpelling) {
    const Game game{.enemies = {{.name = "bat"}, {.name = "slime_elf"}, {.name = "a_b_c_d_e"}},
                    .towers = {{.name = "archer"}}};
    const auto enemy = [&](const char* name) { return find_kind("enemy", names_of(game.enemies), name); };
    const auto tower = [&](const char* name) { return find_kind("tower", names_of(game.towers), name); };
    for (const char* name : {"slime_elf", "SlimElf", "ELFSLIM", "elf-slime"})
        EXPECT_EQ(*enemy(name), 1U) << name;
    EXPECT_EQ(*enemy("e d c b a"), 2U);
    EXPECT_EQ(*tower("ARCHER"), 0U);
    EXPECT_FALSE(enemy("tab"));
    EXPECT_FALSE(enemy(""));
    EXPECT_EQ(tower("Archr").error().message, "the game has no tower 'Archr'; did you mean 'archer'?");
}

TEST(Write, GivesTidyFiles) {
    const GameTexts texts = write_game(clean_game(small_game(), {"player.speed=0.600000023841858"}));
    EXPECT_EQ(texts.map, R"(0\-1\4\1,0\-1\4\-1,0\-1\0\0
0\-1\0\-1,0\-1\0\-1,0\-1\0\-1
)");
    EXPECT_EQ(texts.level, R"([
  {
    "rewards": 5,
    "interval": 3,
    "spawn_list": [
      {"interval": 1, "point": 1, "enemy": "slime"}
    ]
  }
]
)");
    EXPECT_THAT(texts.config, HasSubstr(R"("speed": 0.6,)"));
    EXPECT_THAT(texts.config, HasSubstr(R"(
    "archer": {
      "interval": 2,
      "damage": [7, 8, 8, 8, 8, 8, 8, 8, 8, 8],
      "view_range": 3,
      "cost": 9,
      "upgrade_cost": 11
    })"));
}

TEST(Write, GivesDamageAndHealingAsTheyWereWritten) {
    const Game game = clean_game(
        small_game(),
        {"enemy.slime.damage=0.126", "enemy.slime.recover_intensity=0.7", "player.skill_damage=0.6"});
    EXPECT_THAT(write_game(game).config,
                testing::AllOf(HasSubstr(R"("damage": 0.126,)"), HasSubstr("\"recover_intensity\": 0.7\n"),
                               HasSubstr("\"skill_damage\": 0.6\n")));
}

TEST(Write, UsesARatioWhenSevenDigitsAreTooFew) {
    Game game = clean_game(small_game());
    game.enemies[0].hp = kMaxHp - Hp{1};
    EXPECT_THAT(write_game(game).config, HasSubstr(R"("hp": "1023999999/1024",)"));
}

/// Draws values of every magnitude, and often the ends of their range.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    std::int64_t between(std::int64_t min, std::int64_t max) {
        if (engine_() % 8 == 0) return max;
        const std::uint64_t any = engine_() % static_cast<std::uint64_t>(max - min + 1);
        return min + static_cast<std::int64_t>(engine_() % 2 == 0 ? any : any >> engine_() % 32);
    }
    template <class Tag>
    Quantity<Tag> between(Quantity<Tag> min, Quantity<Tag> max) {
        return {between(min.raw, max.raw)};
    }
    std::int32_t integer(std::int32_t min, std::int32_t max) {
        return static_cast<std::int32_t>(between(min, max));
    }
    Tick duration() { return between(kOneTick, kMaxTick); }
    Speed speed() { return between(kMinSpeed, kMaxSpeed); }
    Length range() { return between({}, kMaxRange); }
    Hp hp(Hp min = {}) { return between(min, kMaxHp); }
    Coins coins() { return {between(0, kMaxAmount)}; }

private:
    std::mt19937_64 engine_;
};

TowerKind any_tower(const char* name, Dice& dice) {
    TowerKind tower{.name = name};
    for (int level = 0; level < kTowerLevels; ++level) {
        tower.interval[level] = dice.duration();
        tower.damage[level] = dice.hp();
        tower.range[level] = dice.range();
        tower.cost[level] = dice.coins();
    }
    for (Coins& cost : tower.upgrade_cost) cost = dice.coins();
    tower.bullet = {dice.speed(), dice.range(), dice.between({}, kMaxSpeed), dice.duration()};
    return tower;
}

/// A game with any values within the limits. It avoids the table of keys, to find a field missing there.
Game any_game(Dice dice) {
    Game game = clean_game(small_game());
    for (Tile& tile : game.map.tiles) {
        tile.terrain = dice.integer(0, INT32_MAX);
        tile.decoration = dice.integer(-1, INT32_MAX);
    }
    game.window = {"\"村\"\n// \\", dice.integer(1, kMaxPictureSide), dice.integer(1, kMaxPictureSide)};
    game.settings = {dice.coins(), dice.hp({1}), dice.coins(), dice.between({}, kMaxSpawnGapFactor)};
    game.hero = {dice.speed(), dice.duration(), dice.hp(), dice.duration(), dice.hp()};
    game.towers = {any_tower("axeman", dice), any_tower("ice_mage", dice)};
    game.enemies.clear();
    for (const char* name : {"king_slime", "orc_2", "龙"}) {
        game.enemies.push_back({name, dice.hp({1}), dice.speed(), dice.hp(), dice.between({}, kCertain),
                                dice.duration(),
                                dice.integer(0, 1) == 0 ? EnemyKind::kNoHealing : dice.range(), dice.hp()});
    }
    game.waves.resize(dice.integer(1, 4));
    for (Wave& wave : game.waves) {
        wave = {dice.coins(), dice.duration(), std::vector<WaveEntry>(dice.integer(0, 5))};
        for (WaveEntry& entry : wave.entries)
            entry = {dice.between({}, kMaxSpawnInterval), 1, static_cast<EnemyKindId>(dice.integer(0, 2))};
    }
    return game;
}

RC_GTEST_PROP(Write, AnyGameReadsBackExactly, (std::uint64_t seed)) {
    const Game game = any_game(Dice(seed));
    const LoadedGame loaded = load(write_game(game));
    const auto empty_waves =
        std::ranges::count_if(game.waves, [](const Wave& wave) { return wave.entries.empty(); });
    RC_ASSERT(std::ssize(loaded.diagnostics) == empty_waves);
    for (const Diagnostic& problem : loaded.diagnostics) RC_ASSERT(problem.code == "empty-wave");
    RC_ASSERT(loaded.game == game);
}

RC_GTEST_PROP(Write, AnyGameReadsBackFromAReplay, (std::uint64_t seed)) {
    const Game game = any_game(Dice(seed));
    std::string text;
    json::Writer out(text);
    write_resolved_game(out, game);
    const Source source = *Source::decode("replay", text);
    const json::Document document = *json::Document::parse_file(source);
    json::Cursor::Errors errors{"bad-replay"};
    RC_ASSERT(read_resolved_game({document.root(), errors}) == game);
    RC_ASSERT(!errors.first);
}

RC_GTEST_PROP(Write, ADamagedFileGivesAnErrorOrAGameThatReadsBack, (std::uint64_t seed)) {
    std::mt19937_64 engine(seed);
    constexpr std::array kScraps{"",  "0",  "-",  "9999999999", "e9", ".5", "\\",
                                 ",", "\n", "\"", "[",          "}",  "x",  "\xff"};
    const std::array files{&GameTexts::map, &GameTexts::level, &GameTexts::config};
    for (const auto file : files) {
        GameTexts texts = small_game();
        std::string& text = texts.*file;
        const std::size_t at = engine() % text.size();
        const std::size_t length = engine() % 3;
        text.replace(at, length, kScraps[engine() % kScraps.size()]);
        const LoadedGame loaded = load(texts);
        for (const Diagnostic& problem : loaded.diagnostics) RC_ASSERT(problem.where.column > 0);
        if (loaded.game)
            RC_ASSERT(patch_game(*loaded.game, {}).game == loaded.game);
        else
            RC_ASSERT(problems_of(loaded).find("error ") != std::string::npos);
    }
}

struct Chest {
    Hp hp{};
    Coins coins{};
};

void for_each_key(keys::Is<Chest> auto& chest, auto&& key) {
    key(chest.hp, {"hp", "", "", keys::written, keys::kHealth, 1});
    key(chest.coins, {"coins", "", "", keys::optional, keys::kReward, 5});
}

TEST(Keys, ThatAreOptionalAreWrittenOnlyOnceTheyDifferFromTheirDefault) {
    const auto written = [](const Chest& chest) {
        std::vector<std::string_view> names;
        for_each_written_key(chest,
                             [&](const auto& /*field*/, const Key& key) { names.push_back(key.name); });
        return names;
    };
    EXPECT_EQ(default_of<Chest>().coins, Coins{5});
    EXPECT_THAT(written(default_of<Chest>()), testing::ElementsAre("hp"));
    EXPECT_THAT(written(Chest{}), testing::ElementsAre("hp", "coins"));
}

}  // namespace
}  // namespace redoubt::test
