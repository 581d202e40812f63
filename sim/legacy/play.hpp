#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/legacy/format/header.hpp"
#include "sim/legacy/watcher.hpp"
#include "sim/village/rules/apply.hpp"

namespace redoubt::inline legacy {

/// A world behind the one door that all input passes, where it is journaled, hashed and shown to the
/// watchers. A tick is open for commands until it is closed, which is when the watchers see it.
class Play {
public:
    explicit Play(Header header);
    Play(const Play&) = delete;
    Play& operator=(const Play&) = delete;
    ~Play() = default;

    /// Adds a watcher, before the first command or step. It must outlive the play's last call.
    void watch(Watcher& watcher) { watchers_.push_back({&watcher, tick()}); }

    /// Keeps the recent events and commands from now on, for pictures or a saved game.
    void keep_events();

    /// Applies a command at this tick. One that comes after the game's end is not even journaled.
    Refusal give(const Command& command);

    void close_tick();

    /// Closes this tick, steps up to `target` or the game's end if that is sooner, and leaves that tick open.
    void run_until(Tick target);

    /// Closes this tick as the last.
    void finish();

    const Header& header() const { return header_; }
    const World& world() const { return world_; }
    const Ledger& ledger() const { return ledger_; }
    Tick tick() const { return world_.tick(); }
    bool is_finished() const { return finished_; }
    std::size_t commands_given() const { return commands_given_; }

    /// Those that are no older than the world's events, oldest first.
    std::span<const Given> recent_commands() const;

    /// The header and the commands so far, as the lines of a replay. It is always ready for a crash to save.
    const std::string& journal() const { return journal_; }

    /// The failure that counts among those that the watchers have found so far.
    std::optional<Failure> failure() const;

    /// That one and all the others, watcher by watcher.
    std::vector<Failure> failures() const;

    /// The header of a saved game of this moment.
    Header saved_game() const;

private:
    struct Watch {
        Watcher* watcher;
        Tick due;
    };

    Header header_;
    World world_;
    Ledger ledger_;
    std::string journal_;
    std::vector<Watch> watchers_;
    std::vector<Given> given_;  ///< The recent commands, after some that are not.
    std::size_t commands_given_ = 0;
    bool finished_ = false;
};

}  // namespace redoubt::inline legacy
