#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/gfx/difference.hpp"
#include "core/io/result.hpp"

namespace redoubt::cli {

/// How far apart two frames may be and still count as the same.
struct Allowance {
    int tolerance = 0;
    std::int64_t max_pixels = 0;
};

/// What two PNGs or two videos have in common. A PNG is a video of one frame.
struct Comparison {
    struct Side {
        std::string file;
        Size size{};  ///< Of the first differing frame that both have, or else of the first frame.
        std::int64_t frames = 0;
        Image shown{};  ///< The first differing frame, or else the first. Empty if this side ended before it.
    };
    struct Frame {
        std::int64_t index;
        std::int64_t time_ms;
        std::optional<ImageDifference> difference;  ///< None if only one side has this frame.
    };

    struct Mistiming {
        std::int64_t index;
        std::array<std::int64_t, 2> times_ms;
    };

    bool differs() const { return first_difference || first_mistiming; }

    std::array<Side, 2> sides;
    bool is_video = false;
    std::optional<Frame> first_difference{};
    std::optional<Mistiming> first_mistiming{};  ///< The first frame that the two show at different times.

    // Over the frames that both have.
    std::int64_t differing_frames = 0;
    std::int64_t most_pixels = 0;
    int largest = 0;
};

/// Reads both files to their ends, so that damage anywhere is an error.
Result<Comparison> compare_files(const std::string& a, const std::string& b, const Allowance& allowance);

}  // namespace redoubt::cli
