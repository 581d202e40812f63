#include "core/media/libav/pixels.hpp"

#include <algorithm>
#include <array>

namespace redoubt::libav {
namespace {

/// The unit of converting. Its fixed length lets the compiler vectorise the loops over it.
constexpr int kRun = 32;
using Run = std::array<Colour, kRun>;

std::uint8_t* row_of(const AVFrame& frame, int plane, int y) {
    return frame.data[plane] + std::ptrdiff_t{y} * frame.linesize[plane];
}

/// The pixels from (x, y) on, with the image's edges repeated.
Run run_at(const Image& image, int x, int y) {
    const Colour* first = &image.at(x, std::min(y, image.height() - 1));
    const int count = std::min(kRun, image.width() - x);
    Run run;
    std::fill(std::copy_n(first, count, run.begin()), run.end(), first[count - 1]);
    return run;
}

// BT.709's matrix for the limited range, in 15 bits. Each row of chroma sums to zero, so grey has none.
void write_luma(const Run& run, std::uint8_t* out, int count) {
    std::array<std::uint8_t, kRun> luma{};
    for (int i = 0; i < kRun; ++i)
        luma[i] = static_cast<std::uint8_t>(
            (5983 * run[i].r + 20127 * run[i].g + 2032 * run[i].b + (33 << 14)) >> 15);
    std::copy_n(luma.begin(), count, out);
}

void write_chroma(const Run& upper, const Run& lower, std::uint8_t* blue, std::uint8_t* red, int count) {
    std::array<std::uint8_t, kRun / 2> cb{};
    std::array<std::uint8_t, kRun / 2> cr{};
    for (std::size_t i = 0; i < kRun / 2; ++i) {
        const int r = upper[2 * i].r + upper[2 * i + 1].r + lower[2 * i].r + lower[2 * i + 1].r;
        const int g = upper[2 * i].g + upper[2 * i + 1].g + lower[2 * i].g + lower[2 * i + 1].g;
        const int b = upper[2 * i].b + upper[2 * i + 1].b + lower[2 * i].b + lower[2 * i + 1].b;
        cb[i] = static_cast<std::uint8_t>((-3298 * r - 11094 * g + 14392 * b + (257 << 16)) >> 17);
        cr[i] = static_cast<std::uint8_t>((14392 * r - 13072 * g - 1320 * b + (257 << 16)) >> 17);
    }
    std::copy_n(cb.begin(), count, blue);
    std::copy_n(cr.begin(), count, red);
}

void write_yuv(const Image& image, Spot corner, int width, AVFrame& frame) {
    const auto [x, y] = corner;
    const int count = width + width % 2;
    const Run upper = run_at(image, x, y);
    const Run lower = run_at(image, x, y + 1);
    write_luma(upper, row_of(frame, 0, y) + x, count);
    write_luma(lower, row_of(frame, 0, y + 1) + x, count);
    write_chroma(upper, lower, row_of(frame, 1, y / 2) + x / 2, row_of(frame, 2, y / 2) + x / 2, count / 2);
}

}  // namespace

void convert_pixels(const Image& image, const Rect& part, Palette& palette, AVFrame& frame) {
    if (frame.format == AV_PIX_FMT_YUV420P) {
        REDOUBT_ASSERT(part.left % 2 == 0 && part.top % 2 == 0);
        for (int y = part.top; y < part.bottom; y += 2) {
            for (int x = part.left; x < part.right; x += kRun)
                write_yuv(image, {x, y}, std::min(kRun, part.right - x), frame);
        }
        return;
    }
    const auto packed = [](Colour c) { return 0xff000000U | hex_of(c); };
    if (frame.format == AV_PIX_FMT_PAL8) {
        auto* entries = reinterpret_cast<std::uint32_t*>(frame.data[1]);
        std::fill(std::ranges::transform(palette.colours(), entries, packed).out, entries + AVPALETTE_COUNT,
                  packed({}));
    }
    for (int y = part.top; y < part.bottom; ++y) {
        const std::span<const Colour> pixels(&image.at(part.left, y), part.width());
        std::uint8_t* row = row_of(frame, 0, y);
        if (frame.format == AV_PIX_FMT_PAL8)
            std::ranges::transform(pixels, row + part.left, [&](Colour c) { return palette.index_of(c); });
        else
            std::ranges::transform(pixels, reinterpret_cast<std::uint32_t*>(row) + part.left, packed);
    }
}

}  // namespace redoubt::libav
