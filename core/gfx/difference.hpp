#pragma once

#include <cstdint>
#include <string>

#include "core/gfx/image.hpp"

namespace redoubt {

/// How two images differ, laid corner on corner. A pixel that only one of them has always differs.
struct ImageDifference {
    std::int64_t pixels = 0;
    int largest = 0;  ///< In any one channel, also where that is within the tolerance.
    Rect bounds{};    ///< Of the differing pixels.
};

ImageDifference difference(const Image& a, const Image& b, int tolerance);

/// The colour of a differing pixel on the sheet, and of the box round a cluster of them.
inline constexpr Colour kDifferingPixel = rgb(0xff00ff);
inline constexpr Colour kClusterBox = rgb(0xffe000);

struct DifferenceLabels {
    std::string a;
    std::string b;
    std::string verdict;
};

/// Four labelled panels: A, B, a dimmed copy with the differences marked and boxed, and a close-up of their
/// largest cluster in both. Small images are enlarged and huge ones reduced, yet no differing pixel is lost.
/// Either `a` or `b` may be empty.
Image draw_difference_sheet(const Image& a, const Image& b, int tolerance, const DifferenceLabels& labels);

}  // namespace redoubt
