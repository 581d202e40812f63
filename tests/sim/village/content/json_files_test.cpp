
#include "tests/sim/village/content/small_game.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;

/// A piece of the small game's level or config, what replaces it, and a part of the message that follows.
struct Edit {
    std::string from;
    std::string to;
    std::string message{};
};

/// Edits the level if it has the piece, and otherwise the config.
GameTexts with(const Edit& edit) {
    const std::string level = small_game().level;
    if (level.find(edit.from) == std::string::npos) return with_config(edit.from, edit.to);
    return with_level(edited(level, edit.from, edit.to));
}

std::string copies(std::string_view text, std::size_t count) {
    std::string all;
    for (std::size_t i = 0; i < count; ++i) all += text;
    return all;
}

TEST(JsonFiles, GiveTheSameGameInEveryForm) {
    const std::string level = small_game().level;
    const std::vector<Edit> edits{
        {level, "// Waves.\n" + level + " // End."},
        {R"("rewards": 5)", R"("rewards" /* "x": 1, */ : /**/ 5)"},
        {"0.25}}}", "0.25, // A \"note\", with a ] in it.\n},},}"},
        {R"("slime"}]}])", R"("slime",},],},])"},
        {R"("rewards": 5, "interval": 3)", R"("interval": 3, "rewards": 5)"},
        {R"("hp": 12, "speed": 1.5)", R"("speed": 1.5, "hp": 12)"},
        {"spawn_list", "SpawnList"},
        {"view_range", "VIEW-RANGE"},
        {"view_range", " view range "},
        {"view_range", R"(view\u005frange)"},
        {R"("point": 1)", R"("point": "1")"},
        {R"("point": 1)", R"("point": 1.0)"},
        {R"("point": 1)", R"("point": 1e0)"},
        {R"("point": 1)", R"("point": " +01.00\t")"},
        {"[7, 8]", R"(["7", " 8.0 ", 0.8E+1])"},
        {"0.25", R"(".25")"},
        {"0.25", R"("1 / 4")"},
        {R"("slime")", R"(" Slime ")"},
        {"spawn_list", "spawn_event_list"},
        {R"("tower")", R"("towers")"},
        {R"("enemy": {)", R"("enemies": {)"},
        {R"("player")", R"("basic": {"title": "", "width": 1280, "height": 720}, "player")"},
        {R"("player")", R"("$schema": "config.schema.json", "player")"},
        {level, R"({"$schema": "level.schema.json", "waves": )" + level + '}'},
        {level, R"({"WaveList": )" + level + R"(, "waves": )" + level + '}'},
    };
    const Game clean = clean_game(small_game());
    for (const Edit& edit : edits) EXPECT_EQ(clean_game(with(edit)), clean) << edit.to;
}

TEST(JsonFiles, NameWhatTheyCannotRead) {
    const std::string level = small_game().level;
    const std::vector<Edit> edits{
        {R"("point")", R"("spawn_id")", "unknown key 'spawn_id' is ignored"},
        {R"("interval": 1)", R"("delay": 1)", "unknown key 'delay' is ignored"},
        {R"("point")", R"("amount": 5, "point")", "unknown key 'amount' is ignored"},
        {"spawn_list", "spwan_list", "unknown key 'spwan_list' is ignored; did you mean 'spawn_list'?"},
        {R"("slime")", "0", "'enemy' must be a string, but is a number"},
        {level, R"({"stages": )" + level + '}', "unknown key 'stages' is ignored; expected waves"},
        {R"("player")", R"("home": {"hp": 3}, "player")", "unknown key 'home' is ignored"},
        {"reward_ratio", "reward", "unknown key 'reward' is ignored"},
        {"1.5", R"("1,5")",
         "'speed' must be a number, but is '1,5'; a comma could mark decimals or thousands"},
        {"1.5", "1,5", "a number takes a decimal point, and no comma"},
        {"1.5", R"("１.５")", "write it in ASCII digits"},
        {"12", R"("1 200")", "'1 200'; write the number alone"},
        {"0.25", R"("25%")", "write 50% as 0.5"},
        {"12", "null", "'hp' must be a number, but is null; give one, or leave the key out"},
        {R"("slime")", "slime", "needs double quotes"},
        {"[7, 8]", R"([7, 8], "Damage": [7, 9])", "'Damage' repeats 'damage'"},
    };
    for (const Edit& edit : edits) EXPECT_THAT(problems_of(load(with(edit))), HasSubstr(edit.message));
}

TEST(Limits, OfALevelAreInclusive) {
    const Game game =
        clean_game(with_level('[' + copies(R"({"spawn_list":[{"enemy":"slime"}]},)", 1'000'000) + ']'));
    EXPECT_EQ(game.waves.size(), 1'000'000U);
    EXPECT_EQ(game.waves.back().entries.size(), 1U);
}

TEST(Limits, OfAFile) {
    GameTexts texts = small_game();
    texts.level.resize(std::size_t{128} << 20, ' ');
    EXPECT_EQ(clean_game(texts), clean_game(small_game()));
    texts.level += ' ';
    EXPECT_THAT(problems_of(load(texts)), HasSubstr("limit of 128 MiB"));

    const auto nested = [](std::size_t depth) {
        return with_config("{", R"({"$schema": )" + copies("[", depth - 1) + copies("]", depth - 1) + ',');
    };
    EXPECT_EQ(problems_of(load(nested(64))), "");
    EXPECT_THAT(problems_of(load(nested(65))), HasSubstr("nested deeper than the limit of 64"));
}

}  // namespace
}  // namespace redoubt::test
