#include "core/media/media.hpp"

#include <algorithm>
#include <filesystem>

#include <dlfcn.h>
#include <fmt/format.h>

#include "core/io/environment.hpp"
#include "core/io/file.hpp"
#include "core/io/pending_file.hpp"
#include "core/media/module.hpp"

namespace redoubt {
namespace {

namespace fs = std::filesystem;

fs::path module_path() {
    std::error_code ignored;
    // Without a folder in the name, dlopen would search the system's.
    if (const std::string named = environment("REDOUBT_MEDIA_MODULE"); !named.empty())
        return fs::absolute(named, ignored);
    return fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path() / "lib/redoubt/media.so";
}

/// The module is never closed, since its writers and readers run its code. Opening it again is cheap.
Result<const MediaModule*> open_module() {
    const fs::path path = module_path();
    const auto unusable = [](std::string_view problem) {
        return Diagnostic{"no-media-module",
                          fmt::format("video and sound need the media module, {}", problem)};
    };
    void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr)
        return unusable(fmt::format(
            "which does not load ({}); copy the build's lib/redoubt so that lib lies beside the program's "
            "bin folder, or name its media.so in REDOUBT_MEDIA_MODULE; if the build has none, or libav is "
            "missing, install libavformat-dev, libavcodec-dev, libswscale-dev, libswresample-dev and "
            "pkgconf, and build again",
            dlerror()));
    const auto* found = static_cast<const MediaModule*>(dlsym(library, "redoubt_media_module"));
    if (found == nullptr || std::string_view(found->abi) != REDOUBT_MEDIA_ABI)
        return unusable(fmt::format("but {} is from another build; reinstall Redoubt", path.string()));
    return found;
}

Result<> check(const std::string& path, const VideoSettings& settings) {
    const auto within = [](int value, int most) { return 1 <= value && value <= most; };
    const auto refuse = [&](std::string message) { return Diagnostic{"limit", std::move(message), {path}}; };
    if (!within(settings.size.width, kMaxVideoSide) || !within(settings.size.height, kMaxVideoSide))
        return refuse(fmt::format("the video would be {} x {}; a side must be from 1 to {} pixels",
                                  settings.size.width, settings.size.height, kMaxVideoSide));
    const bool is_gif = settings.format == VideoFormat::gif;
    if (const int most = is_gif ? kMaxGifFps : kMaxVideoFps; !within(settings.fps, most))
        return refuse(
            fmt::format("a {} must have from 1 to {} frames a second", is_gif ? "GIF" : "video", most));
    if (!within(settings.quality, 100)) return refuse("a video's quality must be from 1 to 100");
    return {};
}

}  // namespace

std::optional<VideoFormat> video_format_of(const std::string& path) {
    const auto* const found = std::ranges::find(kVideoExtensions, extension_of(path));
    if (found == kVideoExtensions.end()) return std::nullopt;
    return static_cast<VideoFormat>(found - kVideoExtensions.begin());
}

Result<std::unique_ptr<VideoWriter>> create_video(const std::string& path, const VideoSettings& settings) {
    REDOUBT_TRY(check(path, settings));
    REDOUBT_TRY_ASSIGN(const MediaModule* libav, open_module());
    if (is_stream(path)) return libav->create_video({path, path, [] { return Result<>(); }}, settings);
    REDOUBT_TRY_ASSIGN(const std::shared_ptr<PendingFile> file, PendingFile::create(path));
    return libav->create_video({path, file->draft(), [file] { return file->commit(); }}, settings);
}

Result<std::unique_ptr<VideoReader>> open_video(const std::string& path) {
    REDOUBT_TRY_ASSIGN(const MediaModule* libav, open_module());
    return libav->open_video(path);
}

Result<Sound> read_sound(const std::string& path, int max_seconds) {
    REDOUBT_TRY_ASSIGN(const MediaModule* libav, open_module());
    return libav->read_sound(path, max_seconds);
}

}  // namespace redoubt
