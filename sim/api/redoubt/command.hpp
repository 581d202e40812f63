#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace redoubt::api {

/// The only way to change a world: a line of a script, without its time.
struct Command {
    std::string text;  ///< Any script command, as in `Command{"give coins 500"}`.

    static Command place(std::string_view tower_kind, int x, int y);

    /// Raises a whole kind, or the tower on one tile. `GameRules::upgrades_by_tower` says which a game takes.
    static Command upgrade(std::string_view tower_kind);
    static Command upgrade_tower(int x, int y);

    static Command sell(int x, int y);

    /// Turns the tower on a tile into one of the kinds that `Game::becomes` lists.
    static Command become(int x, int y, std::string_view tower_kind);

    /// Sets how the tower on a tile chooses its target: one of `Game::targeting_modes`.
    static Command target(int x, int y, std::string_view mode);

    /// Starts the wave that is waiting.
    static Command call_wave() { return {"call_wave"}; }

    /// Sets the hero's direction until the next `move`. Each is -1, 0 or 1, and y points down.
    static Command move(int dx, int dy);

    static Command flash() { return {"flash"}; }
    static Command impact() { return {"impact"}; }

    bool operator==(const Command&) const = default;
};

/// Whether the game accepts a command, and what it costs.
struct Quote {
    bool accepted = false;
    std::int64_t price = 0;  ///< In coins, even if the command is refused. 0 if it buys nothing.
    std::string code{};      ///< A stable name for why it is refused, such as "too-few-coins".
    std::string reason{};    ///< Why it is refused, as text to show the player.
    std::int64_t payout =
        0;  ///< The coins that it brings if it is accepted: a refund, or a bonus for a wave.
};

}  // namespace redoubt::api
