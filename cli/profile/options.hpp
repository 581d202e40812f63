#pragma once

#include <cstdint>
#include <optional>

#include "cli/subcommand.hpp"
#include "core/media/media.hpp"

namespace redoubt::cli {

struct ProfileOptions {
    int runs = 5;
    std::optional<std::int64_t> tick_budget_ns{};  ///< Without one, ticks are shown against real time.
    int worst_ticks = 8;
    int most_spans = 40'000;  ///< In the timeline of each play.
    std::optional<VideoFormat> encoding{};

    double shown_budget_ns() const { return static_cast<double>(tick_budget_ns.value_or(16'666'667)); }
};

OptionGroup profile_options();
Result<ProfileOptions> parse_profile_options(const Invocation& call);

}  // namespace redoubt::cli
