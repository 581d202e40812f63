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

namespace redoubt::cli {

/// A picture, and the sound that plays while it shows.
struct Frame {
    Image picture;              ///< Only its `changes` are up to date.
    std::vector<Rect> changes;  ///< Since the frame before.
    Sound sound;

    /// Copies only those parts, since copying a whole picture takes longer than drawing the next.
    void take(const Image& drawn, std::span<const Rect> parts);
};

/// Hands frames in order to a second thread, through a few buffers that are used again and again.
class Pipeline {
public:
    static constexpr std::size_t kBuffers = 3;

    using Consumer = std::function<Result<>(const Frame& frame)>;

    /// `consume` runs on the second thread, and is not called again once it has failed.
    explicit Pipeline(Consumer consume);
    Pipeline(const Pipeline&) = delete;
    Pipeline& operator=(const Pipeline&) = delete;
    ~Pipeline() { close(); }

    /// Waits for a free buffer, which holds some earlier frame. Gives the consumer's error if it has had one.
    Result<Frame*> acquire();

    /// Sends the buffer that was acquired last.
    void submit();

    /// Waits until every frame is consumed.
    Result<> finish();

private:
    void run();
    void close();

    Consumer consume_;
    std::array<Frame, kBuffers> frames_;

    std::mutex mutex_;  ///< Guards the members from here to `error_`.
    std::condition_variable changed_;
    std::size_t submitted_ = 0;
    std::size_t consumed_ = 0;
    bool is_closed_ = false;
    std::optional<Diagnostic> error_;

    std::thread thread_;
};

}  // namespace redoubt::cli
