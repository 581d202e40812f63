#include "report/compare_text.hpp"

#include <fmt/format.h>

#include "sim/interface/wording.hpp"

namespace redoubt::report {
namespace {

std::string describe_dimensions(Node sized) { return sized["width"].text() + " x " + sized["height"].text(); }

std::string describe_time(Node time_ms) {
    const std::int64_t ms = time_ms.integer();
    return fmt::format("{}:{:02}.{:03}", ms / 60'000, ms / 1000 % 60, ms % 1000);
}

std::string describe_frame(Node first) {
    return fmt::format("frame {} ({})", first["frame"].text(), describe_time(first["time_ms"]));
}

std::string describe_timing(Node timing) {
    return fmt::format("  the timing differs: frame {} begins at {} against {}\n", timing["frame"].text(),
                       describe_time(timing["a_time_ms"]), describe_time(timing["b_time_ms"]));
}

std::string describe_pixels(Node first) {
    const Node bounds = first["bounds"];
    const std::int64_t largest = first["max_channel_difference"].integer();
    return fmt::format("{}{}, within {} at {}, {}", counted(first["pixels"].integer(), "differing pixel"),
                       largest > 0 ? fmt::format(", off by up to {}", largest) : "",
                       describe_dimensions(bounds), bounds["x"].text(), bounds["y"].text());
}

std::string describe_match(Node result) {
    std::string text = "  " + describe_dimensions(result["a"]);
    if (result["kind"].text() == "video")
        text += ", " + counted(result["compared_frames"].integer(), "frame");
    const std::int64_t largest = result["max_channel_difference"].integer();
    if (largest == 0) return text + ", every pixel equal\n";
    text += fmt::format(", off by up to {} with a tolerance of {}", largest, result["tolerance"].text());
    if (const std::int64_t pixels = result["max_differing_pixels"].integer(); pixels > 0)
        text += fmt::format(", beyond it in {} of the {} allowed", counted(pixels, "pixel"),
                            result["max_pixels"].text());
    return text + '\n';
}

std::string describe_mismatch(Node result) {
    const Node a = result["a"];
    const Node b = result["b"];
    const Node first = result["first_difference"];
    std::string text;
    if (describe_dimensions(a) != describe_dimensions(b))
        text += fmt::format("  the sizes differ: {} against {}\n", describe_dimensions(a),
                            describe_dimensions(b));
    if (result["kind"].text() != "video") return text + fmt::format("  {}\n", describe_pixels(first));

    if (a["frames"].integer() != b["frames"].integer())
        text += fmt::format("  the lengths differ: {} against {}\n", counted(a["frames"].integer(), "frame"),
                            b["frames"].text());
    if (!first["pixels"])
        return text + fmt::format("  they match until one ends, at {}\n", describe_frame(first));
    return text + fmt::format("  first at {}: {}\n  differing frames: {} of {}, off by up to {}\n",
                              describe_frame(first), describe_pixels(first),
                              result["differing_frames"].text(), result["compared_frames"].text(),
                              result["max_channel_difference"].text());
}

}  // namespace

std::string describe_comparison(Node result) {
    const Node first = result["first_difference"];
    const Node timing = result["timing_difference"];
    std::string text = fmt::format("{}: {} and {}\n", first || timing ? "DIFFERENT" : "same",
                                   result["a"]["file"].text(), result["b"]["file"].text());
    if (timing) text += describe_timing(timing);
    text += first ? describe_mismatch(result) : describe_match(result);
    if (result["kind"].text() == "video") text += "  sound is not compared\n";
    result["pictures"].for_each_item([&](Node path) { text += fmt::format("wrote {}\n", path.text()); });
    return text;
}

}  // namespace redoubt::report
