#include "core/gfx/difference.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <utility>
#include <vector>

#include "core/gfx/font.hpp"

namespace redoubt {
namespace {

/// The largest difference of a channel there, or 0 if either image lacks that pixel.
int distance_at(const Image& a, const Image& b, Spot spot) {
    if (!a.bounds().contains(spot) || !b.bounds().contains(spot)) return 0;
    const Colour p = a.at(spot.x, spot.y);
    const Colour q = b.at(spot.x, spot.y);
    return std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b), std::abs(p.a - q.a)});
}

bool is_same_row(const Image& a, const Image& b, int y) {
    return a.width() == b.width() && y < std::min(a.height(), b.height()) &&
           std::memcmp(&a.at(0, y), &b.at(0, y), a.width() * sizeof(Colour)) == 0;
}

/// The size that holds both images.
Size joint_size(const Image& a, const Image& b) {
    return {std::max(a.width(), b.width()), std::max(a.height(), b.height())};
}

/// Whether a channel there is more than `tolerance` apart, or only one image reaches that far.
bool differs_at(const Image& a, const Image& b, Spot spot, int tolerance) {
    return a.bounds().contains(spot) != b.bounds().contains(spot) || distance_at(a, b, spot) > tolerance;
}

constexpr Size kSmallestPanel{640, 240};
constexpr int kLargestPanelSide = 2048;
constexpr int kMargin = 16;
constexpr int kZoom = 12;
constexpr int kClusterCell = 16;
constexpr int kDot = 2;
constexpr int kLabelHeight = kTextHeight * kDot + 6;
constexpr Colour kPaper = rgb(0x16181d);
constexpr Colour kInk = rgb(0xf0f0f0);

/// An image's pixels become `up` / `down` as many of a panel's. One of the two is 1.
struct Scaling {
    int up = 1;
    int down = 1;

    Size of(Size size) const {
        return {(size.width * up + down - 1) / down, (size.height * up + down - 1) / down};
    }
    Rect of(Spot pixel) const { return Rect::at({pixel.x * up / down, pixel.y * up / down}, {up, up}); }
    Spot source(Spot spot) const { return {spot.x * down / up, spot.y * down / up}; }
};

Scaling scale_for(Size size) {
    const int side = std::max({size.width, size.height, 1});
    return {std::max(1, kSmallestPanel.width / side), (side + kLargestPanelSide - 1) / kLargestPanelSide};
}

void paint(Image& target, const Rect& area, const auto& colour_at) {
    for_each_spot(area.clipped(target.bounds()),
                  [&](int x, int y) { target.at(x, y) = colour_at(Spot{x, y}); });
}

void draw_box(Image& target, const Rect& inner) {
    DrawList list;
    list.clip_to(target.bounds());
    list.fill_between(inner.grown(2), inner, kClusterBox);
    rasterise(list.draws(), target, target.bounds(), default_kernels());
}

/// A text too long for `width` gets smaller letters, and then loses its end.
void draw_label(Image& sheet, std::string_view text, Spot panel, int width) {
    if (text.empty()) return;
    const Image letters = text_image(text, kInk);
    const int dot = letters.width() * kDot <= width ? kDot : 1;
    const Spot corner = panel - Spot{0, kLabelHeight};
    const Size size{std::min(width, letters.width() * dot), letters.height() * dot};
    paint(sheet, Rect::at(corner, size),
          [&](Spot p) { return over(letters.at((p.x - corner.x) / dot, (p.y - corner.y) / dot), kPaper); });
}

/// A pixel of the image over the chequer that lies at `place` on the sheet, which shows where it has none.
Colour seen(const Image& image, Spot pixel, Spot place) {
    const Colour chequer = rgb((place.x / 8 + place.y / 8) % 2 == 0 ? 0x30333a : 0x40444c);
    return image.bounds().contains(pixel) ? over(image.at(pixel.x, pixel.y), chequer) : chequer;
}

Colour dimmed(Colour c) {
    const auto grey = static_cast<std::uint8_t>(24 + (c.r * 3 + c.g * 6 + c.b) / 28);
    return {grey, grey, grey, 255};
}

struct Cluster {
    Rect bounds{};
    std::int64_t marks = 0;
};

Cluster joined(const Cluster& a, const Cluster& b) {
    if (a.marks == 0) return b;
    return {{std::min(a.bounds.left, b.bounds.left), std::min(a.bounds.top, b.bounds.top),
             std::max(a.bounds.right, b.bounds.right), std::max(a.bounds.bottom, b.bounds.bottom)},
            a.marks + b.marks};
}

/// The marks in each cell of a coarse grid become one cluster with those of the cells that it touches.
std::vector<Cluster> join_touching(std::vector<Cluster> cells, Size grid) {
    const auto at = [&](int x, int y) -> Cluster& { return cells[y * grid.width + x]; };
    std::vector<Cluster> clusters;
    for_each_spot(Rect::at({}, grid), [&](int first_x, int first_y) {
        if (at(first_x, first_y).marks == 0) return;
        Cluster& cluster = clusters.emplace_back();
        for (std::vector<Spot> open{Spot{first_x, first_y}}; !open.empty();) {
            const Rect around = Rect::around(open.back(), {3, 3}).clipped(Rect::at({}, grid));
            open.pop_back();
            for_each_spot(around, [&](int x, int y) {
                if (at(x, y).marks == 0) return;
                cluster = joined(cluster, std::exchange(at(x, y), {}));
                open.push_back({x, y});
            });
        }
    });
    return clusters;
}

