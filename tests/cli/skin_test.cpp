#include <algorithm>

#include "core/media/png.hpp"
#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;

constexpr Colour kRed = rgb(0xff0001);
constexpr Colour kMarkerGreen = rgb(0x00ff01);
constexpr Colour kBlue = rgb(0x0100ff);

struct Skins : Program {
    void paint(std::string_view file, Colour colour, Size size = {48, 48}) const {
        folder.write(file, *encode_png(Image(size, colour)));
    }

    /// Which of the three colours a shot has. It must come without a warning.
    std::string colours_in(const std::string& arguments) const {
        const Ran ran = redoubt("shot " + arguments + " --at 70 -o shot.png");
        EXPECT_EQ(ran.exit_code, 0);
        EXPECT_EQ(ran.err, "");
        const Image image = *decode_png(folder.read("shot.png"));
        const auto letter = [&](Colour colour, const char* name) {
            return std::string(std::ranges::count(image.pixels(), colour) > 0 ? name : "");
        };
        return letter(kRed, "r") + letter(kMarkerGreen, "g") + letter(kBlue, "b");
    }
};

TEST_F(Skins, LieOverTheResourcesFileByFile) {
    paint("lane/Resources/Home.PNG", kRed);
    paint("lane/Resources/enemy_slime.png", kMarkerGreen, {288, 192});
    paint("mine/enemy-slim.png", kBlue, {288, 192});
    EXPECT_EQ(colours_in("lane"), "rg");
    EXPECT_EQ(colours_in("lane --skin mine"), "rb");
    EXPECT_EQ(colours_in("lane --skin mine --no-resources"), "b");
    EXPECT_EQ(colours_in("lane --no-resources"), "");
}

TEST_F(Skins, GoWithAReplayOnlyIfNamed) {
    paint("lane/resources/home.png", kRed);
    record();
    EXPECT_EQ(colours_in("win.replay"), "");
    EXPECT_EQ(colours_in("win.replay --skin lane"), "r");
    EXPECT_EQ(colours_in("win.replay --game lane"), "r");
}

TEST_F(Skins, AreThoseOfEachPlayWhereThereAreSeveral) {
    paint("lane/resources/home.png", kRed);
    const Ran ran = redoubt("memory lane meadow --ticks 2 --render --size 64x36 --json");
    EXPECT_EQ(ran["plays.0.render"], "64x36, with a skin");
    EXPECT_EQ(ran["plays.1.render"], "64x36");

    folder.write("lane/resources/coin.png", "no picture");
    EXPECT_THAT(redoubt("diff lane meadow -o sides.png").err, HasSubstr("lane/resources/coin.png"));
}

TEST_F(Skins, AreInheritedWithTheConfig) {
    sh("mkdir -p lane/levels/one lane/own && cp lane/map.csv lane/level.json lane/levels/one && "
       "cp lane/*.* lane/own");
    paint("lane/resources/home.png", kRed);
    paint("lane/resources/ui_heart.png", kMarkerGreen);
    paint("lane/levels/one/resources/home.png", kBlue);
    EXPECT_EQ(colours_in("lane/levels/one"), "gb");
    EXPECT_EQ(colours_in("lane/own"), "");
}

TEST_F(Skins, AreFoundAroundAGameThatLiesAmongThem) {
    sh("mkdir -p resources/data && cp lane/* resources && cp lane/* resources/data");
    paint("resources/home.png", kRed);
    EXPECT_EQ(colours_in("resources"), "r");
    EXPECT_EQ(colours_in("resources/data/"), "r");
}

TEST_F(Skins, AreFoundBesideAGamesDataFolder) {
    for (const std::string art : {"one/resources", "two/Res"}) {
        const std::string project = art.substr(0, 3);
        paint(art + "/home.png", kRed);
        sh("cp -r lane " + project + "/data");
        EXPECT_EQ(colours_in(project + "/data"), "r");
        EXPECT_EQ(colours_in("lane --skin " + project), "r");
        EXPECT_EQ(colours_in("lane --skin " + project + "/data"), "r");
        folder.write(art + "/tileset.png", "no picture");
        EXPECT_EQ(redoubt("check " + project + " --json")["warnings.0.file"], art + "/tileset.png");
        EXPECT_EQ(sh("cd " + project + "/data && redoubt check . --strict").exit_code, 1);
    }
}

TEST_F(Skins, WarnOfAMisnamedFileThatIsAloneOrWouldReplaceAnother) {
    paint("mine/hoem.png", kBlue);
    paint("lane/resources/home.png", kRed);
    EXPECT_EQ(redoubt("check mine --json")["warnings.0.code"], "misnamed-resource");
    EXPECT_EQ(redoubt("shot lane --skin mine --at 0 -o a.png --json")["warnings.1.code"],
              "misnamed-resource");
}

TEST_F(Skins, MustBeAFolderAndShouldHoldSomething) {
    for (const std::string path : {"nowhere", "win.script"}) {
        const Ran ran = redoubt("shot lane --at 0 -o a.png --skin " + path);
        EXPECT_EQ(ran.exit_code, 2);
        EXPECT_THAT(ran.err, HasSubstr("--skin: cannot read the folder '" + path + "'"));
    }
    const Ran ran = redoubt("shot lane --at 0 -o a.png --skin lane");
    EXPECT_EQ(ran.exit_code, 0);
    EXPECT_THAT(ran.err, HasSubstr("the folder has no skin files"));
    const Ran allowed = redoubt("shot lane --at 0 -o a.png --skin lane --allow empty-skin");
    EXPECT_EQ(allowed.exit_code, 0);
    EXPECT_EQ(allowed.err, "");
}

