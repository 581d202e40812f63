#include "core/media/libav/palette.hpp"

#include <algorithm>
#include <array>

#include "core/math/integer.hpp"

namespace redoubt::libav {
namespace {

constexpr std::size_t kMostColours = 256;

/// With one index to spare, the encoder can leave the pixels that did not change transparent.
constexpr std::size_t kChosenColours = kMostColours - 1;

struct Shade {
    Colour colour;
    std::int64_t pixels;
};

int distance(Colour a, Colour b) {
    const auto square = [](int x) { return x * x; };
    return 3 * square(a.r - b.r) + 4 * square(a.g - b.g) + 2 * square(a.b - b.b);
}

/// Takes the commonest colour, and then again and again the one that is served worst. So every entry is a
/// colour of the art, and flat areas stay exact. Area counts by its root, or bullets would lose to grass.
std::vector<Colour> pick_colours(std::span<const Shade> shades) {
    struct Candidate {
        Colour colour;
        std::int64_t weight;
        int error;
    };
    std::vector<Candidate> candidates;
    candidates.reserve(shades.size());
    for (const Shade& shade : shades) candidates.push_back({shade.colour, isqrt(shade.pixels), 1 << 20});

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

void ColourCounts::add(const Image& image) {
    constexpr std::size_t kMostExact = 1 << 16;
    const std::span<const Colour> pixels = image.pixels();
    for (std::size_t start = 0, end = 0; start < pixels.size(); start = end) {
        const Colour colour = pixels[start];
        while (end < pixels.size() && pixels[end] == colour) ++end;
        auto key = static_cast<std::uint32_t>(colour.r << 16 | colour.g << 8 | colour.b);
        // Past the bound, new colours are counted at five bits a channel.
        if (counts_.size() >= kMostExact && !counts_.contains(key)) key = (key & 0xf8f8f8) | 0x040404;
        counts_[key] += static_cast<std::int64_t>(end - start);
    }
}

std::vector<Colour> ColourCounts::choose_palette() const {
    std::vector<std::pair<std::uint32_t, std::int64_t>> sorted(counts_.begin(), counts_.end());
    std::ranges::sort(sorted);
    std::vector<Shade> shades;
    shades.reserve(sorted.size());
    for (const auto& [key, pixels] : sorted) shades.push_back({rgb(key), pixels});
    if (shades.size() > kMostColours) return pick_colours(shades);

    std::vector<Colour> colours(shades.size());
    std::ranges::transform(shades, colours.begin(), &Shade::colour);
    fill_spare_entries(colours);
    return colours;
}

Palette::Palette(std::vector<Colour> colours) : colours_(std::move(colours)), answers_(1U << kAnswerBits) {
    REDOUBT_ASSERT(!colours_.empty() && colours_.size() <= kMostColours);
}

std::uint8_t Palette::search(Colour colour) const {
    const auto nearest =
        std::ranges::min_element(colours_, {}, [&](Colour c) { return distance(c, colour); });
    return static_cast<std::uint8_t>(nearest - colours_.begin());
}

}  // namespace redoubt::libav
