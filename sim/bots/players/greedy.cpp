#include "sim/bots/builder.hpp"
#include "sim/bots/kinds.hpp"
#include "sim/bots/pilot.hpp"

namespace redoubt {
namespace {

constexpr int kErrorPercent = 15;
constexpr Tick kShoppingPeriod = kSecond;
constexpr Tick kUsualAlarm = kSecond * 6;

/// Leaves room in a tick for both attacks and a move.
constexpr int kMostPurchasesPerTick = kMaxBotCommandsPerTick - 3;

}  // namespace

Bot make_greedy_bot(const Game& game, std::uint64_t seed) {
    const Pilot pilot{steering_period(game), kUsualAlarm * misjudged_percent(seed, 2, kErrorPercent) / 100};
    return {pilot.period,
            [pilot, builder = Builder(game, seed, kErrorPercent)](const World& world, int given) mutable {
                const bool shops = world.tick() % kShoppingPeriod == Tick{} && given < kMostPurchasesPerTick;
                const std::optional<Command> purchase = shops ? builder.next_purchase(world) : std::nullopt;
                return purchase ? purchase : fly_hero(world, pilot);
            }};
}

}  // namespace redoubt
