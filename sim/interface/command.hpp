#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/json_fields.hpp"
#include "core/math/tick.hpp"

namespace redoubt {

/// A command that a game has understood. Only `GameDefinition::parse_command` and a game's bots make one.
struct GameCommand {
    std::string text;  ///< Its one spelling, which replays hold and the input hash covers.
    std::array<std::int64_t, 4> parsed{};  ///< Whatever the game keeps so as not to read the text again.
    bool is_cheat = false;

    bool operator==(const GameCommand&) const = default;
};

/// A command, and the tick in which it is to be given.
struct ScheduledCommand {
    Tick tick;
    GameCommand command;

    bool operator==(const ScheduledCommand&) const = default;
};

/// Why a simulation turned a command down.
struct CommandRefusal {
    std::string_view reason;  ///< It lasts until the simulation's next call.
    std::string detail{};     ///< For the log alone, such as the price that could not be paid.
};

/// A command of a play, and the reason if the rules refused it.
struct GivenCommand {
    Tick tick{};
    std::string text{};
    std::string refusal{};

    static void fields(auto& self, auto&& field) {
        field("tick", self.tick);
        field("do", self.text);
        field("reason", self.refusal, json::kIfAny);
    }
};

/// One of the commands that a game has, for help and completion.
struct CommandHelp {
    std::string_view name;
    std::string_view usage;  ///< Its arguments, such as "KIND X Y".
    std::string_view summary;
    bool is_cheat = false;
    std::vector<std::span<const std::string>> choices{};  ///< The words that each argument may be, if known.
};

/// The line of a replay that gives a command, with its end.
inline std::string command_line(Tick tick, std::string_view command) {
    return json::to_text(GivenCommand{tick, std::string(command)}) + '\n';
}

}  // namespace redoubt
