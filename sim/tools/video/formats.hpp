#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/io/file.hpp"
#include "core/media/media.hpp"

namespace redoubt {

/// In the order of VideoFormat.
inline constexpr std::array<std::string_view, 4> kVideoExtensions{".mp4", ".webm", ".gif", ".mkv"};

inline std::optional<VideoFormat> video_format_of(const std::string& path) {
    const auto* const found = std::ranges::find(kVideoExtensions, extension_of(path));
    if (found == kVideoExtensions.end()) return std::nullopt;
    return static_cast<VideoFormat>(found - kVideoExtensions.begin());
}

/// Without a dot.
inline std::string_view name_of(VideoFormat format) {
    return kVideoExtensions[static_cast<std::size_t>(format)].substr(1);
}

}  // namespace redoubt
