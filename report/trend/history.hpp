#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "report/gate/rule.hpp"

// How one figure changed over a series of results.
namespace redoubt::report {

/// A subject's figures in one result of a trend.
struct Observation {
    std::size_t point;  ///< The index of that result.
    const Reading* reading;
};

/// What became of a figure from one result of a trend to a later one.
struct Movement {
    std::size_t from_point;
    std::size_t point;
    Change change;
};

struct History {
    std::vector<Movement> steps{};      ///< Lasting changes from one result to the next.
    std::vector<Movement> drifts{};     ///< Rises and falls that built up over several results.
    std::optional<Movement> overall{};  ///< From the first result to the latest, if there are two.
};

/// The observations are in order, all have the figure, and all compare with each other.
History history_of(std::span<const Observation> series, const Figure& figure, Thresholds thresholds);

}  // namespace redoubt::report
