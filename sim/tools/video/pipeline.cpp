#include "sim/tools/video/pipeline.hpp"

#include <algorithm>
#include <new>
#include <system_error>
#include <utility>

namespace redoubt {
namespace {

Diagnostic out_of_memory() { return {"out-of-memory", "there is not enough memory"}; }

Result<> consume_safely(const FramePipeline::Consumer& consume, const FilmFrame& frame) {
    try {
        return consume(frame);
    } catch (const std::bad_alloc&) {
        return out_of_memory();
    }
}

}  // namespace

void FilmFrame::take(const Image& drawn, std::span<const Rect> parts) {
    if (picture.size() != drawn.size()) picture = Image(drawn.size());
    changes.assign(parts.begin(), parts.end());
    for (const Rect& part : parts) {
        for (int y = part.top; y < part.bottom; ++y)
            std::copy_n(&drawn.at(part.left, y), part.width(), &picture.at(part.left, y));
    }
}

FramePipeline::FramePipeline(Consumer consume) : consume_(std::move(consume)) {
    try {
        thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
    } catch (const std::system_error&) {
        error_ = out_of_memory();
        error_->message += " to start a thread, or too many are running";
    }
}

Result<FilmFrame*> FramePipeline::acquire() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return error_ || submitted_ - consumed_ < frames_.size(); });
    if (error_) return *error_;
    return &frames_[submitted_ % frames_.size()];
}

void FramePipeline::submit() {
    const std::scoped_lock lock(mutex_);
    ++submitted_;
    changed_.notify_one();
}

Result<> FramePipeline::finish() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return error_ || consumed_ == submitted_; });
    return error_ ? *error_ : Result<>();
}

void FramePipeline::run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (!error_ && changed_.wait(lock, stop, [&] { return consumed_ < submitted_; })) {
        const FilmFrame& frame = frames_[consumed_ % frames_.size()];
        lock.unlock();
        const Result<> result = consume_safely(consume_, frame);
        lock.lock();
        if (!result) error_ = result.error();
        ++consumed_;
        changed_.notify_one();
    }
}

}  // namespace redoubt
