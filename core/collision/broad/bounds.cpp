#include "core/collision/broad/bounds.hpp"

namespace redoubt::broad {
namespace {

/// A product of two differences of coordinates needs 65 bits.
__extension__ using Wide = __int128;

}  // namespace

bool touches(const Disc& disc, const Bounds& box) {
    if (disc.radius < 0 || is_empty(box)) return false;
    const Wide dx = std::int64_t{std::clamp(disc.x, box.min_x, box.max_x)} - disc.x;
    const Wide dy = std::int64_t{std::clamp(disc.y, box.min_y, box.max_y)} - disc.y;
    return dx * dx + dy * dy <= Wide{disc.radius} * disc.radius;
}

bool touches(const Ray& ray, const Bounds& box) {
    if (!touches(bounds_of(ray), box)) return false;
    // The only separating axis left is the ray's normal: do the corners lie on both sides of its line?
    const Wide dx = std::int64_t{ray.to_x} - ray.from_x;
    const Wide dy = std::int64_t{ray.to_y} - ray.from_y;
    const Wide top = dx * (std::int64_t{box.min_y} - ray.from_y);
    const Wide bottom = dx * (std::int64_t{box.max_y} - ray.from_y);
    const Wide left = dy * (std::int64_t{box.min_x} - ray.from_x);
    const Wide right = dy * (std::int64_t{box.max_x} - ray.from_x);
    return std::min(top, bottom) <= std::max(left, right) && std::min(left, right) <= std::max(top, bottom);
}

Bounds bounds_of(const Disc& disc) {
    if (disc.radius < 0) return kNowhere;
    const std::int64_t radius = disc.radius;
    return {saturated(disc.x - radius), saturated(disc.y - radius), saturated(disc.x + radius),
            saturated(disc.y + radius)};
}

Bounds bounds_of(const Ray& ray) {
    return {std::min(ray.from_x, ray.to_x), std::min(ray.from_y, ray.to_y), std::max(ray.from_x, ray.to_x),
            std::max(ray.from_y, ray.to_y)};
}

}  // namespace redoubt::broad
