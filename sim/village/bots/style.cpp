#include "sim/village/bots/style.hpp"

#include <utility>

#include "sim/village/bots/pilot.hpp"

namespace redoubt {
namespace {

/// Leaves room in a tick for both attacks and a move.
constexpr int kMostPurchasesPerTick = kMaxBotCommandsPerTick - 3;

}  // namespace

Style Style::usual(std::uint64_t seed) {
    constexpr int kErrorPercent = 15;
    return {
        seed, {kErrorPercent, kErrorPercent}, kSecond * 6 * misjudged_percent(seed, 2, kErrorPercent) / 100};
}

Style Style::any(std::uint64_t seed) {
    Pcg32 random = Pcg32::seeded(seed);
    const auto up_to = [&](std::uint32_t most) { return static_cast<int>(random.below(most + 1)); };
    return {seed,
            {.spot_error_percent = up_to(30), .kind_error_percent = 70, .upgrade_percent = 50 + up_to(150)},
            kSecond * (2 + up_to(12))};
}

Bot make_player(const Game& game, Shopper shop, Tick alarm) {
    const Pilot pilot{steering_period(game), alarm};
    return {pilot.period, [pilot, shop = std::move(shop)](const World& world, int given) {
                const bool shops = world.tick() % kSecond == Tick{} && given < kMostPurchasesPerTick;
                const std::optional<Command> purchase = shops ? shop(world) : std::nullopt;
                return purchase ? purchase : fly_hero(world, pilot);
            }};
}

Bot make_player(const Game& game, const Style& style) {
    const auto shop = [builder = Builder(game, style.seed, style.bias)](const World& world) mutable {
        return builder.next_purchase(world);
    };
    return make_player(game, shop, style.alarm);
}

std::int64_t purchases_made(const World& world) {
    std::int64_t count = std::ssize(world.towers.all());
    for (const Upgrade& upgrade : world.towers.upgrades()) count += upgrade.level;
    return count;
}

}  // namespace redoubt
