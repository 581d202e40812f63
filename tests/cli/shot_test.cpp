#include <algorithm>

#include <fmt/format.h>

#include "core/io/shell.hpp"
#include "core/media/png.hpp"
#include "sim/village/overlay/canvas.hpp"
#include "sim/village/overlay/overlays.hpp"
#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

using testing::HasSubstr;

class Shot : public Program {
protected:
    Shot() { record(); }

    Image read(std::string_view file) const {
        const Result<Image> image = decode_png(folder.read(file));
        return image ? *image : Image();
    }
    Image shot(const std::string& arguments) const {
        const Ran ran = redoubt("shot -o shot.png " + arguments);
        EXPECT_EQ(ran.exit_code, 0) << arguments << ran.err;
        return read("shot.png");
    }

    /// With the lane at 48 pixels a tile, and its corner at (0, 22).
    Image close_up(const std::string& arguments) const { return shot("--size 384x166 " + arguments); }

    /// The value of a text chunk, which is not compressed.
    std::string note(std::string_view file, const std::string& key) const {
        const std::string png = folder.read(file);
        const std::size_t chunk = png.find("tEXt" + key + '\0');
        if (chunk == std::string::npos) return "missing";
        const std::size_t length =
            static_cast<unsigned char>(png[chunk - 2]) * 256 + static_cast<unsigned char>(png[chunk - 1]);
        return png.substr(chunk + 4, length).substr(key.size() + 1);
    }
};

TEST_F(Shot, TakesTheWindowsSizeOrTheOneAskedFor) {
    EXPECT_EQ(redoubt("shot win.replay --at 2s -o a/b.png -o a/b.json").exit_code, 0);
    EXPECT_EQ(read("a/b.png").size(), (Size{320, 180}));
    EXPECT_THAT(folder.read("a/b.json"), HasSubstr("\"tick\": 120"));
    EXPECT_EQ(shot("win.replay --size 8192x3").size(), (Size{8192, 3}));
}

TEST_F(Shot, LeavesOutTheStatusBarWhenAsked) {
    const Image with_bar = close_up("win.replay --at 200");
    const Image without = shot("win.replay --at 200 --size 384x144 --no-status-bar");
    EXPECT_TRUE(std::ranges::equal(without.pixels(), with_bar.pixels().last(without.pixels().size())));
    EXPECT_THAT(note("shot.png", "command"), HasSubstr("--no-status-bar"));

    folder.write("input", "camera reset\nshot console.png\n");
    redoubt("debug win.replay --at 200 --size 384x144 --no-status-bar <input");
    EXPECT_TRUE(read("console.png") == without);
}

TEST_F(Shot, ShowsAndFollowsNoHeroInAGameThatHasNone) {
    const std::string game = "lane --set player=false ";
    const Ran followed = redoubt("shot " + game + "--at 1 --follow hero -o none.png");
    EXPECT_EQ(followed.exit_code, 2);
    EXPECT_THAT(followed.err, HasSubstr("no hero"));
    EXPECT_TRUE(close_up(game + "--at 1 --overlay hitboxes") == close_up(game + "--at 1"));

    const auto text_map = [&](const std::string& play) {
        return sh("echo view | redoubt debug " + play).out;
    };
    EXPECT_THAT(text_map("lane"), HasSubstr("@"));
    EXPECT_THAT(text_map(game), testing::AllOf(HasSubstr("H home"), testing::Not(HasSubstr("@"))));
}

TEST_F(Shot, OverlaysMarkAPulseAFlyerAndTheTowerOfACommand) {
    folder.write("one.script", "120 place archer 2 0\n121 sell 4 0\n");
    const auto at = [&](const std::string& overlay, int x, int y) {
        return close_up(
                   "lane --script one.script --at 124 --set tower.archer.bullet.flight=pulse "
                   "--set enemy.slime.flying=true --set enemy.slime.hp=1000 --overlay " +
                   overlay)
            .at(x, 22 + y);
    };
    EXPECT_EQ(at("hitboxes", 48, 48), kOverlayViolet);
    EXPECT_EQ(at("hitboxes", 120 + 143, 24), kOverlayYellow);
    EXPECT_EQ(at("input", 192, 0), kOverlayRed);
}

TEST_F(Shot, RefusesBadOptionsBeforeItWritesAnything) {
    for (const std::string bad :
         {"--size 0x5", "--size 9000x5", "--camera 1,2,3,4", "--camera 1,1,0", "--follow 999",
          "--overlay range", "--overlay ids,", "--at 1,9:00", "--every 1s --to 9:00", "--every 0", "--from 1",
          "--every 1 --from 5 --to 4", "--every 1 --at 1,2", "--columns 2", "--every 1 --sheet",
          "--at 1,2 --sheet --size 5000x9"}) {
        EXPECT_EQ(redoubt("shot win.replay -o out/bad.png " + bad).exit_code, 2) << bad;
        EXPECT_NE(sh("ls out").exit_code, 0) << bad;
    }
    EXPECT_THAT(redoubt("shot win.replay -o bad.png --overlay range").err,
                HasSubstr("did you mean 'ranges'?"));
}

