#pragma once

#include <deque>
#include <vector>

#include "cli/measure/subject.hpp"
#include "cli/profile/series.hpp"
#include "cli/profile/thread_profile.hpp"
#include "sim/tools/progress.hpp"

namespace redoubt::cli {

/// The times of a play, over all its runs.
struct Timing {
    /// The spec must stop where the play ends.
    Timing(const RunSpec& spec, const profile::ClockModel& clock, const ProfileOptions& options);
    Timing(const Timing&) = delete;
    Timing& operator=(const Timing&) = delete;
    ~Timing() = default;

    Series series;
    std::deque<ThreadProfile> threads;  ///< The one that plays, and then the encoder's if there is one.
    std::vector<double> yardstick_ns;   ///< By run.
    std::int64_t ticks_over_budget = 0;
};

/// Plays a subject's bare spec as often as the options say. Every run must end on `hash`.
Result<> time_runs(const Subject& subject, const RunSpec& spec, const ProfileOptions& options, Hash hash,
                   Timing& timing, Progress& progress);

/// The CPU time of the fastest of a few whole runs, with zones off.
double time_bare_runs(const Subject& subject, const RunSpec& spec, int most_runs);

}  // namespace redoubt::cli
