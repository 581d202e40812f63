#pragma once

#include <map>
#include <span>
#include <string>

#include "cli/measure/subject.hpp"
#include "cli/profile/series.hpp"
#include "core/debug/profile/counters.hpp"

namespace redoubt::cli {

/// What went on in one tick.
struct Sighting {
    profile::Counts counts{};
    Population population{};
    std::int64_t wave = 0;
    std::size_t commands = 0;
    Size picture_size{};
    std::string png{};
};

/// What is the same in every run of a play.
struct Census {
    profile::Counts counts;
    std::map<Tick, Sighting> sightings;
};

/// Plays once to count, adding entities and waves to the series, and once more to take pictures of `ticks`.
Result<Census> take_census(const Subject& subject, const RunSpec& spec, std::span<const Tick> ticks,
                           Series& series);

}  // namespace redoubt::cli
