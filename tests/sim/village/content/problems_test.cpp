#include "core/io/text.hpp"
#include "tests/sim/village/content/small_game.hpp"

namespace redoubt::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

/// Some input, and how the one problem that it causes begins.
using Cases = std::vector<std::pair<std::string, std::string>>;

void expect_only(const LoadedGame& loaded, const std::string& problem) {
    EXPECT_THAT(problems_of(loaded), StartsWith(problem));
    EXPECT_EQ(loaded.diagnostics.size(), 1U) << problems_of(loaded);
    EXPECT_EQ(loaded.game.has_value(), problem.starts_with("warning")) << problem;
}

std::string repeated(std::string_view text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) all += fmt::format(fmt::runtime(text), i + 1);
    return all;
}

TEST(Problems, OfTheMap) {
    const std::string good = R"(0\0\4\1,0\0\0\0)";
    const Cases cases{
        {R"(0\0\4\1,0\0\3,0\0\0\0)",
         "route-loop map.csv:1:9: the route from spawn point 1 loops at tile (1, 0)"},
        {R"(0\0\4\1,0,0\0\0\0)",
         "route-dead-end map.csv:1:9: the route from spawn point 1 stops at tile (1, 0)"},
        {R"(0\0\0\0,0\0\1\1)", "route-leaves-map map.csv:1:9: "},
        {good + "\n\n" + R"(0,0\0\0\0)",
         "several-homes map.csv:3:3: tile (1, 1) is a second home, after tile (1, 0)"},
        {good + R"(,0\0\3\1)", "repeated-spawn-point map.csv:1:17: spawn point 1 is already at tile (0, 0)"},
        {"0\n" + good + "\n0,0", "uneven-rows map.csv:1:2: this row has 1 cell, but others have 2"},
        {good + "\n0,0,0", "uneven-rows map.csv:2:5: "},
        {R"(0\0\4\1,grass,0\0\0\0)", "bad-cell map.csv:1:9: "},
        {R"(0\0\4\1,,0\0\0\0)", "bad-cell map.csv:1:9: "},
        {R"(0\0\4\1,0\0\0\0\0)", "bad-cell map.csv:1:9: "},
        {good + ",4294967297", "bad-cell map.csv:1:17: "},
        {R"(0\0\5\1,0\0\0\0)", "bad-direction map.csv:1:1: there is no direction 5"},
        {" \n,,\n", "empty-map map.csv:1:1: "},
        {good + "\xff\x01", "bad-encoding map.csv:1:1: "},
        {R"(0\0\0\0)", "unknown-spawn-point level.json:1:72: the map has no spawn point 1; give a road cell"},
    };
    for (const auto& [map, problem] : cases) expect_only(load(with_map(map)), "error " + problem);
    EXPECT_THAT(problems_of(load(with_map(R"(0\0\4\1,0)"))), StartsWith("error no-home map.csv:1:1: "));
}

TEST(Problems, OfTheLevel) {
    const auto entry = [](std::string_view text) {
        return fmt::format("[{{\"spawn_list\": [\n{}]}}]", text);
    };
    const Cases cases{
        {"[]", "error no-waves level.json:1:1: "},
        {"[", "error json-syntax level.json:1:2: "},
        {"1", "error wrong-type level.json:1:1: a level, which lists its waves, must be an array"},
        {"{}", "error required-key level.json:1:1: a level is an array of waves, or an object with one as"},
        {R"({"waves": 1})", "error wrong-type level.json:1:11: 'waves' must be an array"},
        {R"([{"spawn_list": []}])", "warning empty-wave level.json:1:17: this wave has no enemies"},
        {"[3]", "error wrong-type level.json:1:2: a wave must be an object, but is a number"},
        {"[{}]", "warning missing-key level.json:1:2: this wave has no 'spawn_list'"},
        {R"([{"spawn_list": {}}])", "error wrong-type level.json:1:17: 'spawn_list' must be an array"},
        {R"([{"rewards": -1, "spawn_list": [{"enemy": "slime"}]}])",
         "error bad-value level.json:1:14: 'rewards' must not be negative"},
        {entry("null"), "error wrong-type level.json:2:1: "},
        {entry("{}"), "error required-key level.json:2:1: this entry needs an 'enemy'"},
        {entry(R"({"enemy": 1})"), "error wrong-type level.json:2:11: 'enemy' must be a string"},
        {entry(R"({"enemy": "Slme"})"),
         "error unknown-enemy level.json:2:11: the config defines no enemy 'Slme'; did you mean 'slime'?"},
        {entry(R"({"point": 2, "enemy": "slime"})"),
         "error unknown-spawn-point level.json:2:11: the map has no spawn point 2; it has 1\n"},
        {entry(R"({"point": 1.5, "enemy": "slime"})"),
         "error bad-value level.json:2:11: 'point' must be a whole"},
        {entry(R"({"interval": -1e-9, "enemy": "slime"})"), "error bad-value level.json:2:14: "},
        {entry(R"({"pont": 2, "enemy": "slime"})"),
         "warning unknown-key level.json:2:2: unknown key 'pont' is ignored; did you mean 'point'?"},
    };
    for (const auto& [level, problem] : cases) expect_only(load(with_level(level)), problem);
}

