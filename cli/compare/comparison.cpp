#include "cli/compare/comparison.hpp"

#include <algorithm>
#include <cstdio>

#include <fmt/format.h>

#include "cli/invocation.hpp"
#include "core/io/file.hpp"
#include "core/io/file_error.hpp"
#include "core/io/pending_file.hpp"
#include "core/io/text.hpp"
#include "core/media/media.hpp"
#include "core/media/png.hpp"

namespace redoubt::cli {
namespace {

class Still final : public VideoReader {
public:
    explicit Still(Image image) : image_(std::move(image)) {}

    Result<const Image*> next() override { return std::exchange(taken_, true) ? nullptr : &image_; }
    std::int64_t time_ms() const override { return 0; }

private:
    Image image_;
    bool taken_ = false;
};

/// A pipe cannot be looked into and then read, so it is taken for a PNG.
Result<bool> is_png(const std::string& path) {
    if (is_stream(path)) return true;
    std::FILE* file = std::fopen(path.c_str(), "rb");
    if (file == nullptr) return cannot_read(path, last_error());
    std::string opening(4, '\0');
    opening.resize(std::fread(opening.data(), 1, opening.size(), file));
    std::fclose(file);
    return opening == "\x89PNG" || extension_of(path) == ".png";
}

Result<std::unique_ptr<VideoReader>> open_frames(const std::string& path, bool as_png) {
    if (!as_png) return open_video(path);
    constexpr std::size_t kMaxPngBytes = std::size_t{1} << 30;
    REDOUBT_TRY_ASSIGN(const std::string bytes, read_file(path, kMaxPngBytes));
    REDOUBT_TRY_ASSIGN(Image image, decode_png(bytes, path));
    return {std::make_unique<Still>(std::move(image))};
}

/// Takes in when the next frame of each side begins.
void add_times(Comparison& comparison, std::int64_t a_ms, std::int64_t b_ms) {
    // The coarsest clock is a GIF's, which counts in hundredths of a second.
    constexpr std::uint64_t kRoundingMs = 10;
    const auto [early, late] = std::minmax(a_ms, b_ms);
    const std::uint64_t apart = static_cast<std::uint64_t>(late) - static_cast<std::uint64_t>(early);
    if (apart > kRoundingMs && !comparison.first_mistiming)
        comparison.first_mistiming = {comparison.sides[0].frames, {a_ms, b_ms}};
}

/// Takes in the next frame of each side. One that has ended has none.
void add_frames(Comparison& comparison, const std::array<const Image*, 2>& frames, std::int64_t time_ms,
                const Allowance& allowance) {
    const auto [a, b] = frames;
    const std::int64_t index = std::max(comparison.sides[0].frames, comparison.sides[1].frames);
    std::optional<ImageDifference> found;
    if (a && b) found = difference(*a, *b, allowance.tolerance);
    const bool differs = !found || a->size() != b->size() || found->pixels > allowance.max_pixels;
    if (found) {
        comparison.differing_frames += differs ? 1 : 0;
        comparison.most_pixels = std::max(comparison.most_pixels, found->pixels);
        comparison.largest = std::max(comparison.largest, found->largest);
    }
    const bool is_first_difference = differs && !comparison.first_difference;
    if (is_first_difference) comparison.first_difference = {index, time_ms, found};
    for (std::size_t i = 0; i < frames.size(); ++i) {
        Comparison::Side& side = comparison.sides[i];
        if (frames[i]) ++side.frames;
        if (index > 0 && !is_first_difference) continue;
        side.shown = frames[i] ? *frames[i] : Image();
        if (found) side.size = side.shown.size();
    }
}

}  // namespace

Result<Comparison> compare_files(const std::string& a, const std::string& b, const Allowance& allowance) {
    REDOUBT_TRY_ASSIGN(const bool a_is_png, is_png(a));
    REDOUBT_TRY_ASSIGN(const bool b_is_png, is_png(b));
    REDOUBT_TRY_ASSIGN(const std::unique_ptr<VideoReader> a_reader, open_frames(a, a_is_png));
    REDOUBT_TRY_ASSIGN(const std::unique_ptr<VideoReader> b_reader, open_frames(b, b_is_png));
    if (a_is_png != b_is_png)
        return usage_error(fmt::format("{} is a PNG and {} is not; compare two PNGs or two videos",
                                       quote(a_is_png ? a : b), quote(a_is_png ? b : a)));

    Comparison comparison{.sides = {{{a}, {b}}}, .is_video = !a_is_png};
    while (true) {
        REDOUBT_TRY_ASSIGN(const Image* a_frame, a_reader->next());
        REDOUBT_TRY_ASSIGN(const Image* b_frame, b_reader->next());
        if (!a_frame && !b_frame) return comparison;
        if (a_frame && b_frame) add_times(comparison, a_reader->time_ms(), b_reader->time_ms());
        add_frames(comparison, {a_frame, b_frame}, (a_frame ? a_reader : b_reader)->time_ms(), allowance);
    }
}

}  // namespace redoubt::cli
