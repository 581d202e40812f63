#pragma once

#include "core/media/media.hpp"
#include "sim/tools/measure/play.hpp"
#include "sim/tools/profile/result.hpp"

namespace redoubt::measure {

struct ProfileOptions {
    MeasureOptions measure{};
    int runs = 5;
    std::optional<std::int64_t> tick_budget_ns{};  ///< Without one, ticks are shown against real time.
    int worst_ticks = 8;
    int most_spans = 40'000;                ///< In the timeline of each play.
    std::optional<VideoFormat> encoding{};  ///< Only for plays that are drawn.
    /// What `redoubt debug` needs besides the name of a play in order to open it.
    std::vector<std::string> console_arguments{};

    double shown_budget_ns() const { return static_cast<double>(tick_budget_ns.value_or(16'666'667)); }
};

/// Shows where the time of each play goes, taking each tick's fastest of several runs.
Result<ProfileResult> profile_plays(const ProfileOptions& options, ToolContext& context);

}  // namespace redoubt::measure
