#pragma once

#include <functional>

#include "core/media/media.hpp"

namespace redoubt {

/// Where a video goes.
struct VideoTarget {
    std::string path;  ///< As errors call it.
    std::string draft;
    std::function<Result<>()> commit;  ///< Puts the finished draft in its place.
};

/// All that the program sees of the libav module, which exports one of these as `redoubt_media_module`.
struct MediaModule {
    /// The build and the headers that it was made from. It stays first, so that any build can read it.
    const char* abi;

    Result<std::unique_ptr<VideoWriter>> (*create_video)(const VideoTarget&, const VideoSettings&);
    Result<std::unique_ptr<VideoReader>> (*open_video)(const std::string& path);
    Result<Sound> (*read_sound)(const std::string& path, int max_seconds);
};

}  // namespace redoubt
