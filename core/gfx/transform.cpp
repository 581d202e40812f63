#include "core/gfx/transform.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "core/math/integer.hpp"

namespace redoubt {
namespace {

/// Weights along one axis add up to this, so a byte times a weight from each axis fits 32 bits.
constexpr int kWeightBits = 12;
constexpr int kWholeWeight = 1 << kWeightBits;

/// The mean of pixels whose weights add up to kWholeWeight squared.
struct Mean {
    std::array<std::uint32_t, 4> sums{};

    void add(Colour c, std::uint32_t weight) {
        sums = {sums[0] + c.r * weight, sums[1] + c.g * weight, sums[2] + c.b * weight,
                sums[3] + c.a * weight};
    }
    std::uint8_t channel(int i) const {
        return static_cast<std::uint8_t>((sums[i] + kWholeWeight * kWholeWeight / 2) >> (2 * kWeightBits));
    }
    Colour colour() const { return {channel(0), channel(1), channel(2), channel(3)}; }
};

/// An old pixel's share in a new one, along one axis.
struct Tap {
    int index;
    std::uint32_t weight;
};

/// For each of `to` new pixels, its shares of `from` old ones.
std::vector<std::vector<Tap>> area_taps(std::int64_t from, std::int64_t to) {
    std::vector<std::vector<Tap>> taps(to);
    for (std::int64_t i = 0; i < to; ++i) {
        // An old pixel is `to` long and a new one `from`. Rounding the running total keeps the sum exact.
        const auto weight_before = [&](std::int64_t old) {
            return round_div(std::clamp<std::int64_t>(old * to - i * from, 0, from) * kWholeWeight, from);
        };
        for (std::int64_t old = i * from / to; old * to < (i + 1) * from; ++old) {
            const auto weight = static_cast<std::uint32_t>(weight_before(old + 1) - weight_before(old));
            taps[i].push_back({static_cast<int>(old), weight});
        }
    }
    return taps;
}

/// Interpolates between the four pixels around a place given in 1/kWholeWeight pixel.
Colour sample(const Image& image, int x, int y) {
    const int left = x >> kWeightBits;
    const int top = y >> kWeightBits;
    const std::uint32_t right_share = x & (kWholeWeight - 1);
    const std::uint32_t lower_share = y & (kWholeWeight - 1);
    Mean mean;
    for (const Tap row : {Tap{top, kWholeWeight - lower_share}, Tap{top + 1, lower_share}}) {
        mean.add(pixel_or_clear(image, left, row.index), row.weight * (kWholeWeight - right_share));
        mean.add(pixel_or_clear(image, left + 1, row.index), row.weight * right_share);
    }
    return mean.colour();
}

}  // namespace

Image scaled(const Image& image, Size size) {
    if (image.bounds().empty()) return Image(size);
    const auto columns = area_taps(image.width(), size.width);
    const auto rows = area_taps(image.height(), size.height);
    return painted(size, [&](int x, int y) {
        if (rows[y].size() == 1 && columns[x].size() == 1)
            return image.at(columns[x][0].index, rows[y][0].index);
        Mean mean;
        for (const Tap row : rows[y]) {
            for (const Tap column : columns[x])
                mean.add(image.at(column.index, row.index), row.weight * column.weight);
        }
        return mean.colour();
    });
}

Image turned(const Image& image, Spot heading) {
    REDOUBT_ASSERT(heading != Spot{});
    const std::int64_t longer =
        std::max(std::abs(std::int64_t{heading.x}), std::abs(std::int64_t{heading.y}));
    const std::int64_t along_x = std::int64_t{heading.x} * kWholeWeight / longer;
    const std::int64_t along_y = std::int64_t{heading.y} * kWholeWeight / longer;
    const std::int64_t length = isqrt(along_x * along_x + along_y * along_y);
    const auto cos = static_cast<int>(along_x * kWholeWeight / length);
    const auto sin = static_cast<int>(along_y * kWholeWeight / length);

    const auto extent = [&](int along, int across) {
        return static_cast<int>(ceil_div(along * std::abs(cos) + across * std::abs(sin), kWholeWeight));
    };
    const Size size{extent(image.width(), image.height()), extent(image.height(), image.width())};
    return painted(size, [&](int x, int y) {
        // In half pixels, since a centre may lie between two.
        const int dx = 2 * x + 1 - size.width;
        const int dy = 2 * y + 1 - size.height;
        return sample(image, (dx * cos + dy * sin + (image.width() - 1) * kWholeWeight) / 2,
                      (dy * cos - dx * sin + (image.height() - 1) * kWholeWeight) / 2);
    });
}

Image mirrored(const Image& image) {
    return painted(image.size(), [&](int x, int y) { return image.at(image.width() - 1 - x, y); });
}

Image transposed(const Image& image) {
    return painted({image.height(), image.width()}, [&](int x, int y) { return image.at(y, x); });
}

Image tinted(const Image& image, Colour wash) {
    return painted(image.size(), [&](int x, int y) { return tinted(image.at(x, y), wash); });
}

void paste(Image& target, const Image& source, Spot corner) {
    const Rect area = source.bounds().moved(corner).clipped(target.bounds());
    for_each_spot(area, [&](int x, int y) {
        target.at(x, y) = over(source.at(x - corner.x, y - corner.y), target.at(x, y));
    });
}

}  // namespace redoubt
