#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <set>

#include <gmock/gmock.h>

#include "core/math/random.hpp"
#include "sim/village/view/sound/soundtrack.hpp"
#include "tests/support/games.hpp"

namespace redoubt {
namespace {

std::uint64_t digest_of(const Sound& sound) {
    std::uint64_t digest = 0;
    for (const Sample sample : sound) digest = mix(mix(digest, sample.left), sample.right);
    return digest;
}

void expect_clean(const Sound& sound, Cue cue) {
    int peak = 0;
    std::int64_t sum = 0;
    for (const Sample sample : sound) {
        peak = std::max(peak, std::abs(sample.left));
        sum += sample.left;
    }
    EXPECT_GT(peak, 2000);
    EXPECT_LT(peak, cue == Cue::music ? 3000 : 16000);
    EXPECT_LT(std::abs(sum / std::ssize(sound)), 33) << "an offset above -60 dB";
    if (cue == Cue::music) {
        EXPECT_LT(std::abs(sound.front().left - sound.back().left), 20);
    } else {
        EXPECT_EQ(sound.front(), Sample{});
        EXPECT_EQ(sound.back(), Sample{});
    }
}

TEST(OwnSounds, AreCleanDistinctAndTheSameOnEveryMachine) {
    std::set<std::uint64_t> digests;
    std::set<std::uint64_t> extended;
    const Sounds sounds([&](Cue cue, int variant) {
        SCOPED_TRACE(sound_name(cue, variant));
        Sound sound = own_sound(cue, variant);
        expect_clean(sound, cue);
        (cue <= Cue::loss ? digests : extended).insert(digest_of(sound));
        return sound;
    });
    EXPECT_EQ(digests.size(), 20U);
    EXPECT_EQ(std::accumulate(digests.begin(), digests.end(), std::uint64_t{}, mix), 586065412205107823U);
    EXPECT_EQ(extended.size(), 8U);
    EXPECT_EQ(std::accumulate(extended.begin(), extended.end(), std::uint64_t{}, mix), 4192544294032539013U);
}

/// Each effect is one sample whose value tells which it is, and the music is silent.
class SoundtrackTest : public testing::Test {
protected:
    static constexpr Point kMiddle{kTile * 2, {}};

    static constexpr Sample mark(Cue cue, int variant = 0) {
        const auto value = static_cast<std::int16_t>(1000 * static_cast<int>(cue) + 8 * variant);
        return {value, value};
    }
    static Sounds marks() {
        return Sounds([](Cue cue, int variant) { return Sound{mark(cue, variant)}; });
    }

    /// The second from tick 100, as heard at tick 200.
    Sound listen(const std::vector<Event>& events, Pace pace = {}, Outcome outcome = Outcome::running) const {
        Soundtrack soundtrack(game, sounds, Tick{100}, pace);
        Globals globals{};
        globals.tick = Tick{200};
        globals.outcome = outcome;
        soundtrack.hear(globals, events);
        soundtrack.hear(globals, events);
        Sound sound(2 * std::size_t{kSampleRate} + 1);
        soundtrack.render(sound);
        return sound;
    }
    static std::ptrdiff_t audible_in(const Sound& sound) {
        return std::ssize(sound) - std::ranges::count(sound, Sample{});
    }

