#pragma once

#include <array>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <thread>
#include <vector>

#include "core/audio/sound.hpp"
#include "core/gfx/image.hpp"
#include "core/io/result.hpp"

namespace redoubt {

/// A picture, and the sound that plays while it shows.
struct FilmFrame {
    Image picture;              ///< Only its `changes` are up to date.
    std::vector<Rect> changes;  ///< Since the frame before.
    Sound sound;

    /// Copies only those parts, since copying a whole picture takes longer than drawing the next.
    void take(const Image& drawn, std::span<const Rect> parts);
};

/// Hands frames in order to a second thread, through a few buffers that are used again and again.
class FramePipeline {
public:
    static constexpr std::size_t kBuffers = 3;

    using Consumer = std::function<Result<>(const FilmFrame& frame)>;

    /// `consume` runs on the second thread, and is not called again once it has failed.
    explicit FramePipeline(Consumer consume);

    /// Waits for a free buffer, which holds some earlier frame. Gives the consumer's error if it has had one.
    Result<FilmFrame*> acquire();

    /// Sends the buffer that was acquired last.
    void submit();

    /// Waits until every frame is consumed.
    Result<> finish();

private:
    void run(const std::stop_token& stop);

    Consumer consume_;
    std::array<FilmFrame, kBuffers> frames_;

    std::mutex mutex_;  ///< Guards the members from here to `error_`.
    std::condition_variable_any changed_;
    std::size_t submitted_ = 0;
    std::size_t consumed_ = 0;
    std::optional<Diagnostic> error_;

    std::jthread thread_;
};

}  // namespace redoubt
