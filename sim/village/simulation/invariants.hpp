#pragma once

#include <optional>
#include <string>

#include "sim/village/rules/command.hpp"
#include "sim/village/rules/world.hpp"

namespace redoubt {

/// The first way in which the spatial index disagrees with the enemies' positions, in words.
std::optional<std::string> find_index_flaw(const World& world);

/// Works out from a play's rewards, pickups, gifts and prices how many coins it must have.
class CoinCheck {
public:
    explicit CoinCheck(const World& world) : booked_(world.globals) {}

    /// Books the income of the step since the last call, if there was one.
    void book_step(const World& world);

    /// Books a command that has been carried out.
    void book_command(const World& world, const Command& command);

    /// What is wrong with the coins at the end of a tick, if anything. It must see every tick.
    std::optional<std::string> close_tick(const World& world);

private:
    Globals booked_;                  ///< As of the latest step or command, with the coins that are due.
    std::int64_t lasting_drops_ = 0;  ///< Those that the next step can only remove by a pickup.
};

}  // namespace redoubt
