#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/media/media.hpp"
#include "sim/tools/picture/picture.hpp"
#include "sim/tools/progress.hpp"
#include "sim/tools/video/schedule.hpp"

namespace redoubt {

/// One file that is being written.
struct VideoFile {
    std::string path;
    VideoSettings settings;
    std::unique_ptr<VideoWriter> writer{};
};

/// Shows the writers a few dozen frames from all over the schedule, so that a GIF's palette suits all of it.
Result<> study_colours(const RunSpec& spec, const FrameSchedule& schedule, PlayPainter painter,
                       std::span<const VideoFile> files);

/// Draws each frame once and adds it to every file, with its sound unless that is null. The play must reach
/// the end of the schedule.
Result<> film_frames(const RunSpec& spec, const FrameSchedule& schedule, PlayPainter painter,
                     SoundSource* sound, std::span<const VideoFile> files, Progress& progress);

}  // namespace redoubt
