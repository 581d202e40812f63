#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/media/media.hpp"
#include "sim/interface/time.hpp"
#include "sim/tools/context.hpp"
#include "sim/tools/play/options.hpp"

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

struct WrittenVideo {
    std::string file;
    std::string format{};
    int width = 0;
    int height = 0;
    std::int64_t frames = 0;
    int fps = 0;
    double duration_seconds = 0;
    Tick from{};
    Tick to{};
    double speed = 1;
    bool sound = false;

    static void fields(auto& self, auto&& field) {
        field("file", self.file);
        field("format", self.format);
        field("width", self.width);
        field("height", self.height);
        field("frames", self.frames);
        field("fps", self.fps);
        field("duration_seconds", self.duration_seconds);
        field("from_tick", self.from);
        field("to_tick", self.to);
        field("speed", self.speed);
        field("sound", self.sound);
    }
};

struct VideoResult {
    std::vector<WrittenVideo> videos{};
    std::vector<Diagnostic> warnings{};  ///< About the skin.

    static void fields(auto& self, auto&& field) {
        field("videos", self.videos);
        field("warnings", self.warnings);
    }
};

/// Films a play. It is rehearsed first, so that a bad range is an error, and a refused command or a failure a
/// warning, before anything is encoded.
Result<VideoResult> film_play(const VideoOptions& options, ToolContext& context);

}  // namespace redoubt
