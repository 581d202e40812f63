#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/result.hpp"
#include "sim/village/content/load.hpp"

namespace redoubt::cli {

/// A key of the config, and the values that it is to take in turn.
struct SweepAxis {
    std::string key;
    std::vector<double> values;
};

/// Reads KEY=FROM:TO:STEP, or KEY=A,B,C.
Result<SweepAxis> parse_sweep_axis(std::string_view text);

/// Every combination of the values of up to two axes. The last axis changes fastest.
class Sweep {
public:
    /// An error unless the game takes every combination, so that none fails after minutes of work.
    static Result<Sweep> over(const Game& game, std::vector<SweepAxis> axes);

    std::span<const SweepAxis> axes() const { return axes_; }

    /// None if there are no axes.
    std::size_t points() const;

    /// One for each axis.
    std::vector<double> values_at(std::size_t point) const;

    Result<Game> game_at(const Game& game, std::size_t point) const;

private:
    Overrides overrides_at(std::size_t point) const;

    std::vector<SweepAxis> axes_;
};

}  // namespace redoubt::cli
