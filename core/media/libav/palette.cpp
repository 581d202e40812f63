#include <algorithm>

#include "core/math/integer.hpp"
#include "core/media/libav/pixels.hpp"

namespace redoubt::libav {
namespace {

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
