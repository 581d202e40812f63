#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/interface/time.hpp"
#include "sim/tools/context.hpp"
#include "sim/tools/picture/options.hpp"
#include "sim/tools/play/options.hpp"
#include "sim/tools/shot/result.hpp"

namespace redoubt {

inline constexpr int kMaxOnSheet = 400;

struct ShotOptions {
    PlayOptions play{};
    PictureOptions picture{};
    std::vector<std::string> outputs{};  ///< Each gets the same PNG. In a series, the tick joins its name.

    std::vector<Moment> at{};
    std::optional<Tick> every{};  ///< From `from`, up to `to` or else the one moment of `at`.
    std::optional<Moment> from{};
    std::optional<Moment> to{};

    bool sheet = false;  ///< Lays all pictures out as one.
    std::optional<int> columns{};

    /// The words before and after "--at TICKS" in the command that a PNG names for drawing it again.
    std::vector<std::string> command_start{};
    std::vector<std::string> command_rest{};
};

/// Draws ticks of a play as PNGs.
Result<ShotResult> take_shots(const ShotOptions& options, ToolContext& context);

}  // namespace redoubt
