#pragma once

#include <string>
#include <vector>

#include "sim/tools/compare/result.hpp"
#include "sim/tools/context.hpp"

namespace redoubt {

struct CompareOptions {
    std::string a;
    std::string b;
    int tolerance = 0;                   ///< How far off each channel of a pixel may be.
    std::int64_t max_pixels = 0;         ///< How many pixels of a frame may be further off than that.
    std::vector<std::string> outputs{};  ///< PNGs that are to show both files and their difference.
};

/// Reads both files to their ends, so that damage anywhere is an error.
Result<CompareResult> compare_pictures(const CompareOptions& options, ToolContext& context);

}  // namespace redoubt
