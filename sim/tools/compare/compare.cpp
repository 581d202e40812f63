#include "sim/tools/compare/compare.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <utility>

#include <fmt/format.h>

#include "core/gfx/difference.hpp"
#include "core/io/file.hpp"
#include "core/io/pending_file.hpp"
#include "core/io/text.hpp"
#include "core/io/utf8.hpp"
#include "core/media/media.hpp"
#include "core/media/png.hpp"

namespace redoubt {
namespace {

class PngReader final : public VideoReader {
public:
    explicit PngReader(Image image) : image_(std::move(image)) {}

    Result<const Image*> next() override { return std::exchange(taken_, true) ? nullptr : &image_; }
    std::int64_t time_ms() const override { return 0; }

private:
    Image image_;
    bool taken_ = false;
};

/// A pipe cannot be looked into and then read, so it is taken for a PNG.
Result<bool> is_png(const std::string& path) {
    if (is_stream(path)) return true;
    std::ifstream file(path, std::ios::binary);
    if (!file) return cannot_read(path, last_error());
    std::string opening(4, '\0');
    file.read(opening.data(), std::ssize(opening));
    return opening == "\x89PNG" || extension_of(path) == ".png";
}

Result<std::unique_ptr<VideoReader>> open_frames(const std::string& path, bool as_png) {
    if (!as_png) return open_video(path);
    constexpr std::size_t kMaxPngBytes = std::size_t{1} << 30;
    REDOUBT_TRY_ASSIGN(const std::string bytes, read_file(path, kMaxPngBytes));
    REDOUBT_TRY_ASSIGN(Image image, decode_png(bytes, path));
    return {std::make_unique<PngReader>(std::move(image))};
}

/// A result, with each file's first differing frame (empty if it has ended), or else its first frame.
struct FrameComparison {
    CompareResult result;
    std::array<Image, 2> shown{};

    /// Takes in when the next frame of each file begins.
    void add_times(std::int64_t a_ms, std::int64_t b_ms) {
        // The coarsest clock is a GIF's, which counts in hundredths of a second.
        constexpr std::uint64_t kRoundingMs = 10;
        const auto [early, late] = std::minmax(a_ms, b_ms);
        const std::uint64_t apart = static_cast<std::uint64_t>(late) - static_cast<std::uint64_t>(early);
        if (apart > kRoundingMs && !result.timing_difference)
            result.timing_difference = {result.a.frames, a_ms, b_ms};
    }

    /// Takes in the next frame of each file. One that has ended has none.
    void add_frames(const Image* a, const Image* b, std::int64_t time_ms) {
        FrameDifference frame{std::max(result.a.frames, result.b.frames), time_ms};
        bool differs = true;
        if (a && b) {
            const ImageDifference found = difference(*a, *b, result.tolerance);
            differs = a->size() != b->size() || found.pixels > result.max_pixels;
            ++result.compared_frames;
            result.differing_frames += differs ? 1 : 0;
            result.max_differing_pixels = std::max(result.max_differing_pixels, found.pixels);
            result.max_channel_difference = std::max(result.max_channel_difference, found.largest);
            frame.pixels = found.pixels;
            frame.max_channel_difference = found.largest;
            frame.bounds = {found.bounds.left, found.bounds.top, found.bounds.width(), found.bounds.height()};
        }
        result.a.frames += a ? 1 : 0;
        result.b.frames += b ? 1 : 0;

        const bool is_first_difference = differs && !result.first_difference;
        if (is_first_difference) result.first_difference = frame;
        if (frame.frame > 0 && !is_first_difference) return;
        shown = {a ? *a : Image(), b ? *b : Image()};
        if (!a || !b) return;
        result.a = {result.a.file, a->width(), a->height(), result.a.frames};
        result.b = {result.b.file, b->width(), b->height(), result.b.frames};
    }
};

std::string verdict_label(const FrameComparison& comparison) {
    const CompareResult& result = comparison.result;
    const std::optional<FrameDifference>& first = result.first_difference;
    const std::string frame = result.is_video() ? fmt::format("Frame {}: ", first ? first->frame : 0) : "";
    if (!first && result.timing_difference) return "The same frames, at different times";
    if (!first)
        return frame + (result.max_channel_difference == 0 ? "No difference"
                                                           : "No difference beyond what is allowed");
    if (!first->pixels) return frame + (comparison.shown[0].size() == Size{} ? "Only in B" : "Only in A");
    const std::string pixels = counted(*first->pixels, "differing pixel");
    if (result.sizes_differ()) return frame + "Different sizes, " + pixels;
    return fmt::format("{}{}, off by up to {}", frame, pixels, first->max_channel_difference.value_or(0));
}

Result<> write_difference_sheets(const FrameComparison& comparison, CommandFiles& files) {
    constexpr const char* kSignature = "redoubt compare";
    const CompareResult& result = comparison.result;
    if (result.pictures.empty()) return {};
    const auto label = [](char letter, const ComparedFile& side) {
        // The font has only ASCII, and a row of empty boxes is worse than no name.
        const bool is_legible = utf8::find_non_ascii(side.file) == std::string_view::npos;
        return fmt::format("{}{} ({} x {})", letter, is_legible ? ": " + printable(side.file) : "",
                           side.width, side.height);
    };
    const Image sheet =
        draw_difference_sheet(comparison.shown[0], comparison.shown[1], result.tolerance,
                              {label('A', result.a), label('B', result.b), verdict_label(comparison)});
    REDOUBT_TRY_ASSIGN(const std::string png, encode_png(sheet, std::array{PngText{"Software", kSignature}}));
    for (const std::string& path : result.pictures) {
        // After `-o *.png`, the picture that is there is a golden one.
        REDOUBT_TRY(check_signed(path, kSignature) ? files.write(path, png)
                                                   : files.write_keeping_previous(path, png));
    }
    return {};
}

}  // namespace

Result<CompareResult> compare_pictures(const CompareOptions& options, ToolContext& context) {
    const auto& [a, b, tolerance, max_pixels, outputs] = options;
    context.files.note_input(a);
    context.files.note_input(b);
    REDOUBT_TRY_ASSIGN(const bool a_is_png, is_png(a));
    REDOUBT_TRY_ASSIGN(const bool b_is_png, is_png(b));
    REDOUBT_TRY_ASSIGN(const std::unique_ptr<VideoReader> a_reader, open_frames(a, a_is_png));
    REDOUBT_TRY_ASSIGN(const std::unique_ptr<VideoReader> b_reader, open_frames(b, b_is_png));
    if (a_is_png != b_is_png)
        return usage_error("{} is a PNG and {} is not; compare two PNGs or two videos",
                           quote(a_is_png ? a : b), quote(a_is_png ? b : a));

    FrameComparison comparison{{.kind = a_is_png ? "picture" : "video",
                                .a = {a},
                                .b = {b},
                                .tolerance = tolerance,
                                .max_pixels = max_pixels,
                                .pictures = outputs}};
    while (true) {
        REDOUBT_TRY_ASSIGN(const Image* a_frame, a_reader->next());
        REDOUBT_TRY_ASSIGN(const Image* b_frame, b_reader->next());
        if (!a_frame && !b_frame) break;
        if (a_frame && b_frame) comparison.add_times(a_reader->time_ms(), b_reader->time_ms());
        comparison.add_frames(a_frame, b_frame, (a_frame ? a_reader : b_reader)->time_ms());
    }
    REDOUBT_TRY(write_difference_sheets(comparison, context.files));
    return std::move(comparison.result);
}

}  // namespace redoubt
