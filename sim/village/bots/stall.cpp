#include "sim/village/bots/stall.hpp"

namespace redoubt {

bool StallWatch::look(const World& world) {
    const Globals& globals = world.globals;
    next_look_ = globals.tick + kPeriod;
    Length walked{};
    Hp hp{};
    world.for_each_enemy([&](const Enemy& enemy) {
        walked += enemy.walked;
        hp += enemy.hp;
    });
    const std::int64_t comings_and_goings = globals.spawned + globals.kills + globals.leaks;
    const bool are_others =
        comings_and_goings != comings_and_goings_ || globals.wave_due != Globals::kNothingDue;
    if (are_others || walked >= walked_ + kTile || hp < least_hp_) {
        last_progress_ = globals.tick;
        comings_and_goings_ = comings_and_goings;
        walked_ = walked;
        least_hp_ = are_others ? hp : std::min(hp, least_hp_);
    }
    return globals.tick - last_progress_ >= kPatience;
}

}  // namespace redoubt
