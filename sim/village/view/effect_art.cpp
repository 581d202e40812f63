#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/gfx/transform.hpp"
#include "core/math/integer.hpp"
#include "sim/village/view/art.hpp"
#include "sim/village/view/noise.hpp"

namespace redoubt {
namespace {

/// Colours from the rim of an effect to its core.
using Ramp = std::array<Colour, 5>;

// Translucent, so that whoever is caught in them still shows.
constexpr Ramp kFire{rgb(0xbb3e38).faded(215), rgb(0xe2603f).faded(205), rgb(0xf2923d).faded(200),
                     rgb(0xf8c64b).faded(200), rgb(0xfdf3b8).faded(200)};
constexpr Ramp kFrost{rgb(0x3f78bd).faded(190), rgb(0x62b4de).faded(200), rgb(0x8fd4ea).faded(200),
                      rgb(0xb5e8f0).faded(210), rgb(0xffffff).faded(220)};
constexpr Ramp kSmoke{rgb(0x453b4d).faded(150), rgb(0x6b6370).faded(170), rgb(0x968f96).faded(180),
                      rgb(0xe2603f).faded(200), rgb(0xf2923d).faded(200)};
constexpr Ramp kDust{rgb(0xc4bdb6).faded(200), rgb(0xf6eedc).faded(225), rgb(0xf6eedc).faded(225),
                     rgb(0xffffff).faded(235), rgb(0xffffff).faded(235)};

/// An attack lies over its targets for half a second, so it is fainter still.
constexpr unsigned kAttackOpacity = 170;

/// Clear up to a heat of 0, and the core's colour from 200.
Colour by_heat(const Ramp& ramp, int heat) { return heat <= 0 ? Colour{} : ramp[std::min(heat / 50, 4)]; }

/// From the middle of a square: 256 at the middle of each side.
int distance_from_middle(int side, int x, int y) {
    const std::int64_t dx = (2 * x + 1 - side) * 256 / side;
    const std::int64_t dy = (2 * y + 1 - side) * 256 / side;
    return static_cast<int>(isqrt(dx * dx + dy * dy));
}

/// Five frames, whose pixels are `paint(x, y, step)`.
std::vector<Image> animated(Size size, const auto& paint) {
    std::vector<Image> frames(5);
    for (int step = 0; step < std::ssize(frames); ++step)
        frames[step] = painted(size, [&](int x, int y) { return paint(x, y, step); });
    return frames;
}

}  // namespace

std::vector<Image> paint_jet(Size size) {
    constexpr std::array kLengths{190, 270, 270, 270, 270};
    constexpr std::array kCooling{0, 0, 0, 20, 80};
    return animated(size, [&](int x, int y, int step) {
        const int along = x * 256 / size.width;
        const int across = std::abs(2 * y + 1 - size.height) * 256 / size.height;
        const int width = std::min(80 + along * 3 / 2, 230);
        const int tip = std::max(0, along + 70 - kLengths[step]) * 3;
        const int flicker =
            smooth_noise((x - step * 14) / 2, y, x / 128) / 2 + smooth_noise(x - step * 9, y, 1) / 4;
        const int heat = 250 - across * 250 / width - tip - kCooling[step] + flicker;
        return by_heat(kFire, heat).faded(kAttackOpacity);
    });
}

std::vector<Image> paint_frost(Size size) {
    return animated(size, [&](int x, int y, int step) {
        const int across = std::abs(2 * y + 1 - size.height) * 256 / size.height;
        const int spike = std::abs(y % 6 - 3) * 18;
        const int behind_front = 170 + step * 34 - across * across / 520 - spike - x * 256 / size.width;
        const int heat =
            behind_front < 0 ? 0 : 250 - behind_front * 3 / 2 + smooth_noise(x * 2, y * 2, step) / 3;
        return by_heat(kFrost, heat).faded(kAttackOpacity);
    });
}

std::vector<Image> paint_explosion(int side) {
    constexpr std::array kRadii{120, 190, 220, 225, 228};
    constexpr std::array kHollows{0, 0, 40, 110, 165};
    return animated({side, side}, [&](int x, int y, int step) {
        const int distance = distance_from_middle(side, x, y) + smooth_noise(x, y, 2) / 4;
        const int depth = std::min(kRadii[step] - distance, step < 2 ? 256 : distance - kHollows[step]);
        return by_heat(step < 3 ? kFire : kSmoke, depth * (step == 1 || step == 2 ? 2 : 3));
    });
}

std::vector<Image> paint_puff(int side) {
    return animated({side, side}, [&](int x, int y, int step) {
        const int from_ring = std::abs(distance_from_middle(side, x, y) - 70 - step * 33);
        return by_heat(kDust, (85 - step * 20 - from_ring + smooth_noise(x * 3 / 2, y * 3 / 2, 3) / 3) * 3);
    });
}

}  // namespace redoubt