    Game game{.map = test::draw_map({"1>>H"}),
              .towers = {{.name = "archer", .bullet = {.splash = kTile}},
                         {.name = "frost", .bullet = {.slow = kStandardSlow.amount}},
                         {.name = "mortar", .bullet = {.splash = kTile}},
                         {.name = "sling"}}};
    Sounds sounds = marks();
};

TEST_F(SoundtrackTest, GivesEachEventItsCue) {
    using enum EventType;
    const std::vector<std::tuple<EventType, std::uint8_t, Cue>> cases{
        {built, 0, Cue::place_tower}, {upgraded, 0, Cue::tower_level_up},
        {leaked, 0, Cue::home_hurt},  {collected, 0, Cue::coin},
        {flash, 0, Cue::flash},       {impact, 0, Cue::impact},
        {fired, 0, Cue::arrow_fire},  {fired, 1, Cue::axe_fire},
        {fired, 2, Cue::shell_fire},  {fired, 3, Cue::arrow_fire},
        {struck, 0, Cue::arrow_hit},  {struck, 1, Cue::axe_hit},
        {struck, 2, Cue::shell_hit}};
    for (const auto& [type, kind, cue] : cases) {
        const Sound sound = listen({{Tick{103}, type, Id{1}, kind, kMiddle}});
        EXPECT_EQ(sound[2400].left / 1000, static_cast<int>(cue));
        EXPECT_EQ(audible_in(sound), 1);
    }
    EXPECT_EQ(listen({}, {}, Outcome::won)[80'000], mark(Cue::win));
    EXPECT_EQ(listen({}, {}, Outcome::lost)[80'000], mark(Cue::loss));
}

TEST_F(SoundtrackTest, GivesEachFlightAndTradeItsCue) {
    using enum EventType;
    const auto heard = [&](EventType type) {
        return static_cast<Cue>(listen({{Tick{103}, type, Id{1}, 0, kMiddle}})[2400].left / 1000);
    };
    BulletKind& bullet = game.towers[0].bullet;
    for (const auto& [flight, cue] : {std::pair(Flight::homing, Cue::homing_fire),
                                      {Flight::instant, Cue::instant_fire},
                                      {Flight::lobbed, Cue::lobbed_fire},
                                      {Flight::pulse, Cue::pulse_fire}}) {
        bullet.flight = flight;
        EXPECT_EQ(heard(fired), cue);
    }
    bullet.poison = kOneHp;
    EXPECT_EQ(heard(struck), Cue::poison_hit);
    EXPECT_EQ(heard(chained), Cue::chain);
    EXPECT_EQ(heard(sold), Cue::sell_tower);

    game.enemies = {{.name = "rat"}};
    EXPECT_EQ(audible_in(listen({{Tick{103}, died, Id{1}, 0, kMiddle}})), 0);
    game.enemies[0].bounty = Coins{1};
    EXPECT_EQ(heard(died), Cue::bounty);
}

TEST_F(SoundtrackTest, PansTheUpgradeOfOneTowerAndNotThatOfAKind) {
    EXPECT_EQ(listen({{Tick{100}, EventType::upgraded}})[0], mark(Cue::tower_level_up));
    const Sample one = listen({{Tick{100}, EventType::upgraded, Id{1}}})[0];
    EXPECT_GT(one.left, one.right);
}

TEST_F(SoundtrackTest, StartsASoundAtTheSampleOfItsTickAtAnyPace) {
    for (const auto& [pace, sample] : {std::pair(Pace{1, 4}, 22'400), {{8, 1}, 700}, {{3, 1}, 1866}})
        EXPECT_EQ(listen({{Tick{107}, EventType::flash, Id::none, 0, kMiddle}}, pace)[sample],
                  mark(Cue::flash));
}

TEST_F(SoundtrackTest, UsesEveryVariantAndThinsOutFastForward) {
    std::vector<Event> events;
    for (Tick tick{100}; tick < Tick{180}; tick += kOneTick)
        events.push_back({tick, EventType::struck, Id{7}, 0, kMiddle});
    const Sound sound = listen(events);
    EXPECT_EQ(audible_in(sound), 80);
    for (const int variant : {0, 1, 2})
        EXPECT_GT(std::ranges::count(sound, mark(Cue::arrow_hit, variant)), 10);
    EXPECT_EQ(audible_in(listen(events, {8, 1})), 10);
}

TEST_F(SoundtrackTest, MergesLikeEventsOfOneTickAndPansThem) {
    const std::vector<Event> crowd(50'000, {Tick{100}, EventType::fired, Id{1}, 2, {}});
    EXPECT_EQ(listen(crowd)[0], (Sample{7500, 3750}));
}

TEST_F(SoundtrackTest, TakesUpEarlierSoundsAndTheMusicMidWay) {
    Sound ramp(1000);
    for (std::size_t i = 0; i < ramp.size(); ++i) ramp[i].left = static_cast<std::int16_t>(i);
    sounds = Sounds([&](Cue cue, int /*variant*/) { return cue == Cue::flash ? ramp : Sound(); });
    EXPECT_EQ(listen({{Tick{99}, EventType::flash, Id::none, 0, kMiddle}})[0].left, 800);
    EXPECT_EQ(Soundtrack(game, sounds, Tick{100}, {8, 1}).earliest_audible(), Tick{90});

    ramp.resize(999);
    sounds = Sounds([&](Cue cue, int /*variant*/) { return cue == Cue::music ? ramp : Sound(); });
    EXPECT_EQ(listen({})[0].left, 80'000 % 999);
    EXPECT_NE(listen({})[95'000].left, 0);
    EXPECT_EQ(listen({}, {}, Outcome::won)[95'000].left, 0);
}

}  // namespace
}  // namespace redoubt
