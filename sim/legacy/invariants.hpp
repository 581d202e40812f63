#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sim/legacy/watcher.hpp"

namespace redoubt::inline legacy {

/// The first way in which the spatial index disagrees with the enemies' positions, in words.
std::optional<std::string> find_index_flaw(const World& world);

/// Checks at every tick that the state has no flaw, that the index agrees with it, and that the coins add up.
class InvariantChecker : public Watcher {
public:
    void before_command(std::string_view line) override;
    void after_command(const Play& play, const Command& command, Refusal refusal) override;
    Tick on_tick(const Play& play) override;

private:
    void open_books(const Play& play);

    /// Books the income of the step since the last call, if there was one.
    void book_step();

    const World* world_ = nullptr;
    Globals booked_{};                ///< As of the latest step or command, with the coins that are due.
    std::int64_t lasting_drops_ = 0;  ///< Those that the next step can only remove by a pickup.
};

}  // namespace redoubt::inline legacy
