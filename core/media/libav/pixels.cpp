#include "core/media/libav/pixels.hpp"

#include <algorithm>
#include <array>

#include "core/math/integer.hpp"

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

constexpr std::size_t kMostColours = 256;

/// With one index to spare, the encoder can leave the pixels that did not change transparent.
constexpr std::size_t kChosenColours = kMostColours - 1;

struct Candidate {
    Colour colour;
    std::int64_t weight;
    int error = 1 << 20;
};

int distance(Colour a, Colour b) {
    const auto square = [](int x) { return x * x; };
    return 3 * square(a.r - b.r) + 4 * square(a.g - b.g) + 2 * square(a.b - b.b);
}

/// Takes the commonest colour, and then again and again the one that is served worst. So every entry is a
/// colour of the art, and flat areas stay exact. Area counts by its root, or bullets would lose to grass.
std::vector<Colour> pick_colours(std::span<Candidate> candidates) {
    std::vector<Colour> picked;
    while (picked.size() < kChosenColours) {
        const auto loss = [](const Candidate& candidate) { return candidate.weight * candidate.error; };
        picked.push_back(std::ranges::max_element(candidates, {}, loss)->colour);
        for (Candidate& candidate : candidates)
            candidate.error = std::min(candidate.error, distance(candidate.colour, picked.back()));
    }
    return picked;
}

/// Spreads the spare entries over the colour cube, for the frames that were not counted.
void fill_spare_entries(std::vector<Colour>& colours) {
    int side = 6;
    while (side > 1 && colours.size() + static_cast<std::size_t>(side * side * side) > kChosenColours) --side;
    if (side == 1) return;
    const auto level = [&](int step) { return static_cast<std::uint8_t>(step % side * 255 / (side - 1)); };
    for (int i = 0; i < side * side * side; ++i)
        colours.push_back({level(i / side / side), level(i / side), level(i), 255});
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

void Palette::count(const Image& image) {
    constexpr std::size_t kMostExact = 1 << 16;
    const std::span<const Colour> pixels = image.pixels();
    for (std::size_t start = 0, end = 0; start < pixels.size(); start = end) {
        const Colour colour = pixels[start];
        while (end < pixels.size() && pixels[end] == colour) ++end;
        std::uint32_t key = hex_of(colour);
        // Past the bound, new colours are counted at five bits a channel.
        if (counts_.size() >= kMostExact && !counts_.contains(key)) key = (key & 0xf8f8f8) | 0x040404;
        counts_[key] += static_cast<std::int64_t>(end - start);
    }
}

void Palette::choose() {
    REDOUBT_ASSERT(has_counts());
    cache_.resize(1U << kCacheBits);
    std::vector<Candidate> candidates;
    candidates.reserve(counts_.size());
    for (const auto& [hex, pixels] : counts_) candidates.push_back({rgb(hex), isqrt(pixels)});
    std::ranges::sort(candidates, {}, [](const Candidate& candidate) { return hex_of(candidate.colour); });
    if (candidates.size() > kMostColours) {
        colours_ = pick_colours(candidates);
        return;
    }
    std::ranges::transform(candidates, std::back_inserter(colours_), &Candidate::colour);
    fill_spare_entries(colours_);
}

std::uint8_t Palette::search(Colour colour) const {
    const auto nearest =
        std::ranges::min_element(colours_, {}, [&](Colour c) { return distance(c, colour); });
    return static_cast<std::uint8_t>(nearest - colours_.begin());
}

}  // namespace redoubt::libav
