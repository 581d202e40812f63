#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/legacy/playback.hpp"

namespace redoubt {

/// The hash of every tick of a play.
struct Trail {
    Tick start{};
    std::vector<Hash> hashes{};

    Tick last() const { return start + Tick{std::ssize(hashes) - 1}; }
    bool has(Tick tick, Hash hash) const {
        return tick >= start && tick <= last() && hashes[(tick - start).raw] == hash;
    }
};

/// Where a play left the trail of another, or stopped before its end.
struct Departure {
    Status status;  ///< `desync` if their states differ.
    std::optional<Tick> tick;
    std::string message{};
    std::optional<State> state{};  ///< Its own at that tick, if that is known.
};

/// A command that only one of two plays was given at that place in its tick.
struct LoneCommand {
    Tick tick;
    std::string text;
    bool is_in_a;
    Refusal refusal;
};

struct PlayDiff {
    static constexpr std::size_t kMostCommands = 100;

    Tick from;  ///< The first tick that both have.
    Tick to;    ///< The last that was compared.
    bool states_differ = false;
    std::int64_t lone_count = 0;
    std::deque<LoneCommand> lone_commands{};  ///< The latest, which are the likeliest cause.
};

/// Moves a playback on to a tick.
using Advance = std::function<void(Playback& playback, Tick target)>;

/// Plays two playbacks that have not begun side by side, until their states differ or one ends, and leaves
/// both there. They can then be looked at, but not moved on. Nothing if they have no tick in common.
std::optional<PlayDiff> diff_plays(Playback& a, Playback& b, const Advance& advance);

}  // namespace redoubt
