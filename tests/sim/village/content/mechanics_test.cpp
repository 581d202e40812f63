#include "core/io/json_fields.hpp"
#include "tests/sim/village/content/small_game.hpp"
#include "tests/support/games.hpp"

namespace redoubt::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

/// The small game with more keys for its slime, and a bat.
GameTexts with_slime_keys(const std::string& keys) {
    return with_config(R"("slime": {)", R"("Fire Bat": {"hp": 1, "speed": 1, "damage": 1, "reward_ratio": 0},
"slime": {)" + keys + ", ");
}

TEST(Mechanics, AnyMixReadsBackFromFilesAndFromAReplay) {
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        Pcg32 random = Pcg32::seeded(seed);
        Game game = with_random_mechanics(random_game(random), random);
        if (!game.hero.exists) game.hero = clean_game(small_game(), {"player=false"}).hero;
        const Result<Game> recorded = json::read_text(
            "replay", json::written([&](json::Writer& out) { write_resolved_game(out, game); }), "bad-replay",
            read_resolved_game);
        ASSERT_TRUE(recorded) << seed << recorded.error().message;
        const LoadedGame loaded = patch_game(*recorded, {});
        EXPECT_TRUE(loaded.game == *recorded) << seed << problems_of(loaded);
        EXPECT_TRUE(std::tie(recorded->enemies, recorded->towers, recorded->settings, recorded->waves,
                             recorded->mechanics) ==
                    std::tie(game.enemies, game.towers, game.settings, game.waves, game.mechanics))
            << seed;
    }
}

TEST(Mechanics, OnlyAKeyThatDiffersFromItsDefaultExtendsTheRules) {
    const auto is_extended = [](const char* setting) {
        return clean_game(small_game(), {setting}).mechanics.is_extended;
    };
    for (const char* setting :
         {"rules.upgrades=kind", "rules.leak_distance=0.5", "rules.sell_refund=false", "player=true",
          "tower.archer.bullet.splash=[2,2]", "enemy.slime.flying=false", "enemy.slime.immune="})
        EXPECT_FALSE(is_extended(setting)) << setting;
    for (const char* setting :
         {"rules.upgrades=Tower", "rules.sell_refund=0", "player=false", "rules.endless.hp_factor=2",
          R"(rules.endless={"from_wave": 1})", "tower.archer.bullet.splash[3]=2",
          "enemy.slime.immune=slow,stun", "enemy.slime.resist.fire=-1", "tower.archer.becomes.Archer=5"})
        EXPECT_TRUE(is_extended(setting)) << setting;
    EXPECT_TRUE(clean_game(with_level(R"([{"spawn_list": [{"enemy": "slime", "count": 2}]}])"))
                    .mechanics.is_extended);
}

TEST(Mechanics, NamesMatchInAnySpelling) {
    const Game game = clean_game(
        with_slime_keys(R"("Splits Into": {"enemy": "batFire"}, "resist": {"Dark Magic": 0.5}, "armour": 2)"),
        {"tower.archer.damage_type=darkMagic"});
    EXPECT_EQ(game.kind(game.enemies[1].split->kind).name, "fire_bat");
    EXPECT_THAT(game.enemies[1].resist, ElementsAre(Pair("dark_magic", kOneWhole / 2)));
    EXPECT_THAT(game.towers[0].resisted, ElementsAre(Millionths{}, kOneWhole / 2));
}

TEST(Mechanics, ArmorBelowOneNeedsItsRule) {
    const GameTexts fork = with_slime_keys(R"("armor": 0.4)");
    EXPECT_THAT(problems_of(load(fork)),
                HasSubstr("error ambiguous-armor config.json:4:11: an armor of 0.4 could mean 40%"));
    EXPECT_THAT(problems_of(load(fork, {"rules.armor=percent"})), HasSubstr("for 40%, write 40"));
    EXPECT_EQ(clean_game(fork, {"rules.armor=fraction"}).settings.armor, ArmorRule::fraction);
    EXPECT_EQ(clean_game(fork, {"rules.ignore=armor"}).enemies[1].armor, Millionths{});
    const Game subtracting = clean_game(fork, {"rules.armor=subtract"});
    EXPECT_TRUE(patch_game(subtracting, {}).game == subtracting);
}

