#pragma once

#include <string>
#include <vector>

#include "core/process/process.hpp"
#include "sim/replay/format/header.hpp"
#include "sim/tools/diff/result.hpp"

namespace redoubt {

/// The hash of every tick of a play.
struct TickHashes {
    Tick start{};
    std::vector<Hash> hashes{};

    Tick last() const { return start + Tick{std::ssize(hashes) - 1}; }

    bool has(Tick tick, Hash hash) const {
        return tick >= start && tick <= last() && hashes[(tick - start).raw] == hash;
    }
};

/// A redoubt program that is asked about one play, through nothing but its `state` subcommand. Each call is
/// an error if the program cannot be run, is stopped, or does not answer as redoubt does.
struct OtherBuild {
    std::string program;
    std::vector<std::string> play;  ///< The words of a command line that say what to play.
    ProcessOptions options{};

    /// The first tick at which it has another hash than these, has ended too soon or crashes.
    Result<Divergence> find_divergence(const TickHashes& ours) const;

    /// Its state at a tick, as far as `game` has the same fields and lists. It may break any invariant.
    Result<GameState> state_at(Tick tick, const GameDefinition& game) const;

    /// The game that it saves at a tick.
    Result<ReplayHeader> saved_at(Tick tick, const Ruleset& rules) const;
};

}  // namespace redoubt
