#pragma once

#include "core/media/media.hpp"
#include "sim/tools/measure/play.hpp"
#include "sim/tools/profile/thread_profile.hpp"
#include "sim/tools/video/pipeline.hpp"

namespace redoubt::measure {

/// Films one run as `video` would, on a second thread, into a file that is thrown away.
class TimedEncoder {
public:
    /// The profile must outlive it.
    static Result<std::unique_ptr<TimedEncoder>> start(const BarePlay& bare, VideoFormat format,
                                                       ThreadProfile& profile);

    /// Takes in the events of a tick, drawn or not.
    void hear(const Simulation& simulation);

    /// Waits for a buffer, and fills it with the changes to a picture, and its sound.
    Result<> prepare(const Image& picture, std::span<const Rect> changes);

    /// Hands that to the encoder. In the first thread's timeline it is now `ready_ns`.
    void submit(Tick tick, double ready_ns);

    /// Waits until the encoder is idle, so that another run can have its turn.
    Result<> pause();

private:
    struct QueuedFrame {
        Tick tick;
        double ready_ns;
    };

    explicit TimedEncoder(ThreadProfile& profile) : profile_(profile) {}

    Result<> encode(const FilmFrame& frame);

    ThreadProfile& profile_;
    int fps_ = 0;
    std::unique_ptr<VideoWriter> writer_;
    std::unique_ptr<SoundSource> sound_;
    std::array<QueuedFrame, FramePipeline::kBuffers> queued_{};  ///< Each goes with the buffer of its number.
    std::int64_t submitted_ = 0;
    std::int64_t encoded_ = 0;
    std::optional<FramePipeline> pipeline_;
};

}  // namespace redoubt::measure
