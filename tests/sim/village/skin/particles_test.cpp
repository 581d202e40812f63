#include <filesystem>

#include <gmock/gmock.h>

#include "core/io/file.hpp"
#include "sim/village/rules/constants.hpp"
#include "sim/village/skin/load.hpp"
#include "sim/village/view/scene.hpp"
#include "tests/support/particle_hash.hpp"
#include "tests/support/scratch_folder.hpp"

namespace redoubt {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

TEST(ParticleScripts, OursBakeToTheSameTablesEverywhere) {
    std::vector<std::uint64_t> hashes;
    hashes.reserve(kParticleScripts.size());
    for (const ParticleScript& script : kParticleScripts)
        hashes.push_back(test::particle_hash(bake_own_script(script)));
    EXPECT_THAT(hashes, ElementsAre(0x6610ef614e26053U, 0xe5fd4f96a314c2a9U, 0x7af21b555dc0b1c6U,
                                    0xf73922a3eafe5a68U));
}

TEST(ParticleScripts, OursAreStoredAsTheyBake) {
    ParticleTables baked;
    for (const ParticleScript& script : kParticleScripts) baked.*script.table = bake_own_script(script);
    const ParticleTables stored = own_particles();
    for (const ParticleScript& script : kParticleScripts) {
        if (stored.*script.table == baked.*script.table) continue;
        const std::string fresh = std::filesystem::absolute("baked.bin");
        ASSERT_TRUE(write_file(fresh, to_stored(baked)));
        FAIL() << script.file << " has changed; copy " << fresh << " to data/particles";
    }
    EXPECT_TRUE(to_stored(baked) == *read_file(REDOUBT_SOURCE_DIR "/data/particles/baked.bin", 1 << 20));
}

TEST(ParticleScripts, ASkinReplacesEachAndABadOneFallsBack) {
    const std::string script =
        "max_particles = 1\r\nbatch_particles = 1\r\nparticle_size = 0.5\r\nparticle_life = 1\r\n"
        "function InitParticles() return 0, 0, 0, 1, 1, 1, 0, 0, 0 end -- The end.\r\n"
        "function UpdateParticles(...) return ... end\r\n";
    const test::ScratchFolder folder;
    folder.write("particles_explosion.lua", "\xef\xbb\xbf" + script);
    folder.write("particles_death.lua", script + "os.exit()");
    folder.write("particles_heal.lua", script + "particle_life = 3");
    SkinFiles none;
    const ParticleTables ours = load_particles(none);
    SkinFiles files(std::vector{folder.path()});
    const ParticleTables tables = load_particles(files);

    EXPECT_EQ(tables.explosion.duration(), kSecond.raw);
    EXPECT_EQ(tables.death, ours.death);
    EXPECT_EQ(tables.heal.duration(), kEventMemory.raw);
    EXPECT_EQ(tables.fire, ours.fire);
    ASSERT_THAT(files.warnings(), SizeIs(2));
    EXPECT_THAT(to_string(files.warnings()[0]), HasSubstr("particles_death.lua:7:1: 'os' is not available"));
    EXPECT_THAT(to_string(files.warnings()[1]), HasSubstr("particles_heal.lua:4:1: the effect is cut off"));
}

constexpr Tick kNow{600};
constexpr Point kMiddle{kTile * 100, kTile * 100};

/// A view of 640 x 640 pixels around kMiddle, at 16 to a tile.
struct DrawnParticles : testing::Test {
    Game game{.towers = {{.name = "archer"}, {.name = "gunner", .bullet = {.splash = kTile}}}};
    State state{.globals = {.tick = kNow}};
    Skin skin;
    Scale scale = kPixelPerTile * 16;
    std::vector<Event> events;

    /// Ten frames of `count` particles, 2 tiles along x, 1 along y and half a tile high.
    static ParticleTable table(std::uint8_t red, int count = 1) {
        return tabulate({Burst(10, std::vector(count, Particle{2048, 1024, 512, red, 0, 0, 255}))},
                        kTile / 4);
    }