TEST(Problems, OfTheConfig) {
    const std::vector<std::array<std::string, 3>> cases{
        {"12", "0", "error bad-value config.json:3:27: 'hp' must be more than 0, but is 0"},
        {"12", "0.0001", "error bad-value config.json:3:27: 'hp' must not round to 0"},
        {"12", R"("lots")", "error wrong-type config.json:3:27: 'hp' must be a number, but is 'lots'"},
        {"12", "[12]", "error wrong-type config.json:3:27: 'hp' must be a number, but is an array"},
        {"12", R"(12, "health": 13)",
         "error conflicting-keys config.json:3:31: 'health' repeats 'hp' of line 3"},
        {"12", R"(12, "hp": 13)", "error conflicting-keys config.json:3:31: "},
        {"12", R"(12, "shield": 3)", "warning not-simulated config.json:3:31: 'shield' is not simulated"},
        {"12", R"(12, "recover_range": 2)",
         "warning missing-key config.json:3:11: 'slime' leaves keys out, so by default 'recover_interval' is "
         "10, "
         "'recover_intensity' is 25\n"},
        {"12", R"(12, "recover_intensity": 2)", "warning missing-key config.json:3:11: "},
        {R"("hp": 12, )", "",
         "warning missing-key config.json:3:11: 'slime' leaves keys out, so by default 'hp' is 100\n"},
        {"0.25", "25", "warning ratio-above-one config.json:3:74: "},
        {"0.25}", R"(0.25}, "Slim": {"hp": 1, "speed": 1.5, "damage": 2, "reward_ratio": 0.25})",
         "error conflicting-keys config.json:3:81: 'Slim' repeats 'slime'"},
        {"0.25}", R"(0.25}, "#": {})", "error bad-name config.json:3:81: "},
        {"0.25}", R"(0.25}, "bat": 3)", "error wrong-type config.json:3:88: 'bat' must be an object"},
        {"[7, 8]", "[]", "error bad-value config.json:2:47: 'damage' needs at least one number"},
        {"[7, 8]", "[7, null]", "error wrong-type config.json:2:51: "},
        {"11}", "[1,2,3,4,5,6,7,8,9,10]}", "warning extra-items config.json:2:118: "},
        {"archer", "barracks", "warning not-simulated config.json:2:11: the tower 'barracks' is left out"},
        {R"(archer": {)", R"(mage": {"bullet": {}, )", "error required-key config.json:2:20: "},
        {"{", R"({"basic": {"window_title": 1}, )", "error wrong-type config.json:1:28: "},
        {"{", R"({"rule": {}, )",
         "warning unknown-key config.json:1:2: unknown key 'rule' is ignored; did you mean 'rules'?"},
        {"{", "[", "error json-syntax config.json:1:10: "},
    };
    for (const auto& [from, to, problem] : cases) expect_only(load(with_config(from, to)), problem);
}

TEST(Problems, OfASetting) {
    const std::vector<std::array<std::string, 3>> cases{
        {"player.speed", "bad-setting", "expected KEY=VALUE"},
        {"towr.archer.cost=1", "bad-setting", "unknown key 'towr'; did you mean 'tower'?"},
        {"tower.archr.cost=1", "unknown-tower", "the game has no tower 'archr'; did you mean 'archer'?"},
        {"enemy.slime.helth=1", "bad-setting", "unknown key 'helth'; did you mean 'health'?"},
        {"player.speed.max=1", "bad-setting", "'speed' has no key 'max'"},
        {"tower.archer.bullet=1", "bad-setting",
         "a key is missing; expected speed, splash, slow, slow_seconds,"},
        {"tower.archer.upgrade_cost[9]=1", "bad-setting", "'upgrade_cost' has the levels [0] to [8]"},
        {"tower.archer.cost[=1", "bad-setting", "'cost' has the levels [0] to [9]"},
        {"basic.window_title[0]=1", "bad-setting", "'window_title' has no levels"},
        {"tower.archer.cost[0]=[1]", "wrong-type", "'cost' must be a number, but is an array"},
        {"tower.archer.cost=[1", "json-syntax", "expected ',' or ']'"},
        {"player.speed=nan", "wrong-type", "'speed' must be a number, but is 'nan'"},
        {"player.speed=1/0", "wrong-type", "'speed' must be a number"},
        {"player.speed=0", "bad-value", "'speed' must be more than 0"},
    };
    for (const auto& [setting, code, message] : cases)
        expect_only(load(small_game(), {setting}),
                    fmt::format("error {} in the setting '{}': {}", code, setting, message));
}

TEST(Problems, AreAllListedInOneRunByFileAndPosition) {
    GameTexts texts = with_config(R"("hp": 12, "speed": 1.5)", R"("speed": 0, "hp": 0)");
    texts.map = R"(0\0\1\1,0\0\0\0,0\0\0\0)";
    texts.level = R"([{"spawn_list": [{"enemy": "boss", "point": 2}]}])";
    const std::string problems = problems_of(load(texts));
    EXPECT_THAT(split(problems, '\n'),
                ElementsAre(StartsWith("error route-leaves-map"), StartsWith("error several-homes"),
                            HasSubstr("'speed'"), HasSubstr("'hp'"), StartsWith("error unknown-enemy"),
                            StartsWith("error unknown-spawn-point"), ""));
}

TEST(Problems, OfOneCodeDoNotHideOthers) {
    const LoadedGame loaded = load(with_level(R"([{"spawn_list": [)" + repeated("{{}},", 500) + "]}, 3]"));
    ASSERT_EQ(loaded.diagnostics.size(), 102U);
    EXPECT_EQ(loaded.diagnostics[100].code, "wrong-type");
    EXPECT_EQ(loaded.diagnostics[101].message,
              "only the first 100 of 500 'required-key' problems are listed");
}

TEST(Limits, OfNumbersAreInclusiveAndNamed) {
    const std::vector<std::array<std::string, 4>> cases{
        {"enemy.slime.hp", "1000000", "1000001", "above the limit of 1000000 hp"},
        {"tower.archer.damage", "1000000", "1e300", "above the limit of 1000000 hp"},
        {"enemy.slime.speed", "600", "600.001", "above the limit of 600 tiles a second"},
        {"enemy.slime.speed", "0.00999999977648258", "0.0099", "below the limit of 0.01 tiles a second"},
        {"tower.archer.view_range", "1024", "1024.001", "above the limit of 1024 tiles"},
        {"tower.archer.cost", "1e9", "1000000001", "above the limit of 1000000000 coins"},
        {"player.skill_interval", "86400", "86401", "above the limit of 86400 seconds"},
        {"rules.spawn_gap_factor", "100", "101", "above the limit of 100\n"},
        {"basic.window_width", "8192", "8193", "above the limit of 8192 pixels"},
    };
    for (const auto& [key, inside, outside, message] : cases) {
        EXPECT_EQ(problems_of(load(small_game(), {fmt::format("{}={}", key, inside)})), "");
        const LoadedGame loaded = load(small_game(), {fmt::format("{}={}", key, outside)});
        expect_only(loaded, "error limit ");
        EXPECT_THAT(problems_of(loaded), HasSubstr(message));
    }
}

TEST(Limits, OfTheMap) {
    const auto wide = [](int width) { return with_map(R"(0\0\4\1,0\0\0\0)" + repeated(",0", width - 2)); };
    const auto tall = [](int height) {
        return with_map("0\\0\\2\\1\n0\\0\\0\\0" + repeated("\n0", height - 2));
    };
    EXPECT_EQ(clean_game(wide(1024)).map.width, 1024);
    EXPECT_EQ(clean_game(tall(1024)).map.height, 1024);
    expect_only(load(wide(1025)),
                "error limit map.csv:1:2061: the map has more columns than the limit of 1024");
    expect_only(load(tall(1025)), "error limit map.csv:1025:1: the map has more rows than the limit of 1024");

    // Every route goes up to the first row, then left to home.
    const auto with_spawns = [](int count) {
        std::string map = R"(0\0\0\0)";
        for (int i = 1; i < 65 * 65; ++i)
            map +=
                fmt::format(R"({}0\0\{}\{})", i % 65 == 0 ? '\n' : ',', i < 65 ? 3 : 1, i <= count ? i : -1);
        return with_map(map);
    };
    EXPECT_EQ(clean_game(with_spawns(4096)).routes.spawns.size(), 4096U);
    expect_only(load(with_spawns(4097)), "error limit map.csv:64:");
}

TEST(Limits, OfKindsAndEntries) {
    const auto with_enemies = [](const std::string& more) {
        return with_config(R"("enemy": {)", R"("enemy": {)" + more);
    };
    const std::string kind = R"("e{}": {{"hp": 1, "speed": 1, "damage": 1, "reward_ratio": 1}},)";
    EXPECT_EQ(clean_game(with_enemies(repeated(kind, 255))).waves[0].entries[0].enemy, EnemyKindId{255});
    EXPECT_THAT(problems_of(load(with_enemies(repeated(kind, 256)))),
                HasSubstr("more kinds than the limit of 256"));
    expect_only(load(with_enemies('"' + std::string(65, 'x') + R"(": {},)")),
                "error limit config.json:3:11: the name");

    const std::string million = repeated("0,", 1'000'000);
    expect_only(
        load(with_level(R"([{"spawn_list": [{"enemy": "slime"}]}, {"spawn_list": [)" + million + "]}]")),
        "error limit level.json:1:55: this list takes the level past the limit of 1000000 entries");
    expect_only(load(with_level("[0," + million + "]")),
                "error limit level.json:1:1: the level has more waves");
}

}  // namespace
}  // namespace redoubt::test
