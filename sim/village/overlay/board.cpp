#include "sim/village/overlay/board.hpp"

#include <algorithm>

namespace redoubt {
namespace {

constexpr int kRoomCell = 4;

}  // namespace

TextRoom::TextRoom(const Rect& area)
    : area_(area),
      columns_(area.width() / kRoomCell + 1),
      taken_(static_cast<std::size_t>(columns_) * (area.height() / kRoomCell + 1)) {}

Rect TextRoom::cells_under(const Rect& wanted) const {
    const Rect part = wanted.clipped(area_).moved(Spot{} - area_.corner());
    if (part.empty()) return {};
    return {part.left / kRoomCell, part.top / kRoomCell, (part.right - 1) / kRoomCell + 1,
            (part.bottom - 1) / kRoomCell + 1};
}

bool TextRoom::claim(const Rect& wanted) {
    if (wanted.clipped(area_) != wanted) return false;
    const Rect cells = cells_under(wanted);
    for (int y = cells.top; y < cells.bottom; ++y) {
        for (int x = cells.left; x < cells.right; ++x) {
            if (taken_[y * columns_ + x]) return false;
        }
    }
    take(wanted);
    return true;
}

void TextRoom::take(const Rect& wanted) {
    const Rect cells = cells_under(wanted);
    for (int y = cells.top; y < cells.bottom; ++y) {
        for (int x = cells.left; x < cells.right; ++x) taken_[y * columns_ + x] = true;
    }
}

Rect Board::tiles_in_view() const {
    const Box box = camera.visible();
    return Rect{floor_tiles(box.min.x), floor_tiles(box.min.y), floor_tiles(box.max.x) + 1,
                floor_tiles(box.max.y) + 1}
        .clipped({0, 0, game().map.width, game().map.height});
}

int Board::stroke() const { return std::min(1 + (tile_pixels() + 64) / 96, 4); }

int Board::dot() const { return tile_pixels() < 60 ? 1 : std::max(2, stroke() - 1); }

void Board::bold_arrow(Point from, Point to, Colour colour, int width) const {
    pen(kOverlayShadow).wide(width + 2).line(from, to);
    pen(colour).wide(width).arrow(from, to);
}

bool Board::label(Point at, std::string text, Colour colour, Crowded crowded) const {
    const Spot anchor = camera.to_picture(at);
    const Rect view = camera.viewport();
    if (!view.contains(anchor)) return true;
    const Size size = plate_size(text, dot());
    constexpr std::array<Spot, 9> kSteps{
        {{0, 0}, {1, 0}, {-1, 0}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}, {0, 1}, {0, -1}}};
    const Size pitch{size.width + 2 * kRoomCell, size.height + kRoomCell};
    for (const Spot step : std::span(kSteps).first(crowded == Crowded::leave_out ? 1 : kSteps.size())) {
        Rect plate = Rect::around(anchor + Spot{step.x * pitch.width, step.y * pitch.height}, size);
        plate = plate.moved({std::max(view.left - plate.left, 0) + std::min(view.right - plate.right, 0),
                             std::max(view.top - plate.top, 0) + std::min(view.bottom - plate.bottom, 0)});
        if (!room.claim(plate)) continue;
        if (step != Spot{}) pen(colour).wide(1).line(anchor - Spot{0, size.height}, plate.centre());
        pen(colour).wide(dot()).tinted(215).text(plate.corner(), std::move(text));
        return true;
    }
    return false;
}

int Board::panel_dot() const {
    return std::max(1, std::min(camera.viewport().width() / 640, camera.viewport().height() / 320));
}

void Board::panel(Corner corner, std::span<const Line> lines) const {
    if (lines.empty()) return;
    const Rect view = camera.viewport();
    const int scale = panel_dot();
    const int line_height = plate_size("", scale).height;
    Size size{0, line_height * static_cast<int>(lines.size())};
    for (const Line& line : lines) size.width = std::max(size.width, plate_size(line.text, scale).width);

    const int margin = 4 * scale;
    const bool is_left = corner == Corner::top_left || corner == Corner::bottom_left;
    const bool is_top = corner == Corner::top_left || corner == Corner::top_right;
    Spot at{is_left ? view.left + margin : view.right - margin - size.width,
            is_top ? view.top + margin : view.bottom - margin - size.height};
    const Rect plate = Rect::at(at, size).grown(scale);
    room.take(plate);
    pen(rgb(0x14101a)).wide(0).tinted(225).box(plate.corner(), Spot{plate.right, plate.bottom});
    for (const Line& line : lines) {
        pen(line.colour).wide(scale).tinted(0).text(at, line.text);
        at.y += line_height;
    }
}

}  // namespace redoubt
