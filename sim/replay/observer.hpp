#pragma once

#include <optional>
#include <string_view>

#include "sim/interface/command.hpp"

namespace redoubt {

class Playthrough;

/// Follows a play without changing it. It says which ticks it wants to see, and the others cost it nothing.
class PlayObserver {
public:
    PlayObserver() = default;
    PlayObserver(const PlayObserver&) = delete;
    PlayObserver& operator=(const PlayObserver&) = delete;
    virtual ~PlayObserver() = default;

    /// A command is about to be applied. `line` is its line in the journal.
    virtual void before_command(std::string_view /*line*/) {}

    virtual void after_command(const Playthrough& /*play*/, const GameCommand& /*command*/,
                               const std::optional<CommandRefusal>& /*refusal*/) {}

    /// The play's first tick, one that it asked for, or the last, which `play.is_finished()` tells, has had
    /// its commands. Returns the next tick that it wants.
    virtual Tick on_tick(const Playthrough& /*play*/) { return kNever; }
};

}  // namespace redoubt
