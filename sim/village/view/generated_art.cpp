#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

#include "core/gfx/transform.hpp"
#include "core/math/random.hpp"
#include "sim/village/view/art.hpp"

namespace redoubt {
namespace {

constexpr Colour kLight = rgb(0xfff6d8).faded(110);
constexpr Colour kShade = rgb(0x2e1a48).faded(90);

Pcg32 random_for(std::string_view kind) {
    std::uint64_t seed = 0;
    for (const char c : kind) seed = mix(seed, static_cast<unsigned char>(c));
    return Pcg32::seeded(seed);
}

/// Fills the columns from `inner` up to `outer`, counted from the middle, on both sides of row y.
void fill_both_sides(Image& image, int y, int inner, int outer, Colour colour) {
    const int middle = image.width() / 2;
    for (int x = inner; x < std::min(outer, middle); ++x)
        image.at(middle + x, y) = image.at(middle - 1 - x, y) = colour;
}

/// Lights a flat shape from the upper left.
Image shaded(const Image& flat) {
    return painted(flat.size(), [&](int x, int y) {
        const auto clear = [&](int dx, int dy) { return pixel_or_clear(flat, x + dx, y + dy).a == 0; };
        if (clear(0, -1)) return tinted(flat.at(x, y), kLight);
        return clear(1, 0) || clear(0, 1) || clear(1, 1) ? tinted(flat.at(x, y), kShade) : flat.at(x, y);
    });
}

}  // namespace

Colour generated_colour(std::string_view kind) {
    // Any hue, at the strength of the palette.
    constexpr int kSixth = 160;
    const auto hue = static_cast<int>(random_for(kind).below(6 * kSixth));
    const auto channel = [&](int offset) {
        const int distance = std::abs((hue + offset * kSixth) % (6 * kSixth) - 3 * kSixth);
        return static_cast<std::uint8_t>(64 + std::clamp(distance - kSixth, 0, kSixth));
    };
    return {channel(0), channel(4), channel(2), 255};
}

Image generated_creature(std::string_view kind, bool from_behind) {
    constexpr int kFeet = 12;
    Pcg32 random = random_for(kind);
    random.next();
    const Colour colour = generated_colour(kind);
    Image flat({14, kFeet + 2});

    const int top = random.between<int>(2, 4);
    int half_width = random.between<int>(3, 4);
    const int horn = random.between<int>(0, half_width - 1);
    for (int y = top - random.between<int>(1, 2); y < top; ++y)
        fill_both_sides(flat, y, horn, horn + 1, colour);
    const int arms = random.between<int>(top + 2, kFeet - 3);
    for (int y = top; y < kFeet; ++y) {
        fill_both_sides(flat, y, 0, half_width + (y == arms || y == arms + 1 ? 2 : 0), colour);
        if ((y - top) % 2 == 0)
            half_width = std::clamp(half_width + random.between<int>(y == top ? 1 : -1, 1), 3, 6);
    }
    const int leg = random.between<int>(1, 2);
    for (int y = kFeet; y < flat.height(); ++y) fill_both_sides(flat, y, leg, leg + 2, colour);

    // A second colour tells apart two kinds whose first ones are close.
    const Colour belly = generated_colour(std::string(kind) + " belly");
    for (const int y : {kFeet - 2, kFeet - 1}) fill_both_sides(flat, y, 0, 3, belly);

    Image creature = shaded(flat);
    if (from_behind) return creature;
    const int eye = random.between<int>(0, 1);
    for (const int y : {top + 2, top + 3}) fill_both_sides(creature, y, eye, eye + 2, kWhite);
    fill_both_sides(creature, top + 3, eye, eye + 1, kInk);
    fill_both_sides(creature, top + 5, 0, random.between<int>(1, 2), kInk);
    return creature;
}

Image generated_idol(std::string_view kind, bool firing) {
    Pcg32 random = random_for(kind);
    random.next();
    const Colour colour = generated_colour(kind);
    Image flat({14, 10});
    // Bands of two rows. The upper two may part into prongs, and the third holds the eyes.
    for (int top = 0; top < flat.height(); top += 2) {
        const int inner = top < 4 ? random.between<int>(0, 2) : 0;
        const int outer = random.between<int>(top == 0 ? inner + 1 : 3, top < 8 ? 7 : 4);
        for (const int y : {top, top + 1}) fill_both_sides(flat, y, inner, outer, colour);
    }
    Image idol = shaded(flat);
    for (const int y : {4, 5}) fill_both_sides(idol, y, 1, 2, firing ? kWhite : kInk);
    fill_both_sides(idol, 7, 0, 2, kInk);
    return firing ? tinted(idol, kLight) : idol;
}

Image generated_bullet(std::string_view kind) {
    const std::array rings{kWhite, tinted(generated_colour(kind), kLight), generated_colour(kind), Colour{},
                           Colour{}};
    return painted({5, 5}, [&](int x, int y) { return rings[std::abs(x - 2) + std::abs(y - 2)]; });
}

}  // namespace redoubt
