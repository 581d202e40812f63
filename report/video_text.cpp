#include "report/video_text.hpp"

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::report {
namespace {

std::string describe_videos(const VideoResult& result) {
    std::string text;
    for (const WrittenVideo& video : result.videos)
        text += fmt::format("wrote {}: {} to {}{}, {} x {}, {} in {:.2f} s, {} sound\n",
                            printable(video.file), describe_tick(video.from), describe_tick(video.to),
                            video.speed == 1 ? "" : fmt::format(" at {:.4g}x", video.speed), video.width,
                            video.height, counted(video.frames, "frame"), video.duration_seconds,
                            video.sound ? "with" : "no");
    return text;
}

}  // namespace

Forms forms_of(const VideoResult& result) { return plain_forms(result, describe_videos); }

}  // namespace redoubt::report
