#include "sim/village/view/poses.hpp"

#include "core/gfx/transform.hpp"
#include "sim/village/view/art.hpp"

namespace redoubt {

Image outlined(const Image& pose) {
    Image result({pose.width() + 2, pose.height() + 2});
    for (int y = 0; y < pose.height(); ++y) {
        for (int x = 0; x < pose.width(); ++x) {
            if (pose.at(x, y).a == 0) continue;
            result.at(x + 1, y) = result.at(x, y + 1) = result.at(x + 2, y + 1) = result.at(x + 1, y + 2) =
                kInk;
        }
    }
    paste(result, pose, {1, 1});
    return result;
}

Image squashed(const Image& pose, int rows) {
    const int waist = pose.height() - 2;
    return painted(pose.size(),
                   [&](int x, int y) { return pixel_or_clear(pose, x, y < waist ? y - rows : y); });
}

Image stepping(const Image& pose, int side) {
    const int knee = pose.height() - 2;
    return painted(pose.size(), [&](int x, int y) {
        const bool lifted = y >= knee && (2 * x + 1 - pose.width()) * side > 0;
        return pixel_or_clear(pose, x, lifted ? y + 1 : y);
    });
}

void stand(Image& frame, const Image& pose, int bottom) {
    paste(frame, pose, {(frame.width() - pose.width()) / 2, bottom - pose.height()});
}

Image shadow_frame(Size frame, Size oval, int y) {
    constexpr Colour kShadow = rgb(0x241a38).faded(72);
    const int radius = oval.width * oval.height;
    return painted(frame, [&](int column, int row) {
        const int dx = (2 * column + 1 - frame.width) * oval.height;
        const int dy = (2 * (row - y) + 1) * oval.width;
        return dx * dx + dy * dy <= radius * radius ? kShadow : Colour{};
    });
}

}  // namespace redoubt
