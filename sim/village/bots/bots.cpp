#include "sim/village/bots/bots.hpp"

#include "sim/village/bots/hero_steering.hpp"
#include "sim/village/bots/wave_planner.hpp"

namespace redoubt {

std::vector<BotType> village_bots() {
    const auto idle = [](const SharedDefinition& /*game*/, std::uint64_t /*seed*/) { return BotPlayer{}; };
    const auto greedy = [](const SharedDefinition& game, std::uint64_t seed) {
        return styled_player(game, BotStyle::usual(seed));
    };
    return {
        {"idle", "Does nothing", idle, BotSkill::none},
        {"random", "Makes legal moves at random", random_player, BotSkill::none},
        {"novice", "Is slow to react, builds roughly and wastes coins", novice_player, BotSkill::novice},
        {"greedy", "Buys the towers that do the most damage per coin, and steers the hero well", greedy,
         BotSkill::competent},
        {"expert", "Tries several strategies on the level, and plays the best one", expert_player,
         BotSkill::expert},
    };
}

BotStyle BotStyle::usual(std::uint64_t seed) {
    constexpr int kErrorPercent = 15;
    return {
        seed, {kErrorPercent, kErrorPercent}, kSecond * 6 * misjudged_percent(seed, 2, kErrorPercent) / 100};
}

BotStyle BotStyle::any(std::uint64_t seed) {
    Pcg32 random = Pcg32::seeded(seed);
    const auto up_to = [&](std::uint32_t most) { return static_cast<int>(random.below(most + 1)); };
    BotStyle style{
        seed,
        {.spot_error_percent = up_to(30), .kind_error_percent = 70, .upgrade_percent = 50 + up_to(150)},
        kSecond * (2 + up_to(12))};
    style.bias.foresight_percent = 30 + up_to(60);
    style.bias.patience_percent = up_to(200);
    style.bias.call_margin_percent = 200 + up_to(300);
    return style;
}

PurchasePolicy purchase_policy(const Game& game, std::uint64_t seed, TowerBuyer::Bias bias) {
    if (game.mechanics.is_extended)
        return std::bind_front(&WavePlanner::next_command, WavePlanner(game, seed, bias));
    return std::bind_front(&TowerBuyer::next_purchase, TowerBuyer(game, seed, bias));
}

BotPlayer styled_player(const SharedDefinition& game, PurchasePolicy shop, Tick leak_warning) {
    // This leaves room in a tick for both attacks and a move.
    constexpr int kMostPurchasesPerTick = BotPlayer::kMostCommandsPerTick - 3;
    const HeroSteering steering{steering_period(game_of(*game)), leak_warning};
    return world_player(
        game, steering.period, [steering, shop = std::move(shop)](const World& world, int given) {
            const bool shops = world.tick() % kSecond == Tick{} && given < kMostPurchasesPerTick;
            const std::optional<Command> purchase = shops ? shop(world) : std::nullopt;
            return purchase ? purchase : fly_hero(world, steering);
        });
}

BotPlayer styled_player(const SharedDefinition& game, const BotStyle& style) {
    return styled_player(game, purchase_policy(game_of(*game), style.seed, style.bias), style.leak_warning);
}

}  // namespace redoubt