TEST_F(Skins, AreNotOverwrittenThoughPicturesBesideThemAre) {
    paint("home.png", kRed);
    EXPECT_EQ(colours_in("lane --skin ."), "r");
    EXPECT_EQ(colours_in("lane --skin ."), "r");
    EXPECT_EQ(redoubt("shot lane --at 0 --skin . -o home.png").exit_code, 2);
}

TEST_F(Skins, WarnInAShotAndInACheck) {
    paint("lane/resources/player.png", kRed);
    paint("lane/resources/tilset.png", kRed);
    folder.write("lane/resources/home.png", "GIF89a and so on");
    const Ran shot = redoubt("shot lane --at 0 -o a.png");
    EXPECT_EQ(shot.exit_code, 0);
    for (const std::string& text : {shot.err, redoubt("check lane").out}) {
        EXPECT_THAT(
            text, testing::AllOf(HasSubstr("lane/resources/player.png"), HasSubstr("48 x 48, but should be"),
                                 HasSubstr("not a valid PNG"), HasSubstr("did you mean 'tileset.png'")));
    }
    EXPECT_EQ(redoubt("check lane --strict").exit_code, 1);
    EXPECT_EQ(redoubt("check lane --strict --allow bad-resource,misnamed-resource").exit_code, 0);
}

TEST_F(Skins, HaveOneCodeForABadFileInEveryCommand) {
    folder.write("mine/home.png", "hello");
    folder.write("mine/particles_heal.lua", "x = = 1");
    folder.write("mine/sound_win.wav", "hello");
    const auto count = [&](const std::string& command) {
        return sh("redoubt " + command + " 2>&1 | grep -c '\\[bad-resource]$'").out;
    };
    EXPECT_EQ(count("shot lane --skin mine --at 0 -o a.png"), "2\n");
    EXPECT_EQ(count("video lane --skin mine --to 2 -o a.mkv"), "3\n");
    EXPECT_EQ(count("check mine"), "3\n");
}

TEST_F(Skins, AreCheckedWithoutAGame) {
    paint("mine/resources/bullet_axe.png", kRed, {192, 96});
    paint("mine/resources/enemy_fire_bat_sketch.png", kRed, {96, 192});
    EXPECT_EQ(redoubt("check mine mine/resources --strict").out,
              "passed: 0 errors and 0 warnings in 1 skin\n");
    for (const std::string name : {"enemy_goblin.png", "effect_explode.png", "EnemyIceBat.png",
                                   "tower_laser.png", "bullet_laser.png", "hoem.png"}) {
        const std::string file = "mine/resources/" + name;
        paint(file, kRed, {50, 50});
        const Ran ran = redoubt("check mine --strict --json");
        EXPECT_EQ(ran.exit_code, 1) << name;
        EXPECT_EQ(ran["skins.0"], "mine/resources");
        EXPECT_EQ(ran["warnings"], "1");
        EXPECT_EQ(ran["warnings.0.file"], file);
        sh("rm " + file);
    }
    paint("photos/cat.png", kRed);
    EXPECT_EQ(redoubt("check photos --json")["error.code"], "nothing-to-check");
}

TEST_F(Skins, AreCheckedForTheKindsOfANamedGame) {
    paint("mine/enemy_ice_bat.png", kRed);
    EXPECT_THAT(redoubt("check mine").out, HasSubstr("enemy_ice_bat.png"));
    const Ran ran = redoubt("check mine --game lane");
    EXPECT_THAT(ran.out, testing::Not(HasSubstr("enemy_ice_bat.png")));
    EXPECT_THAT(ran.out, HasSubstr("1 level, 1 skin"));
}

TEST_F(Skins, HaveTheirSoundsCheckedIfTheMediaModuleIsThere) {
    const std::string without = "REDOUBT_MEDIA_MODULE=none.so redoubt check lane/resources --strict";
    paint("lane/resources/home.png", kRed);
    EXPECT_EQ(sh(without).err, "");
    ASSERT_EQ(sh("ffmpeg -v error -f lavfi -i sine=d=0.1 lane/resources/sound_win.wav").exit_code, 0);
    EXPECT_EQ(redoubt("check lane/resources --strict").exit_code, 0);
    folder.write("lane/resources/sound_win.wav", "hello");
    EXPECT_EQ(redoubt("check lane/resources --strict").exit_code, 1);
    EXPECT_THAT(redoubt("check lane").out, HasSubstr("sound_win.wav"));
    const Ran ran = sh(without);
    EXPECT_EQ(ran.exit_code, 0);
    EXPECT_THAT(ran.err, HasSubstr("sounds are not checked"));
}

TEST_F(Skins, TheDocsHaveEveryCodeOfSkinsAndMedia) {
    const Ran ran = sh("cd " REDOUBT_SOURCE_DIR R"sh( &&
        for code in $(grep -rhoE '"[a-z]+(-[a-z]+)+"' core/media sim/village/skin sim/village/tools/graphics.cpp | tr -d '"'); do
            grep -qF "\`$code\`" docs/*.md && echo listed || echo "$code"
        done | sort -u)sh");
    EXPECT_EQ(ran.out, "listed\n");
}

}  // namespace
}  // namespace redoubt::test
