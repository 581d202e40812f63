#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sim/interface/time.hpp"
#include "sim/replay/playthrough.hpp"

// From times such as "failure-5s" to the ticks of a play. `flag` is what an error calls the time.
namespace redoubt {

/// The errors of a time that a play does not have.
Diagnostic before_the_start(Tick start, TickRate rate);
Diagnostic past_the_end(Tick tick, Tick end, TickRate rate);
Diagnostic has_no_failure(Tick end, TickRate rate);

/// For `end` and `failure` it plays the whole spec first. With no moment it is the end, or the start of a
/// saved game that is given nothing to play.
Result<Tick> find_moment(const RunSpec& spec, const std::optional<Moment>& moment, std::string_view flag);

/// The same for several. They come sorted, each once.
Result<std::vector<Tick>> find_moments(const RunSpec& spec, std::span<const Moment> moments,
                                       std::string_view flag);

/// It includes both ends.
struct TickRange {
    Tick from;
    Tick to;
};

/// From --from, or else the start, to `to`, or else the end.
Result<TickRange> find_range(const RunSpec& spec, const std::optional<Moment>& from,
                             const std::optional<Moment>& to, std::string_view to_flag = "--to");

/// Plays through a range, so that one that the play does not reach is an error before anything is made.
Result<> check_range(Playthrough& play, TickRange range, std::string_view to_flag = "--to");

/// An error that says where the play ends, if it did so before `tick`.
Result<> check_reached(const Playthrough& play, Tick tick, std::string_view flag);

}  // namespace redoubt
