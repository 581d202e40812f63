#pragma once

#include <memory>
#include <span>
#include <string>

#include "cli/film/schedule.hpp"
#include "cli/legacy/easel.hpp"
#include "core/media/media.hpp"
#include "sim/legacy/run_spec.hpp"
#include "sim/tools/progress.hpp"

namespace redoubt::cli {

/// One file that is being written.
struct Reel {
    std::string path;
    VideoSettings settings;
    std::unique_ptr<VideoWriter> writer;
};

/// Shows the writers a few dozen frames from all over the schedule, so that a GIF's palette suits all of it.
Result<> study_colours(const RunSpec& spec, const Schedule& schedule, Easel easel,
                       std::span<const Reel> reels);

/// Draws each frame once and adds it to every reel, with its sound if there is a soundtrack. The play must
/// reach the end of the schedule.
Result<> shoot(const RunSpec& spec, const Schedule& schedule, Easel easel, Soundtrack* soundtrack,
               std::span<const Reel> reels, Progress& progress);

}  // namespace redoubt::cli
