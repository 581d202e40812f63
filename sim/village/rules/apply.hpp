#pragma once

#include <cstdint>
#include <string_view>

#include "sim/village/rules/command.hpp"
#include "sim/village/rules/world.hpp"

namespace redoubt {

/// Why the rules turn a command down.
enum class Refusal : std::uint8_t {
    none,
    game_over,
    no_such_kind,
    off_the_map,
    not_buildable,
    tile_taken,
    too_few_coins,
    top_level,
    bad_direction,
    attack_running,
    cooling_down,
    too_little_mana,
    bad_amount,
    no_such_wave,
    no_such_spawn_point,
    bad_count,
    too_many_enemies,
};

/// The reason in words, such as "there are not enough coins".
std::string_view describe(Refusal refusal);

/// Why the world would refuse a command now, or Refusal::none.
Refusal check(const World& world, const Command& command);

/// What a command that `check` does not fault for its kind or level would cost now.
Coins price(const World& world, const Command& command);

/// What a command cost, now that it has been carried out.
Coins paid_for(const World& world, const Command& command);

/// Carries a command out, or changes nothing and says why.
Refusal apply(World& world, const Command& command);

}  // namespace redoubt