TEST_F(Shot, TakesSeveralTimesEachAsIfAlone) {
    const Ran ran = redoubt("shot win.replay --at 3s,1s --at end-1 --at 60 --overlay all -o s.png --json");
    ASSERT_EQ(ran["shots"], "3");
    EXPECT_EQ(ran["shots.0.file"], "s-0000060.png");
    EXPECT_TRUE(read("s-0000180.png") == shot("win.replay --at 180 --overlay all"));
    EXPECT_EQ(redoubt("shot win.replay --at 2s --every 1s -o e.png --json")["shots"], "3");
    EXPECT_EQ(redoubt("shot win.replay --from 70 --to 95 --every 10 -o e.png --json")["shots.2.file"],
              "e-0000090.png");
}

TEST_F(Shot, LaysThemOutAsOneSheet) {
    const Ran ran =
        redoubt("shot win.replay --every 1s --to 4s --sheet --columns 2 --size 200x100 -o sheet.png --json");
    EXPECT_EQ(ran["sheet.pictures"], "5");
    EXPECT_EQ(ran["shots.4.file"], "sheet.png");
    EXPECT_EQ(note("sheet.png", "tick"), "0,60,120,180,240");
    const Image sheet = read("sheet.png");
    ASSERT_EQ(sheet.size(), (Size{412, 355}));
    const Image fourth = shot("win.replay --at 3s --size 200x100");
    for (int y = 0; y < 100; ++y)
        EXPECT_TRUE(std::equal(&fourth.at(0, y), &fourth.at(199, y), &sheet.at(208, 121 + y))) << y;
}

TEST_F(Shot, NotesTheTickTheHashAndACommandThatDrawsItAgain) {
    const Image first = shot("lane --script win.script --at 3s --overlay ids --expect 'always coins >= 0'");
    EXPECT_EQ(note("shot.png", "tick"), "180");
    EXPECT_EQ(note("shot.png", "hash"), redoubt("state lane --script win.script --at 180")["hash"]);
    EXPECT_EQ(sh(note("shot.png", "command") + " -o again.png").exit_code, 0);
    EXPECT_TRUE(read("again.png") == first);
}

TEST_F(Shot, QuotesAnyWordForTheShell) {
    for (const std::string word : {"plain.replay", "", "it's $HOME *", "村庄", "a\x1b[0m'\\\n1", "\xff",
                                   "-%s\n\n", "\n", "##[a [[[b"}) {
        folder.write("say.sh", "printf %s " + shell_word(word));
        EXPECT_EQ(sh("sh say.sh").out, word);
        EXPECT_EQ(sh("bash say.sh").out, word);
        for (const char* unsafe : {"\x1b", "\n", "\xff", "##[", "[["})
            EXPECT_EQ(shell_word(word).find(unsafe), std::string::npos) << word;
    }
}

TEST_F(Shot, FollowsAnEntityAndWaitsWhereItAppearsAndEnds) {
    EXPECT_TRUE(shot("win.replay --at 64 --follow 3") == shot("win.replay --at 64 --camera 0.5625,1.5,2"));
    EXPECT_TRUE(shot("win.replay --at 5 --follow 3 --camera 1") ==
                shot("win.replay --at 5 --camera 0.515625,1.5"));

    // With no towers the first slime has the id 1, and is last seen 1/64 tile before it leaks.
    EXPECT_TRUE(shot("lane --at 10s --follow 1") == shot("lane --at 10s --camera 6.984375,1.5,2"));
    EXPECT_THAT(redoubt("shot lane --at 10s --follow 1 -o x.png").err, HasSubstr("last seen at tick 475"));
}

TEST_F(Shot, LooksTheSameAfterLoadingWithEveryOverlay) {
    folder.write("more.script", folder.read("win.script") + "170 place archer 3 1\n175 move 0 1\n");
    for (const std::string tick : {"0", "185", "291", "400"}) {
        redoubt("state lane --script more.script --save mid.save --at " + tick);
        const Image played = close_up("lane --script more.script --overlay all --at " + tick);
        EXPECT_TRUE(close_up("mid.save --overlay all") == played) << tick;
        EXPECT_TRUE(close_up("mid.save --script more.script --overlay all --at 401") ==
                    close_up("lane --script more.script --overlay all --at 401"))
            << tick;
    }
}

