#pragma once

#include "sim/tools/profile/profile.hpp"
#include "sim/tools/profile/thread_profile.hpp"

namespace redoubt::measure {

/// Runs a bare spec as often as the options say, with zones on and off, and fills in all the times of `play`,
/// which `check_play` has described. Of its `worst`, that is the tick, its time and its zones.
Result<> time_play(ProfiledPlay& play, const RunSpec& bare, const std::optional<Drawing>& drawing,
                   const ProfileOptions& options, const profile::ClockModel& clock,
                   const ProgressScreen& screen);

}  // namespace redoubt::measure
