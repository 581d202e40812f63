#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/io/json_fields.hpp"
#include "sim/tools/context.hpp"

namespace redoubt {

struct CompareOptions {
    std::string a;
    std::string b;
    int tolerance = 0;                   ///< How far off each channel of a pixel may be.
    std::int64_t max_pixels = 0;         ///< How many pixels of a frame may be further off than that.
    std::vector<std::string> outputs{};  ///< PNGs that are to show both files and their difference.
};

struct ComparedFile {
    std::string file;
    int width = 0;  ///< Of the first differing frame that both have, or else of the first frame.
    int height = 0;
    std::int64_t frames = 0;

    static void fields(auto& self, auto&& field) {
        field("file", self.file);
        field("width", self.width);
        field("height", self.height);
        field("frames", self.frames);
    }
};

struct PixelBounds {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    static void fields(auto& self, auto&& field) {
        field("x", self.x);
        field("y", self.y);
        field("width", self.width);
        field("height", self.height);
    }
};

/// The last three are empty if only one file has this frame.
struct FrameDifference {
    std::int64_t frame = 0;
    std::int64_t time_ms = 0;
    std::optional<std::int64_t> pixels{};
    std::optional<int> max_channel_difference{};
    std::optional<PixelBounds> bounds{};

    static void fields(auto& self, auto&& field) {
        field("frame", self.frame);
        field("time_ms", self.time_ms);
        field("pixels", self.pixels);
        field("max_channel_difference", self.max_channel_difference);
        field("bounds", self.bounds);
    }
};

/// A frame that two videos show at different times.
struct TimingDifference {
    std::int64_t frame = 0;
    std::int64_t a_time_ms = 0;
    std::int64_t b_time_ms = 0;

    static void fields(auto& self, auto&& field) {
        field("frame", self.frame);
        field("a_time_ms", self.a_time_ms);
        field("b_time_ms", self.b_time_ms);
    }
};

/// What two PNGs or two videos have in common. A PNG is a video of one frame.
struct CompareResult {
    std::string kind;  ///< "picture" or "video".
    ComparedFile a{};
    ComparedFile b{};
    int tolerance = 0;
    std::int64_t max_pixels = 0;

    // Over the frames that both have.
    std::int64_t compared_frames = 0;
    std::int64_t differing_frames = 0;
    std::int64_t max_differing_pixels = 0;
    int max_channel_difference = 0;

    std::optional<FrameDifference> first_difference{};
    std::optional<TimingDifference> timing_difference{};
    std::vector<std::string> pictures{};

    bool is_video() const { return kind == "video"; }
    bool differs() const { return first_difference || timing_difference; }
    bool sizes_differ() const { return a.width != b.width || a.height != b.height; }

    static void fields(auto& self, auto&& field) {
        field("kind", self.kind);
        field("a", self.a);
        field("b", self.b);
        field("tolerance", self.tolerance);
        field("max_pixels", self.max_pixels);
        field("compared_frames", self.compared_frames);
        field("differing_frames", self.differing_frames);
        field("max_differing_pixels", self.max_differing_pixels);
        field("max_channel_difference", self.max_channel_difference);
        field("first_difference", self.first_difference);
        field("timing_difference", self.timing_difference);
        field("pictures", self.pictures);
    }
};

/// Reads both files to their ends, so that damage anywhere is an error.
Result<CompareResult> compare_pictures(const CompareOptions& options, ToolContext& context);

}  // namespace redoubt
