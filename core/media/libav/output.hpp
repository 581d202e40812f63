#pragma once

#include <string>

#include "core/io/result.hpp"
#include "core/media/libav/libav.hpp"

namespace redoubt::libav {

/// One stream of a file, its encoder, and the frame that feeds it.
struct Track {
    Codec codec;
    Frame frame;
    AVStream* stream = nullptr;
};

/// A file being written. The calls come in the order of their declarations.
class Output {
public:
    /// `path` names the file in errors.
    Output(std::string path, const char* muxer);

    /// A track whose codec is still to be described.
    Result<Track> add_track(const char* encoder);
    Result<> open_track(Track& track, const std::string& options) const;

    Result<> begin(const std::string& draft, const std::string& options, const std::string& comment);

    /// Encodes the track's frame, which lasts `duration` in the codec's time base unless the encoder says.
    Result<> write(Track& track, std::int64_t duration);

    /// Writes what the encoder still holds.
    Result<> flush(Track& track, std::int64_t duration);

    Result<> end();

    /// Turns a negative status into an error.
    Result<> check(int status) const;

    /// For options that can be known only late.
    void set_muxer_option(const char* name, std::int64_t value);

private:
    struct FreeMuxer {
        void operator()(AVFormatContext* muxer) const { avformat_free_context(muxer); }
    };

    Result<> encode(Track& track, const AVFrame* frame, std::int64_t duration);

    std::string path_;
    Complaints complaints_;
    File file_;
    std::unique_ptr<AVFormatContext, FreeMuxer> muxer_;
    Packet packet_{allocated(av_packet_alloc())};
};

}  // namespace redoubt::libav
