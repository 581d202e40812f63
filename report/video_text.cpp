#include "report/video_text.hpp"

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::report {

std::string describe_videos(Node result) {
    std::string text;
    result["videos"].for_each_item([&](Node video) {
        const std::string speed = video["speed"].text();
        text += fmt::format(
            "wrote {}: {} to {}{}, {} x {}, {} in {:.2f} s, {} sound\n", video["file"].text(),
            describe_tick({video["from_tick"].integer()}), describe_tick({video["to_tick"].integer()}),
            speed == "1" ? "" : fmt::format(" at {:.4g}x", parse_number(speed).value_or(0)),
            video["width"].text(), video["height"].text(), counted(video["frames"].integer(), "frame"),
            parse_number(video["duration_seconds"].text()).value_or(0), video["sound"] ? "with" : "no");
    });
    return text;
}

}  // namespace redoubt::report
