#include <fmt/format.h>

#include "core/io/text.hpp"
#include "report/play_text.hpp"
#include "report/results.hpp"
#include "sim/interface/time.hpp"

namespace redoubt::report {
namespace {

std::string describe_dimensions(const auto& sized) {
    return fmt::format("{} x {}", sized.width, sized.height);
}

std::string describe_shots(const ShotResult& result, TickRate rate) {
    std::string text;
    std::string last_file;
    for (const Screenshot& shot : result.shots) {
        if (!result.sheet)
            text += fmt::format("wrote {}: {}, {}\n", printable(shot.file), describe_tick(shot.tick, rate),
                                describe_dimensions(shot));
        else if (shot.file != last_file)
            text +=
                fmt::format("wrote {}: {} on a sheet of {}\n", printable(shot.file),
                            counted(result.sheet->pictures, "picture"), describe_dimensions(*result.sheet));
        last_file = shot.file;
    }
    return text;
}

std::string describe_videos(const VideoResult& result, TickRate rate) {
    std::string text;
    for (const WrittenVideo& video : result.videos)
        text += fmt::format(
            "wrote {}: {} to {}{}, {} x {}, {} lasting {:.2f} s, {} sound\n", printable(video.file),
            describe_tick(video.from, rate), describe_tick(video.to, rate),
            video.speed == 1 ? "" : fmt::format(" at {:.4g}x speed", video.speed), video.width, video.height,
            counted(video.frames, "frame"), video.duration_seconds, video.sound ? "with" : "no");
    return text;
}

std::string describe_video_time(std::int64_t ms) {
    return fmt::format("{}:{:02}.{:03}", ms / 60'000, ms / 1000 % 60, ms % 1000);
}

std::string describe_frame(const FrameDifference& first) {
    return fmt::format("frame {} ({})", first.frame, describe_video_time(first.time_ms));
}

std::string describe_channel(int most) { return fmt::format("colours off by up to {} of 255", most); }

std::string describe_pixels(const FrameDifference& first) {
    const PixelBounds bounds = first.bounds.value_or(PixelBounds{});
    const int largest = first.max_channel_difference.value_or(0);
    return fmt::format(
        "{}{}, in an area of {} at x {}, y {}", counted(first.pixels.value_or(0), "differing pixel"),
        largest > 0 ? ", " + describe_channel(largest) : "", describe_dimensions(bounds), bounds.x, bounds.y);
}

std::string describe_match(const CompareResult& result) {
    std::string text = "  " + describe_dimensions(result.a);
    if (result.is_video()) text += ", " + counted(result.compared_frames, "frame");
    if (result.max_channel_difference == 0) return text + ", every pixel equal\n";
    text += fmt::format(", {} (the tolerance is {})", describe_channel(result.max_channel_difference),
                        result.tolerance);
    if (result.max_differing_pixels > 0)
        text += fmt::format(", {} over the tolerance (the limit is {})",
                            counted(result.max_differing_pixels, "pixel"), result.max_pixels);
    return text + '\n';
}

std::string describe_mismatch(const CompareResult& result, const FrameDifference& first) {
    std::string text;
    if (result.sizes_differ())
        text += fmt::format("  the sizes differ: the first is {}, and the second {}\n",
                            describe_dimensions(result.a), describe_dimensions(result.b));
    if (!result.is_video()) return text + fmt::format("  {}\n", describe_pixels(first));
    if (result.a.frames != result.b.frames)
        text += fmt::format("  the lengths differ: the first has {}, and the second {}\n",
                            counted(result.a.frames, "frame"), result.b.frames);
    if (!first.pixels)
        return text + fmt::format("  they match until one ends, at {}\n", describe_frame(first));
    return text + fmt::format("  first difference in {}: {}\n  differing frames: {} of {}, {}\n",
                              describe_frame(first), describe_pixels(first), result.differing_frames,
                              result.compared_frames, describe_channel(result.max_channel_difference));
}

std::string describe_compared_pictures(const CompareResult& result) {
    std::string text = fmt::format("{}: {} and {}\n", result.differs() ? "DIFFERENT" : "same",
                                   printable(result.a.file), printable(result.b.file));
    if (const std::optional<TimingDifference>& timing = result.timing_difference)
        text += fmt::format(
            "  the timing differs: frame {} begins at {} in the first, and at {} in the second\n",
            timing->frame, describe_video_time(timing->a_time_ms), describe_video_time(timing->b_time_ms));
    text += result.first_difference ? describe_mismatch(result, *result.first_difference)
                                    : describe_match(result);
    if (result.is_video()) text += "  sound is not compared\n";
    return text + describe_written(result.pictures);
}

}  // namespace

Forms forms_of(const ShotResult& result) { return plain_forms(result, describe_shots); }
Forms forms_of(const VideoResult& result) { return plain_forms(result, describe_videos); }
Forms forms_of(const CompareResult& result) { return plain_forms(result, describe_compared_pictures); }

}  // namespace redoubt::report
