#include "sim/village/bots/builder.hpp"
#include "sim/village/bots/kinds.hpp"
#include "sim/village/bots/pilot.hpp"
#include "sim/village/bots/whim.hpp"
#include "sim/village/rules/apply.hpp"

namespace redoubt {
namespace {

/// It looks at its purse this often, and buys one thing.
constexpr Tick kShoppingPeriod = kSecond * 4;
constexpr Builder::Bias kRoughly{.spot_error_percent = 70, .kind_error_percent = 50};

/// One purchase in so many is a whim, on any of so many spots.
constexpr std::uint32_t kWhimOdds = 4;
constexpr std::size_t kWhimSpots = 80;

/// It forgets about the hero for one such spell in so many, and sees a leak coming only this late.
constexpr Tick kSpell = kSecond * 3;
constexpr std::uint32_t kLapseOdds = 3;
constexpr Tick kAlarm = kSecond * 2;

class Novice {
public:
    Novice(const Game& game, std::uint64_t seed)
        : seed_(seed),
          pilot_{steering_period(game), kAlarm},
          builder_(game, seed, kRoughly),
          coverage_(game, seed, 0) {}

    Tick period() const { return pilot_.period; }

    std::optional<Command> operator()(const World& world, int given) {
        const std::optional<Command> purchase =
            given == 0 && world.tick() % kShoppingPeriod == Tick{} ? shop(world) : std::nullopt;
        return purchase ? purchase : steer(world);
    }

private:
    std::optional<Command> shop(const World& world) {
        const std::optional<Command> sensible = builder_.next_purchase(world);
        Pcg32 random = Pcg32::seeded(mix(seed_, world.tick().raw));
        if (!sensible || random.below(kWhimOdds) != 0) return sensible;
        const std::optional<Command> whim = pick_whim(world, coverage_, kWhimSpots, random);
        return whim && check(world, *whim) == Refusal::none ? whim : sensible;
    }

    std::optional<Command> steer(const World& world) const {
        if (mix(~seed_, world.tick() / kSpell) % kLapseOdds != 0) return fly_hero(world, pilot_);
        const bool is_flying = world.hero.move_x != 0 || world.hero.move_y != 0;
        return is_flying && world.can_step() ? std::optional(command::move(0, 0)) : std::nullopt;
    }

    std::uint64_t seed_;
    Pilot pilot_;
    Builder builder_;
    Coverage coverage_;
};

Bot make(const Game& game, std::uint64_t seed) {
    const Novice novice(game, seed);
    return {novice.period(), novice};
}

}  // namespace

BotKind novice_bot() {
    return {"novice", BotKind::kNovice, "Is slow to react, builds roughly and wastes coins", make};
}

}  // namespace redoubt