    std::vector<Draw> draw() const {
        DrawList list;
        SpriteCache sprites;
        const Camera camera({0, 0, 640, 640}, kMiddle, scale);
        list.clip_to(camera.viewport());
        draw_particles({game, state, events, list, sprites, skin, camera});
        return {list.draws().begin(), list.draws().end()};
    }

    static Draw square(Spot from_middle, std::uint8_t red) {
        return {Rect::around(Spot{320, 320} + from_middle, {4, 4}), Colour{red, 0, 0, 255}};
    }
};

TEST_F(DrawnParticles, EachEventPlaysItsTableForAsLongAsItLasts) {
    events = {{kNow, EventType::died, Id{1}, 0, kMiddle}};
    EXPECT_THAT(draw(), IsEmpty());
    skin.particles = {table(1), table(2), table(3), table(4)};
    const auto drawn_for = [&](EventType type, std::uint8_t kind, int age) {
        events = {{kNow - Tick{age}, type, Id{1}, kind, kMiddle}};
        return draw();
    };
    EXPECT_THAT(drawn_for(EventType::struck, 1, 0), ElementsAre(square({32, 8}, 1)));
    EXPECT_THAT(drawn_for(EventType::died, 0, 9), ElementsAre(square({32, 8}, 2)));
    EXPECT_THAT(drawn_for(EventType::healed, 0, 5), ElementsAre(square({32, 8}, 3)));
    EXPECT_THAT(drawn_for(EventType::died, 0, 10), IsEmpty());
    EXPECT_THAT(drawn_for(EventType::died, 0, -1), IsEmpty());
    EXPECT_THAT(drawn_for(EventType::struck, 0, 0), IsEmpty());
}

TEST_F(DrawnParticles, FireTurnsWithTheHeroWhileHeightStaysUp) {
    skin.particles.fire = table(4);
    EXPECT_THAT(draw(), IsEmpty());
    for (const auto& [facing, spot] : {std::pair{Direction::right, Spot{48, 8}},
                                       {Direction::down, {-16, 40}},
                                       {Direction::left, {-48, -24}},
                                       {Direction::up, {16, -56}}}) {
        state.hero.flash = {kNow + kAttackDuration, kMiddle, facing};
        EXPECT_THAT(draw(), ElementsAre(square(spot, 4)));
    }
}

TEST_F(DrawnParticles, ABurstReachesInFromOutsideTheView) {
    skin.particles.death = table(2);
    events = {{kNow, EventType::died, Id{1}, 0, kMiddle - Point{kTile * 21, {}}}};
    EXPECT_THAT(draw(), ElementsAre(square({-304, 8}, 2)));
}

TEST_F(DrawnParticles, EventsPickDifferentVariants) {
    skin.particles.death = tabulate({table(1).variants[0], table(2).variants[0]}, kTile / 4);
    int firsts = 0;
    for (int id = 1; id <= 100; ++id) {
        events = {{kNow, EventType::died, Id{id}, 0, kMiddle}};
        firsts += draw().at(0) == square({32, 8}, 1) ? 1 : 0;
    }
    EXPECT_NEAR(firsts, 50, 20);
}

TEST_F(DrawnParticles, AMassacreStaysWithinTheBudgetsAndDoesNotFlicker) {
    skin.particles.death = table(2, 10);
    for (int i = 0; i < 100'000; ++i) events.push_back({kNow, EventType::died, Id{i}, 0, kMiddle});
    EXPECT_THAT(draw(), SizeIs(10));

    for (int i = 0; i < 100'000; ++i)
        events[i].at = kMiddle + Point{kTile * (i % 320 - 160) / 10, kTile * (i / 320 - 160) / 10};
    const std::vector<Draw> crowd = draw();
    EXPECT_THAT(crowd, SizeIs(kParticleBudget));
    state.globals.tick += kOneTick;
    EXPECT_TRUE(draw() == crowd);

    scale = kPixelPerTile * 640;
    skin.particles.death = tabulate({Burst(10, {Particle{.life = 255}})}, kTile);
    EXPECT_THAT(draw(), SizeIs(testing::AllOf(testing::Gt(0), testing::Le(5))));
}

}  // namespace
}  // namespace redoubt