/// Returns the differing pixel that is nearest to the middle of the largest cluster.
Spot draw_marks(Image& sheet, Spot corner, const Image& a, const Image& b, int tolerance,
                const Rect& bounds) {
    const Scaling scale = scale_for(joint_size(a, b));
    const auto for_each_mark = [&](const auto& visit) {
        for_each_spot(bounds, [&](int x, int y) {
            if (differs_at(a, b, {x, y}, tolerance)) visit(Spot{x, y}, scale.of(Spot{x, y}));
        });
    };
    const Size shown = scale.of(joint_size(a, b));
    const Size grid{shown.width / kClusterCell + 1, shown.height / kClusterCell + 1};
    std::vector<Cluster> cells(grid.area());
    for_each_mark([&](Spot /*pixel*/, const Rect& mark) {
        Cluster& cell = cells[mark.top / kClusterCell * grid.width + mark.left / kClusterCell];
        cell = joined(cell, {mark, 1});
    });
    const std::vector<Cluster> clusters = join_touching(std::move(cells), grid);
    for (const Cluster& cluster : clusters) draw_box(sheet, cluster.bounds.grown(6).moved(corner));

    const Rect largest = std::ranges::max(clusters, {}, &Cluster::marks).bounds;
    Spot focus;
    int least = std::numeric_limits<int>::max();
    // The marks come last, so that no box hides one.
    for_each_mark([&](Spot pixel, const Rect& mark) {
        paint(sheet, mark.moved(corner), [](Spot) { return kDifferingPixel; });
        const Spot off = mark.centre() - largest.centre();
        const int squared = off.x * off.x + off.y * off.y;
        if (squared >= least || !largest.contains(mark.corner())) return;
        least = squared;
        focus = pixel;
    });
    return focus;
}

/// Shows what lies round `pixel`, which is off centre where the frame ends.
void draw_close_up(Image& sheet, const Rect& room, const Image& image, Size frame, Spot pixel) {
    const Size shown{std::min(room.width() / kZoom, frame.width),
                     std::min(room.height() / kZoom, frame.height)};
    const Spot origin{std::clamp(pixel.x - shown.width / 2, 0, frame.width - shown.width),
                      std::clamp(pixel.y - shown.height / 2, 0, frame.height - shown.height)};
    const Scaling zoom{.up = kZoom};
    paint(sheet, Rect::at(room.corner(), zoom.of(shown)),
          [&](Spot p) { return seen(image, origin + zoom.source(p - room.corner()), p); });
    draw_box(sheet, zoom.of(pixel - origin).moved(room.corner()));
}

}  // namespace

ImageDifference difference(const Image& a, const Image& b, int tolerance) {
    const Size size = joint_size(a, b);
    ImageDifference found;
    for (int y = 0; y < size.height && size.width > 0; ++y) {
        if (is_same_row(a, b, y)) continue;
        for (int x = 0; x < size.width; ++x) {
            found.largest = std::max(found.largest, distance_at(a, b, {x, y}));
            if (!differs_at(a, b, {x, y}, tolerance)) continue;
            if (found.pixels++ == 0) found.bounds = Rect::at({x, y}, {1, 1});
            found.bounds = {std::min(found.bounds.left, x), found.bounds.top,
                            std::max(found.bounds.right, x + 1), y + 1};
        }
    }
    return found;
}

Image draw_difference_sheet(const Image& a, const Image& b, int tolerance, const DifferenceLabels& labels) {
    const Scaling scale = scale_for(joint_size(a, b));
    const Size shown = scale.of(joint_size(a, b));
    const Size panel{std::max(shown.width, kSmallestPanel.width),
                     std::max(shown.height, kSmallestPanel.height)};
    const Spot step{panel.width + kMargin, panel.height + kMargin + kLabelHeight};
    const Spot first{kMargin, kMargin + kLabelHeight};
    Image sheet({2 * step.x + kMargin, 2 * step.y + kMargin}, kPaper);

    const auto draw_panel = [&](Spot corner, std::string_view label, const Image& image, const auto& tint) {
        draw_label(sheet, label, corner, panel.width);
        paint(sheet, Rect::at(corner, shown),
              [&](Spot p) { return tint(seen(image, scale.source(p - corner), p)); });
    };
    const auto as_it_is = [](Colour colour) { return colour; };
    draw_panel(first, labels.a, a, as_it_is);
    draw_panel(first + Spot{step.x, 0}, labels.b, b, as_it_is);
    draw_panel(first + Spot{0, step.y}, labels.verdict, a, dimmed);

    const ImageDifference found = difference(a, b, tolerance);
    if (found.pixels == 0) return sheet;
    const Spot focus = draw_marks(sheet, first + Spot{0, step.y}, a, b, tolerance, found.bounds);
    const Rect left = Rect::at(first + step, {(panel.width - kMargin) / 2, panel.height});
    const Rect right = left.moved({left.width() + kMargin, 0});
    const std::string place = " at " + std::to_string(focus.x) + ", " + std::to_string(focus.y);
    draw_label(sheet, "A" + place, left.corner(), left.width());
    draw_label(sheet, "B" + place, right.corner(), right.width());
    draw_close_up(sheet, left, a, joint_size(a, b), focus);
    draw_close_up(sheet, right, b, joint_size(a, b), focus);
    return sheet;
}

}  // namespace redoubt
