#include "core/gfx/sprite.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/gfx/transform.hpp"
#include "core/math/random.hpp"

namespace redoubt {
namespace {

Sprite::Run find_run(std::span<const Colour> row) {
    Sprite::Run run{0, static_cast<int>(row.size())};
    while (run.begin < run.end && row[run.begin].a == 0) ++run.begin;
    while (run.begin < run.end && row[run.end - 1].a == 0) --run.end;
    run.opaque =
        std::all_of(row.begin() + run.begin, row.begin() + run.end, [](Colour c) { return c.a == 255; });
    return run;
}

std::vector<std::uint64_t> find_opaque_bits(const Image& image, const Rect& visible_bounds) {
    if (visible_bounds.width() > 64) return {};
    std::vector<std::uint64_t> rows(image.height());
    for_each_spot(visible_bounds, [&](int x, int y) {
        rows[y] |= std::uint64_t{image.at(x, y).a == 255} << (x - visible_bounds.left);
    });
    return rows;
}

Image styled(const Image& image, const SpriteStyle& style) {
    Image result =
        style.wash.a == 0 ? scaled(image, style.size) : scaled(tinted(image, style.wash), style.size);
    if (style.heading != SpriteStyle::kUnturned) result = turned(result, style.heading);
    return result;
}

}  // namespace

Sprite::Sprite(Image image)
    : image_(std::move(image)),
      runs_(image_.height()),
      visible_bounds_{image_.width(), image_.height(), 0, 0} {
    const std::size_t width = image_.width();
    for (int y = 0; y < image_.height(); ++y) {
        const std::span<const Colour> row = image_.pixels().subspan(y * width, width);
        const bool translucent = std::ranges::any_of(row, [](Colour c) { return c.a != 0 && c.a != 255; });
        if (bands_.empty() || bands_.back().translucent != translucent) bands_.push_back({y, y, translucent});
        ++bands_.back().bottom;

        const Run run = runs_[y] = find_run(row);
        if (run.begin == run.end) continue;
        visible_bounds_ = {std::min(visible_bounds_.left, run.begin), std::min(visible_bounds_.top, y),
                           std::max(visible_bounds_.right, run.end), y + 1};
    }
    opaque_bits_ = find_opaque_bits(image_, visible_bounds_);
}

std::size_t SpriteCache::KeyHash::operator()(const Key& key) const noexcept {
    const auto shape =
        std::bit_cast<std::uint64_t>(key.style.size) + std::bit_cast<std::uint32_t>(key.style.wash);
    return mix(std::hash<const Image*>{}(key.image) + shape, std::bit_cast<std::uint64_t>(key.style.heading));
}

const Sprite& SpriteCache::get(const Image& image, const SpriteStyle& style) {
    const Key key{&image, style};
    if (const auto found = sprites_.find(key); found != sprites_.end()) return found->second;
    const Sprite& sprite = sprites_.emplace(key, styled(image, style)).first->second;
    bytes_ += sprite.image().pixels().size_bytes();
    return sprite;
}

bool SpriteCache::trim(std::size_t max_bytes) {
    if (bytes_ <= max_bytes) return false;
    sprites_.clear();
    bytes_ = 0;
    return true;
}

}  // namespace redoubt