TEST(Mechanics, EachMistakeHasItsPlaceAndCause) {
    const std::vector<std::tuple<GameTexts, std::vector<std::string>, const char*>> cases{
        {with_slime_keys(R"("splits_into": {"enemy": "slime"})"),
         {},
         "4:11: this enemy would split for ever: slime into slime"},
        {with_slime_keys(R"("splits_into": {"enemy": "fire_bat"})"),
         {"enemy.fire_bat.splits_into.enemy=slime"},
         "fire_bat into slime into fire_bat"},
        {with_slime_keys(R"("splits_into": {"enemy": "slme"})"), {}, "unknown-enemy config.json:4:11"},
        {with_slime_keys(R"("splits_into": {"count": 2})"), {}, "needs an 'enemy'"},
        {with_slime_keys(R"("immune": ["fire"])"), {}, "takes one of slow, stun, poison, but is 'fire'"},
        {with_slime_keys(R"("resist": {"fire": 50})"), {}, "above the limit of 1"},
        {with_slime_keys(R"("size": 48)"), {}, "above the limit of 16 tiles"},
        {with_slime_keys(R"("flying": 1)"), {}, "must be a boolean"},
        {with_slime_keys(R"("armor": 101)"), {"rules.armor=percent"}, "from 0 to 100"},
        {small_game(), {"tower.archer.becomes.sniper=5"}, "unknown-tower"},
        {small_game(), {"tower.archer.bullet.crit_chance=25"}, "above the limit of 1"},
        {small_game(), {"rules.endless.from_wave=2"}, "the level has 1 wave"},
        {small_game(), {"player=false", "player.speed=2"}, "no hero"},
        {with_config(R"("archer": {)", R"("ray": {"bullet": {"flight": "instant"}, )"),
         {"tower.ray.bullet.flight=homing"},
         "needs a 'speed'"},
        {with_level(R"([{"spawn_list": [{"enemy": "slime", "at": 2, "interval": 1}]}])"),
         {},
         "conflicting-keys"},
        {with_level(R"([{"spawn_list": [{"enemy": "slime"}, {"enemy": "slime", "count": 1000000}]}])"),
         {},
         "limit of 1000000 enemies"},
    };
    for (const auto& [texts, settings, words] : cases) {
        const LoadedGame loaded = load(texts, settings);
        EXPECT_FALSE(loaded.game) << words;
        EXPECT_THAT(problems_of(loaded), HasSubstr(words));
    }
}

TEST(Mechanics, ASlowInPercentReplacesTheAxemansOwn) {
    const Game game =
        clean_game(with_config(R"("archer": {)", R"("axeman": {"bullet": {"slow_percent": 20}, )"));
    EXPECT_EQ(game.towers[0].bullet.slow[0], Speed{});
}

TEST(Mechanics, HpThatAFactorTakesPastItsLimitGetsAWarning) {
    const LoadedGame loaded =
        load(with_level(R"([{"hp_factor": 1000, "spawn_list": [{"enemy": "slime", "hp_factor": 100}]}])"));
    ASSERT_EQ(loaded.advice.size(), 1U);
    EXPECT_THAT(loaded.advice[0].message, HasSubstr("stops at the limit of 1000000"));
}

TEST(Mechanics, AnUnusedLevelOrAnUnlikelyNumberGetsAWarning) {
    const std::vector<std::string> sound{"rules.upgrades=tower", "tower.archer.max_level=1",
                                         "tower.archer.damage_type=fire"};
    EXPECT_THAT(load(small_game(), sound).advice, testing::IsEmpty());
    const std::vector<std::pair<const char*, const char*>> cases{
        {"tower.archer.cost=[9,20]", "go in 'upgrade_cost'"},
        {"tower.archer.upgrade_cost=[0,20]", "the price of level 1"},
        {"tower.archer.bullet.splash=[1,2,3]", "its 'max_level' is 1"},
        {"tower.archer.max_level=4", "past level 1 cost coins"},
        {"tower.archer.bullet.chain_factor=70", "write 70% as 0.7"},
        {"tower.archer.bullet.crit_factor=0.5", "write 50% more as 1.5"},
        {"enemy.slime.resist.fire=-50", "as -0.5"},
        {"rules.min_damage=1", "it is a share"},
        {"rules.leak_distance=40", "not in pixels"},
        {R"(rules.endless={"hp_factor":0.2})", "each round weaker"}};
    for (const auto& [setting, message] : cases) {
        std::vector<std::string> settings = sound;
        settings.emplace_back(setting);
        EXPECT_THAT(load(small_game(), settings).advice,
                    testing::Contains(testing::Field(&Diagnostic::message, HasSubstr(message))))
            << setting;
    }
}

TEST(Mechanics, AKeyWithNoEffectGetsAWarning) {
    const LoadedGame loaded = load(with_slime_keys(R"("resist": {"fier": 0.5})"),
                                   {"tower.archer.damage_type=fire", "tower.archer.bullet.slow_percent=0.5"});
    ASSERT_EQ(loaded.advice.size(), 2U);
    EXPECT_THAT(loaded.advice[0].message, HasSubstr("write 50% as 50"));
    EXPECT_THAT(loaded.advice[1].message, HasSubstr("did you mean 'fire'"));
}

}  // namespace
}  // namespace redoubt::test
