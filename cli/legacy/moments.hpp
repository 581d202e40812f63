#pragma once

#include "cli/arguments.hpp"
#include "cli/play_options.hpp"
#include "sim/legacy/playback.hpp"

namespace redoubt::cli {

/// The tick that an option such as --at means in a play. For `end` and `failure` it plays the whole of it
/// first. Without the option it is the end, or the start of a saved game that is given nothing to play.
Result<Tick> find_moment(const Arguments& arguments, const Option& option, const RunSpec& spec);

/// The same for an option that may be repeated, or list several with commas. They come sorted, each once.
Result<std::vector<Tick>> find_moments(const Arguments& arguments, const Option& option, const RunSpec& spec);

/// How many such an option lists, whatever they come to.
std::size_t count_moments(const Arguments& arguments, const Option& option);

/// It includes both ends.
struct TickRange {
    Tick from;
    Tick to;
};

/// From --from, or else the start, to the time of `to`, or else the end.
Result<TickRange> find_range(const Arguments& arguments, const Option& to, const RunSpec& spec);

/// Plays through a range, so that one that the play does not reach is an error before anything is made.
Result<> rehearse(Playback& playback, const Option& to, TickRange range);

/// An error that says where the play ends, if it did so before `tick`.
Result<> check_reached(const Option& option, const Playback& playback, Tick tick);

/// Whether the option names a time by the play's failure, which it takes the whole play to find.
bool counts_from_failure(const Arguments& arguments, const Option& option);

}  // namespace redoubt::cli
