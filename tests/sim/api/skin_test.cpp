#include <algorithm>

#include <gmock/gmock.h>
#include <redoubt/redoubt.hpp>

#include "core/gfx/transform.hpp"
#include "core/media/png.hpp"
#include "sim/replay/playthrough.hpp"
#include "sim/village/simulation/rules.hpp"
#include "sim/village/simulation/simulation.hpp"
#include "sim/village/skin/load.hpp"
#include "sim/village/view/renderer.hpp"
#include "tests/support/scratch_folder.hpp"

namespace redoubt::api {
namespace {

class LibrarySkin : public testing::Test {
protected:
    /// Gives a picture to the skin, bottom up and with gaps between its rows, and saves it as a PNG too.
    void add_picture(const std::string& name, int width, int height) {
        const auto straight = [](int x, int y) {
            const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
            return Colour{byte(x * 5), byte(y * 3), 200, byte(x % 3 == 0 ? 51 : 255)};
        };
        const Image rows =
            painted({width + 3, height}, [&](int x, int y) { return straight(x, height - 1 - y); });
        ASSERT_TRUE(skin.set_picture(
            name, {&rows.at(0, height - 1), width, height, std::ptrdiff_t{-4} * rows.width()}));
        const Image image = painted({width, height}, [&](int x, int y) {
            const Colour pixel = straight(x, y);
            return Colour{pixel.r, pixel.g, pixel.b, 255}.faded(pixel.a);
        });
        folder.write("skin/" + name + ".png", *encode_png(image));
    }

    static Image picture_of(Screen screen) {
        Image image({640, 360});
        EXPECT_TRUE(screen.draw({image.pixels().data(), 640, 360, 2560}));
        return image;
    }

    std::vector<std::int16_t> heard_with(const Command& command) const {
        World world = *World::start(game);
        Speaker speaker(world, skin);
        world.apply(command);
        std::vector<std::int16_t> samples(9600);
        speaker.mix(samples);
        return samples;
    }

    test::ScratchFolder folder;
    Game game = *Game::load("meadow");
    GameSkin skin{game};
};

TEST_F(LibrarySkin, DrawsAsTheSameFilesDoInTheTools) {
    add_picture("Slime Enemy", 6 * 48, 4 * 48);
    add_picture("tower_archer", 3 * 96, 8 * 96);
    add_picture("tileset", 25 * 48, 48);
    add_picture("home", 100, 70);
    World world = *World::start(game);
    for (const char* text : {"place archer 11 5", "spawn slime 1 20"})
        ASSERT_TRUE(world.apply({text}).accepted);
    while (std::ranges::count(world.events(), Event::Type::hit, &Event::type) == 0 && !world.is_finished())
        world.step();
    ASSERT_FALSE(world.is_finished());

    ASSERT_TRUE(world.save_replay(folder.path("seen.replay")));
    const RunSpec spec = spec_to_verify(*read_replay(folder.path("seen.replay"), VillageRules()));
    Playthrough play(spec);
    play.advance_with_events(spec.stop);
    const redoubt::World& seen = world_of(play.simulation());
    SkinFiles files(std::array{folder.path("skin")});
    Renderer renderer(*seen.game, load_skin(*seen.game, files));
    const Image& expected = renderer.draw(state_of(seen), seen.history.recent(), {{640, 360}});
    EXPECT_TRUE(picture_of(Screen(world, skin)) == expected);
    EXPECT_FALSE(picture_of(Screen(world)) == expected);

    const World other = *World::start(*Game::load("crossroads"));
    EXPECT_FALSE(picture_of(Screen(other, skin)) == picture_of(Screen(other)));
}

TEST_F(LibrarySkin, SaysWhatIsWrongAndStaysAsItWas) {
    const std::vector<std::uint32_t> pixels(std::size_t{48} * 48, 0xff0000ff);
    const auto error = [&](std::string_view name, GameSkin::Picture picture) {
        const Error found = skin.set_picture(name, picture).error();
        return found.code + " " + found.text();
    };
    using testing::MatchesRegex;
    EXPECT_THAT(error("enemy_slime", {pixels.data(), 48, 48}),
                MatchesRegex("bad-resource enemy_slime: .*48 x 48.*288 x 192.*"));
    EXPECT_THAT(error("hoem", {pixels.data(), 48, 48}),
                MatchesRegex("misnamed-resource .*did you mean 'home'.*"));
    EXPECT_THAT(error("home.png", {pixels.data(), 48, 48}),
                MatchesRegex("misnamed-resource .*did you mean 'home'.*"));
    EXPECT_THAT(error("home", {pixels.data(), INT32_MAX, INT32_MAX}), MatchesRegex("bad-resource .*"));
    for (const GameSkin::Picture bad :
         {GameSkin::Picture{nullptr, 48, 48}, {pixels.data(), 0, 48}, {pixels.data(), 48, 48, 48}})
        EXPECT_THAT(error("home", bad), MatchesRegex("usage .*"));
    const World world = *World::start(game);
    EXPECT_TRUE(picture_of(Screen(world, skin)) == picture_of(Screen(world)));
    EXPECT_THAT(skin.picture_names(), testing::IsSupersetOf({"enemy_slime", "bullet_arrow", "tileset"}));

    const std::vector<std::int16_t> samples(10'001);
    EXPECT_EQ(skin.set_sound("sound_flush", {}).error().code, "misnamed-resource");
    EXPECT_EQ(skin.set_sound("sound_flash", {samples, 1, 1000}).error().code, "bad-resource");
    EXPECT_TRUE(skin.set_sound("music_bgm", {samples, 1, 1000}));
    for (const GameSkin::Sound bad : {GameSkin::Sound{samples, 2}, {samples, 0}, {samples, 1, 0}})
        EXPECT_EQ(skin.set_sound("sound_flash", bad).error().code, "usage");
}

TEST_F(LibrarySkin, PlaysItsSoundsAtTheirOwnRate) {
    for (const std::string& name : skin.sound_names()) ASSERT_TRUE(skin.set_sound(name, {}));
    EXPECT_THAT(heard_with(Command::flash()), testing::Each(0));

    const std::vector<std::int16_t> stereo{100, -100, 300, -500};
    ASSERT_TRUE(skin.set_sound("music_bgm", {stereo, 2, 24'000}));
    const std::vector<std::int16_t> music = heard_with(Command::flash());
    EXPECT_THAT(std::span(music).first(10),
                testing::ElementsAre(100, -100, 200, -300, 300, -500, 300, -500, 100, -100));

    // A twentieth of a second, in both channels.
    const std::vector<std::int16_t> mono(2205, 1000);
    ASSERT_TRUE(skin.set_sound("music_bgm", {}) && skin.set_sound("sound_flash", {mono, 1, 44'100}));
    EXPECT_EQ(std::ranges::count(heard_with(Command::flash()), 1000), 2 * 2400);
    EXPECT_THAT(heard_with(Command::impact()), testing::Each(0));
}

}  // namespace
}  // namespace redoubt::api
