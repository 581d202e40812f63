#include "sim/village/content/load.hpp"
#include "tests/sim/village/content/small_game.hpp"

namespace redoubt::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The small game with one more member, which goes before the first `place` in its level or else its config.
GameTexts with_member(std::string_view place, std::string_view member) {
    GameTexts texts = small_game();
    texts.config = edited(texts.config, "{", R"({"basic": {"width": 9}, "rules": {"home_hp": 9}, )");
    std::string& text = texts.level.find(place) == std::string::npos ? texts.config : texts.level;
    text = edited(text, place, fmt::format("{}, {}", member, place));
    return texts;
}

std::string refusal_of(const LoadedGame& loaded, const AllowedCodes& allowed = {}) {
    const Result<> checked = check_all_read(loaded.unread, allowed, "--allow");
    return checked ? "" : checked.error().message;
}

/// A wave, an entry, the rules, the hero, a tower, an enemy, and the config as a whole.
constexpr std::array kPlaces{R"("rewards")",    R"("point")", R"("home_hp")", R"("skill_damage")",
                             R"("view_range")", R"("hp")",    R"("player")"};

TEST(Unread, NumbersFlagsAndListsKeepAGameFromPlaying) {
    for (const char* place : kPlaces) {
        for (const char* value : {"0", "false", "[]", R"(["a"])", R"("50")", R"("25%")", R"("1,336")",
                                  R"("x5")", R"("yes")", R"("True")", R"({"a": {"b": 1}})"}) {
            const LoadedGame loaded = load(with_member(place, fmt::format(R"("extra": {})", value)));
            EXPECT_THAT(refusal_of(loaded), HasSubstr("'extra'")) << place << value;
            EXPECT_EQ(refusal_of(loaded, {"unknown-key"}), "");
            EXPECT_NE(refusal_of(loaded, {"not-simulated"}), "");
            EXPECT_THAT(loaded.ignored.all(), ElementsAre("extra"));
        }
    }
}

TEST(Unread, TextAndTheProgramsOwnSettingsAreOnlyWarnings) {
    std::vector<GameTexts> games{with_member(R"("width")", R"("fullscreen": true)"),
                                 with_member(R"("player")", R"("version": 2)"),
                                 with_member(R"("player")", R"("audio": {"volume": 0.5})"),
                                 with_member(R"("hp")", R"("attack_sound": "bite.wav")"),
                                 with_config("11}", "[1,2,3,4,5,6,7,8,9,10]}")};
    for (const char* place : kPlaces) {
        for (const char* value : {R"("3 goblins")", R"("")", "null", R"({"en": "Slime"})"})
            games.push_back(with_member(place, fmt::format(R"("name": {})", value)));
    }
    for (const GameTexts& texts : games) {
        const LoadedGame loaded = load(texts);
        EXPECT_EQ(loaded.diagnostics.size(), 1U) << problems_of(loaded);
        EXPECT_EQ(refusal_of(loaded), "");
        EXPECT_THAT(loaded.ignored.all(), IsEmpty());
    }
}

TEST(Unread, MechanicsKeepAGameFromPlayingWhateverTheirValue) {
    const std::vector<std::tuple<GameTexts, const char*, const char*>> cases{
        {with_member(R"("hp")", R"("armor_type": "heavy")"), "armor_type", "not-simulated"},
        {with_member(R"("view_range")", R"("targeting": "strongest")"), "targeting", "not-simulated"},
        {with_member(R"("width")", R"("start_coins": 500)"), "start_coins", "unknown-key"},
        {with_member(R"("width")", R"("lives": 3)"), "lives", "unknown-key"},
        {with_member(R"("player")", R"("resources": {"gold": 900})"), "resources", "unknown-key"},
        {with_member(R"("hp")", R"("repeat": "3 times")"), "repeat", "unknown-key"},
        {with_member(R"("hp")", R"("movement": "flying")"), "movement", "not-simulated"},
        {with_member(R"("hp")", R"("type": "Flying")"), "type", "not-simulated"},
        {with_member(R"("hp")", R"("immune_to": "slow")"), "immune_to", "not-simulated"},
        {with_member(R"("hp")", R"("split_into": "bat")"), "split_into", "unknown-key"},
        {with_member(R"("home_hp")", R"("upgrade": "tower")"), "upgrade", "unknown-key"},
        {with_member(R"("view_range")", R"("targets": "ground")"), "targets", "unknown-key"},
        {with_member(R"("point")", R"("path": "north")"), "path", "not-simulated"},
        {with_config("archer", "Barracks"), "Barracks", "not-simulated"},
        {with_config("archer", "archr"), "archr", "unknown-key"},
        {with_config("[7, 8]", "[1,2,3,4,5,6,7,8,9,10,11]"), "damage[10]", "extra-items"},
    };
    for (const auto& [texts, key, code] : cases) {
        EXPECT_THAT(refusal_of(load(texts)), HasSubstr(fmt::format("--allow {},", code)));
        const LoadedGame ignoring = load(texts, {fmt::format("rules.ignore=other,{}", key)});
        EXPECT_EQ(problems_of(ignoring) + refusal_of(ignoring), "");
        EXPECT_THAT(ignoring.ignored.all(), ElementsAre(key));
    }
}

TEST(Unread, AMisplacedKeyIsToldItsPlace) {
    const LoadedGame loaded = load(with_member(R"("view_range")", R"("flight": "homing")"));
    EXPECT_THAT(problems_of(loaded), HasSubstr("it belongs at tower.KIND.bullet.flight"));
    EXPECT_THAT(refusal_of(loaded), HasSubstr("did you mean 'tower.KIND.bullet.flight'"));
}

TEST(Unread, EachKeyIsNamedOnceHoweverOftenItComes) {
    std::string entries;
    for (int i = 0; i < 500; ++i) entries += R"({"enemy": "slime", "note": "a", "repeat": 2, "Repeat": 2},)";
    const LoadedGame loaded =
        load(with_level(R"([{"spawn_list": [)" + entries + R"({"enemy": "slime", "pont": 1}]}])"));
    EXPECT_THAT(refusal_of(loaded),
                HasSubstr("would ignore 'repeat', 'pont' (did you mean 'point'?); to play"));
}

TEST(Unread, TheConfigAcceptsKeysOfBothFilesByName) {
    GameTexts texts = with_member(R"("hp")", R"("armor": 3, "weight": 2)");
    texts.level = edited(texts.level, R"("point")", R"("spawnCount": 5, "point")");
    texts.config = edited(texts.config, R"("home_hp")", R"("ignore": ["armor", "spawn_count"], "home_hp")");
    const LoadedGame loaded = load(texts);
    EXPECT_THAT(refusal_of(loaded), HasSubstr("would ignore 'weight'; to play"));
    EXPECT_EQ(loaded.diagnostics.size(), 1U);
    EXPECT_THAT(loaded.ignored.config, ElementsAre("armor", "weight"));
    EXPECT_FALSE(loaded.game->mechanics.is_extended)
        << "a key that is listed is ignored, even one that we have";
    EXPECT_THAT(loaded.ignored.level, ElementsAre("spawnCount"));
    EXPECT_EQ(refusal_of(load(texts, {R"(rules.ignore=["armor", "weight", "spawnCount"])"})), "");
    EXPECT_THAT(problems_of(load(with_member(R"("home_hp")", R"("ignore": "armor")"))),
                HasSubstr("error wrong-type"));
}

}  // namespace
}  // namespace redoubt::test
