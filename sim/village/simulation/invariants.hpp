#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/village/rules/command.hpp"
#include "sim/village/rules/world.hpp"

namespace redoubt {

/// The first way in which the spatial index disagrees with the enemies' positions, in words.
std::optional<std::string> find_index_flaw(const World& world);

/// Works out from a play's rewards, bounties, pickups, gifts and prices how many coins it must have.
class CoinCheck {
public:
    explicit CoinCheck(const World& world) { remember(world, world.globals.coins); }

    /// Books the income of the step since the last call, if there was one.
    void book_step(const World& world);

    /// Books a command that has been carried out, at the price that it had.
    void book_command(const World& world, const Command& command, Coins cost);

    /// What is wrong with the coins at the end of a tick, if anything. It must see every tick.
    std::optional<std::string> close_tick(const World& world);

private:
    /// The rewards of the waves that have ended since the latest step or command.
    Coins rewards(const World& world) const;
    void remember(const World& world, Coins due);

    // As of the latest step or command.
    Coins due_{};
    Tick tick_{};
    std::set<std::int64_t> unpaid_waves_;
    std::vector<Totals::OfEnemyKind> kills_;
    std::int64_t dropped_ = 0;

    std::int64_t lasting_drops_ = 0;  ///< Those that the next step can only remove by a pickup.
};

}  // namespace redoubt
