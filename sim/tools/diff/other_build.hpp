#pragma once

#include <string>
#include <vector>

#include "core/process/process.hpp"
#include "sim/interface/hash.hpp"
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

/// An error if any of these words of a command line names a pipe, in which `reader` would find nothing left.
Result<> check_can_read_again(std::span<const std::string> words, std::string_view reader);

/// The message of a desync that the other build's state does not account for.
inline constexpr std::string_view kUnexplainedHash =
    "no field explains the different hash: the other build hashes other fields, or is not deterministic";

/// How another build's play departs from ours.
struct BuildDivergence {
    Divergence divergence{};
    std::optional<GameState> state{};  ///< Its own at a desync, if that can be read. It may have any flaw.
};

/// A redoubt program that is asked about one play, through nothing but its `state` subcommand. Each call is
/// an error if the program cannot be run, is stopped, or does not answer as redoubt does.
struct OtherBuild {
    std::string program;
    std::vector<std::string> play;  ///< The words of a command line that say what to play.
    ProcessOptions options{};

    /// The first tick at which it has another hash than ours, has ended too soon or crashes.
    Result<BuildDivergence> find_divergence(const GameDefinition& game, const TickHashes& ours) const;

    /// The game that it saves at a tick.
    Result<ReplayHeader> saved_at(Tick tick, const Ruleset& rules) const;
};

}  // namespace redoubt
