#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sim/legacy/failure.hpp"
#include "sim/village/rules/apply.hpp"

namespace redoubt::inline legacy {

class Play;

/// Follows a play without changing it. It says which ticks it wants to see, and the others cost it nothing.
class Watcher {
public:
    Watcher() = default;
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;
    virtual ~Watcher() = default;

    /// A command is about to be applied. `line` is its line in the journal.
    virtual void before_command(std::string_view /*line*/) {}
    virtual void after_command(const Play& /*play*/, const Command& /*command*/, Refusal /*refusal*/) {}

    /// The play's first tick, one that it asked for, or the last, which `play.is_finished()` tells, has had
    /// its commands. Returns the next tick that it wants.
    virtual Tick on_tick(const Play& play) = 0;

    const std::optional<Failure>& failure() const { return failure_; }

    /// Any that it found after that one.
    const std::vector<Failure>& later_failures() const { return later_failures_; }

protected:
    std::optional<Failure> failure_;
    std::vector<Failure> later_failures_;
};

}  // namespace redoubt::inline legacy
