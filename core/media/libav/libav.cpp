#include "core/media/libav/libav.hpp"

#include <array>
#include <cstdarg>
#include <cstdio>

namespace redoubt::libav {
namespace {

/// The log of the file from which this thread is reading a packet.
thread_local ErrorLog* reading_log = nullptr;

/// One of libav's sentences, fit to be part of ours.
std::string as_clause(std::string text) {
    std::erase_if(text, [](unsigned char c) { return c < ' ' || c > '~'; });
    text.erase(text.find_last_not_of(" .!") + 1);
    if (text.size() > 1 && 'A' <= text[0] && text[0] <= 'Z' && text[1] >= 'a') text[0] += 'a' - 'A';
    return text;
}

void* log_of(void* context) {
    if (context == nullptr) return reading_log;
    const AVClass* kind = *static_cast<const AVClass**>(context);
    if (kind == avcodec_get_class()) return static_cast<AVCodecContext*>(context)->opaque;
    return kind == avformat_get_class() ? static_cast<AVFormatContext*>(context)->opaque : nullptr;
}

[[gnu::format(printf, 3, 0)]] void take_log_line(void* context, int level, const char* format,
                                                 va_list arguments) {
    auto* log = static_cast<ErrorLog*>(level <= AV_LOG_ERROR ? log_of(context) : nullptr);
    if (log == nullptr) return;
    std::array<char, 200> line{};
    std::vsnprintf(line.data(), line.size(), format, arguments);
    log->add(as_clause(line.data()));
}

}  // namespace

extern "C" [[gnu::visibility("default")]] const MediaModule redoubt_media_module{
    REDOUBT_MEDIA_ABI, create_video, open_video, read_sound};

int open_file(FilePtr& file, const std::string& path, int mode) {
    AVIOContext* opened = nullptr;
    // To libav a name is a URL, so "pipe:1.mkv" would be standard output.
    const int status = avio_open(&opened, ("file:" + path).c_str(), mode);
    file.reset(opened);
    return status;
}

ErrorLog::ErrorLog() {
    static std::once_flag once;
    std::call_once(once, av_log_set_callback, take_log_line);
}

void ErrorLog::add(std::string text) {
    const std::scoped_lock lock(mutex_);
    if (first_.empty()) first_ = std::move(text);
}

std::string ErrorLog::explain(int status) const {
    const std::scoped_lock lock(mutex_);
    if (!first_.empty() || status >= 0) return first_;
    std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
    av_strerror(status, text.data(), text.size());
    return as_clause(text.data());
}

int ErrorLog::read_packet(AVFormatContext& demuxer, AVPacket& packet) {
    av_packet_unref(&packet);
    reading_log = this;
    const int status = av_read_frame(&demuxer, &packet);
    reading_log = nullptr;
    return status;
}

}  // namespace redoubt::libav
