#include "sim/bots/stall.hpp"

namespace redoubt {

bool StallWatch::look(const World& world) {
    const Tally& tally = world.tally;
    next_look_ = tally.tick + kPeriod;
    Length walked{};
    Hp hp{};
    world.for_each_enemy([&](const Enemy& enemy) {
        walked += enemy.walked;
        hp += enemy.hp;
    });
    const std::int64_t comings_and_goings = tally.spawned + tally.kills + tally.leaks;
    const bool are_others = comings_and_goings != comings_and_goings_ || tally.wave_due != Tally::kNothingDue;
    if (are_others || walked >= walked_ + kTile || hp < least_hp_) {
        last_progress_ = tally.tick;
        comings_and_goings_ = comings_and_goings;
        walked_ = walked;
        least_hp_ = are_others ? hp : std::min(hp, least_hp_);
    }
    return tally.tick - last_progress_ >= kPatience;
}

}  // namespace redoubt
