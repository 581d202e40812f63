#pragma once

#include <string>
#include <vector>

#include "core/io/json_fields.hpp"
#include "core/math/tick.hpp"

namespace redoubt {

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

}  // namespace redoubt
