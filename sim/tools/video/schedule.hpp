#pragma once

#include <cstdint>

#include "core/audio/sound.hpp"
#include "core/math/integer.hpp"
#include "core/math/tick.hpp"
#include "sim/interface/view.hpp"

namespace redoubt {

/// Which tick each frame of a video shows. Each answer is worked out from the start, so nothing drifts.
struct FrameSchedule {
    Tick from{};
    Tick to{};
    int fps = 30;
    Pace pace{};
    Tick hold{};  ///< How much longer the last frame stays, in the video's own time.

    /// The frames up to the first that shows `to`.
    constexpr std::int64_t moving_frames() const {
        return ceil_div((to - from).raw * fps * pace.shown, kSecond.raw * pace.game) + 1;
    }
    constexpr std::int64_t frames() const { return moving_frames() + ceil_div(hold.raw * fps, kSecond.raw); }

    /// Any frame after the moving ones shows `to`.
    constexpr Tick tick_of(std::int64_t frame) const {
        if (frame >= moving_frames() - 1) return to;
        return from + kSecond * frame * pace.game / (fps * pace.shown);
    }

    /// The number of samples that play while a frame shows.
    constexpr std::int64_t samples_in(std::int64_t frame) const {
        return even_share(kSampleRate, fps, frame);
    }
};

}  // namespace redoubt