TEST_F(Shot, ChangesNoHash) {
    const Ran drawn =
        redoubt("shot win.replay --every 7 --size 64x48 --overlay all --sheet -o all.png --json");
    EXPECT_EQ(drawn.err, "");
    EXPECT_EQ(drawn["shots.60.hash"], redoubt("state win.replay --at 420")["hash"]);
}

TEST_F(Shot, EachOverlayAddsSomethingOfItsOwn) {
    std::vector pictures{close_up("win.replay --at 190"), close_up("win.replay --at 190 --overlay all")};
    for (const std::string_view name : overlay_names().first(overlay_names().size() - 1)) {
        const Image picture = close_up(fmt::format("win.replay --at 190 --overlay {}", name));
        EXPECT_EQ(std::ranges::count(pictures, picture), 0) << name;
        pictures.push_back(picture);
    }
    EXPECT_TRUE(close_up("win.replay --at 190 --overlay ids,Flow") ==
                close_up("win.replay --at 190 --overlay flow --overlay ids"));
}

TEST_F(Shot, SaysWhatFailedFromThatTickOn) {
    const std::string play = "win.replay --expect '3s coins < 0' --overlay failure --at ";
    const auto shows_it = [](const Image& image) {
        return std::ranges::count(image.pixels(), kOverlayRed) > 100;
    };
    EXPECT_FALSE(shows_it(shot(play + "179")));
    EXPECT_EQ(note("shot.png", "failure"), "missing");
    EXPECT_TRUE(shows_it(shot(play + "180")));
    EXPECT_THAT(note("shot.png", "failure"), HasSubstr("expectation at tick 180: expected coins < 0"));
    EXPECT_TRUE(shot("win.replay --expect '3s coins < 0' --overlay all") == shot("win.replay --overlay all"));
}

TEST_F(Shot, LooksAtTheReproOfACrashWithoutCrashing) {
    const auto faulty = [&](const std::string& words) {
        return sh("REDOUBT_FAULT=assert redoubt-toy --json " + words);
    };
    const std::string repro = faulty("run toy --bot builder")["repro"];
    EXPECT_EQ(faulty("shot -o c.png " + repro)["shots.0.tick"], "99");
    EXPECT_THAT(note("c.png", "failure"), HasSubstr("crash at tick 100"));
    EXPECT_EQ(faulty("shot --every 10 --sheet -o c.png " + repro)["sheet.pictures"], "10");
    EXPECT_EQ(faulty("video --from end-9 -o c.gif " + repro)["videos.0.to_tick"], "99");
}

TEST_F(Shot, ListsASkinsWarningsAndWarnsOfACameraThatSeesNothing) {
    folder.write("skin/home.png", "not a picture");
    EXPECT_EQ(redoubt("shot win.replay --skin skin -o s.png --json")["warnings.0.file"], "skin/home.png");
    EXPECT_THAT(redoubt("shot win.replay --camera 500,500,2 -o s.png").err, HasSubstr("out of view"));
}

TEST_F(Shot, AnOverlaySaysWhenItLeavesThingsOut) {
    for (const int count : {100, 5000}) {
        folder.write("crowd.script", fmt::format("0 spawn slime 1 {}\n", count));
        const Image picture = close_up("lane --script crowd.script --at 0 --overlay hitboxes");
        EXPECT_EQ(std::ranges::count(picture.pixels(), kOverlayYellow) > 0, count == 5000);
    }
}

TEST_F(Shot, OverlaysMarkTheTruePlaces) {
    // At tick 124 the first slime is at (1.5, 1.5), and a tower on (2, 0) reaches three tiles.
    folder.write("one.script", "120 place archer 2 0\n121 place archer 6 1\n");
    const auto with = [&](const std::string& overlay) {
        return close_up("lane --script one.script --at 124 --overlay " + overlay);
    };
    const auto at = [](const Image& image, int x, int y) { return image.at(x, 22 + y); };

    const Image boxes = with("hitboxes");
    EXPECT_EQ(at(boxes, 48, 48), kOverlayRed);
    EXPECT_EQ(at(boxes, 95, 95), kOverlayRed);
    EXPECT_NE(at(boxes, 47, 48), kOverlayRed);
    EXPECT_EQ(at(boxes, 144, 24), kOverlayCyan);
    EXPECT_EQ(at(with("ranges"), 120 + 143, 24), kOverlayCyan);
    EXPECT_EQ(at(with("targets"), 96, 47), kOverlayRed);
    EXPECT_EQ(at(with("flow"), 264, 72), kWhite);
    const Image input = with("input");
    EXPECT_EQ(at(input, 96, 0), kWhite);
    EXPECT_EQ(at(input, 312, 72), kOverlayRed);
}

}  // namespace
}  // namespace redoubt::test
