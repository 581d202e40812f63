#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/interface/time.hpp"
#include "sim/tools/context.hpp"
#include "sim/tools/picture/options.hpp"
#include "sim/tools/play/options.hpp"
#include "sim/tools/video/formats.hpp"
#include "sim/tools/video/result.hpp"

namespace redoubt {

struct VideoOptions {
    PlayOptions play{};
    PictureOptions picture{};
    std::vector<std::string> outputs{};  ///< Those without one of kVideoExtensions are passed over.

    std::optional<Moment> from{};
    std::optional<Moment> to{};
    std::optional<int> fps{};
    std::optional<Pace> pace{};
    std::optional<Tick> hold{};  ///< How much longer the last frame stays.
    std::optional<int> quality{};
    bool is_mute = false;
};

/// Films a play. It is rehearsed first, so that a bad range is an error, and a refused command or a failure a
/// warning, before anything is encoded.
Result<VideoResult> film_play(const VideoOptions& options, ToolContext& context);

}  // namespace redoubt
