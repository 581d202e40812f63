#include "sim/village/overlay/canvas.hpp"

#include <algorithm>

namespace redoubt {
namespace {

CellRange cells_under(const Rect& plate, const Rect& view) {
    const Rect part = plate.clipped(view).moved(Spot{} - view.corner());
    if (part.empty()) return {0, 0, -1, -1};
    return {part.left / kTextCellPixels, part.top / kTextCellPixels, (part.right - 1) / kTextCellPixels,
            (part.bottom - 1) / kTextCellPixels};
}

}  // namespace

void OverlayCanvas::bold_arrow(Point from, Point to, Colour colour, int width) const {
    pen(kOverlayShadow).wide(width + 2).line(from, to);
    pen(colour).wide(width).arrow(from, to);
}

bool OverlayCanvas::label(Point at, std::string text, Colour colour, IfCrowded crowded) const {
    const Spot anchor = camera.to_picture(at);
    const Rect view = camera.viewport();
    if (!view.contains(anchor)) return true;
    const Size size = plate_size(text, dot());
    constexpr std::array<Spot, 9> kSteps{
        {{0, 0}, {1, 0}, {-1, 0}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}, {0, 1}, {0, -1}}};
    const Size pitch{size.width + 2 * kTextCellPixels, size.height + kTextCellPixels};
    for (const Spot step : std::span(kSteps).first(crowded == IfCrowded::leave_out ? 1 : kSteps.size())) {
        Rect plate = Rect::around(anchor + Spot{step.x * pitch.width, step.y * pitch.height}, size);
        plate = plate.moved({std::max(view.left - plate.left, 0) + std::min(view.right - plate.right, 0),
                             std::max(view.top - plate.top, 0) + std::min(view.bottom - plate.bottom, 0)});
        bool is_free = plate.clipped(view) == plate;
        text_cells.for_each_set(cells_under(plate, view), [&](int /*x*/, int /*y*/) { is_free = false; });
        if (!is_free) continue;
        text_cells.set(cells_under(plate, view));
        if (step != Spot{}) pen(colour).wide(1).line(anchor - Spot{0, size.height}, plate.centre());
        pen(colour).wide(dot()).tinted(215).text(plate.corner(), std::move(text));
        return true;
    }
    return false;
}

int OverlayCanvas::panel_dot() const {
    return std::max(1, std::min(camera.viewport().width() / 640, camera.viewport().height() / 320));
}

void OverlayCanvas::panel(PanelCorner corner, std::span<const PanelLine> lines) const {
    if (lines.empty()) return;
    const Rect view = camera.viewport();
    const int scale = panel_dot();
    const int line_height = plate_size("", scale).height;
    Size size{0, line_height * static_cast<int>(lines.size())};
    for (const PanelLine& line : lines) size.width = std::max(size.width, plate_size(line.text, scale).width);

    const int margin = 4 * scale;
    const bool is_left = corner == PanelCorner::top_left || corner == PanelCorner::bottom_left;
    const bool is_top = corner == PanelCorner::top_left || corner == PanelCorner::top_right;
    Spot at{is_left ? view.left + margin : view.right - margin - size.width,
            is_top ? view.top + margin : view.bottom - margin - size.height};
    const Rect plate = Rect::at(at, size).grown(scale);
    text_cells.set(cells_under(plate, view));
    pen(rgb(0x14101a)).wide(0).tinted(225).box(plate.corner(), Spot{plate.right, plate.bottom});
    for (const PanelLine& line : lines) {
        pen(line.colour).wide(scale).tinted(0).text(at, line.text);
        at.y += line_height;
    }
}

}  // namespace redoubt
