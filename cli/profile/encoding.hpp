#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "cli/measure/subject.hpp"
#include "cli/profile/thread_profile.hpp"
#include "sim/tools/video/pipeline.hpp"
#include "sim/village/view/sound/soundtrack.hpp"

namespace redoubt::cli {

/// Films one run as `video` would, on a second thread, into a file that is thrown away.
class Encoding {
public:
    /// The subject and the profile must outlive it.
    static Result<std::unique_ptr<Encoding>> start(const Subject& subject, VideoFormat format,
                                                   ThreadProfile& profile);

    /// Takes in the events of a tick, drawn or not.
    void hear(const World& world);

    /// Waits for a buffer, and fills it with the changes to a picture, and its sound.
    Result<> prepare(const Image& picture, std::span<const Rect> changes);

    /// Hands that to the encoder. In the first thread's timeline it is now `ready_ns`.
    void submit(Tick tick, double ready_ns);

    /// Waits until the encoder is idle, so that another run can have its turn.
    Result<> pause();

private:
    struct Ticket {
        Tick tick;
        double ready_ns;
    };

    explicit Encoding(ThreadProfile& profile) : profile_(profile) {}

    Result<> encode(const FilmFrame& frame);

    ThreadProfile& profile_;
    int fps_ = 0;
    std::unique_ptr<VideoWriter> writer_;
    std::optional<Soundtrack> soundtrack_;
    std::array<Ticket, FramePipeline::kBuffers> tickets_{};  ///< Each goes with the buffer of its number.
    std::int64_t submitted_ = 0;
    std::int64_t encoded_ = 0;
    std::optional<FramePipeline> pipeline_;
};

}  // namespace redoubt::cli
