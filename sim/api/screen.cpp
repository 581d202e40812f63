#include <algorithm>
#include <cmath>
#include <cstring>

#include <redoubt/screen.hpp>

#include "sim/api/parts.hpp"
#include "sim/api/skin.hpp"
#include "sim/village/view/renderer.hpp"

namespace redoubt::api {
namespace {

constexpr DebugDraw::Category kShapes = 0;
constexpr int kWidestInk = 64;

/// Far enough to be out of any picture of a map, and near enough for the camera's arithmetic.
constexpr double kFurthestTiles = 4096;
constexpr int kFurthestPixels = 1 << 20;

Length to_length(double tiles) {
    return {std::isnan(tiles) ? 0
                              : std::llround(std::clamp(tiles, -kFurthestTiles, kFurthestTiles) *
                                             static_cast<double>(kTile.raw))};
}

redoubt::Point to_point(Point point) { return {to_length(point.x), to_length(point.y)}; }

redoubt::Spot to_spot(Spot spot) {
    return {std::clamp(spot.x, -kFurthestPixels, kFurthestPixels),
            std::clamp(spot.y, -kFurthestPixels, kFurthestPixels)};
}

int width_of(Ink ink) { return std::clamp(ink.width, 1, kWidestInk); }

Result<redoubt::View> to_view(const Pixels& pixels, const View& view) {
    const auto is_side = [](int side) { return side >= 1 && side <= kMaxPictureSide; };
    if (pixels.first == nullptr || !is_side(pixels.width) || !is_side(pixels.height) ||
        std::abs(pixels.pitch) < std::ptrdiff_t{4} * pixels.width)
        return Error{
            "usage",
            "Pixels needs a non-null buffer, sides from 1 to 8192, and a pitch of at least 4 x width"};
    redoubt::View inner{.size = {pixels.width, pixels.height}, .has_status_bar = view.has_status_bar};
    if (view.centre) inner.centre = to_point(*view.centre);
    if (!view.zoom) return inner;
    const double zoom = *view.zoom * static_cast<double>(kOneWhole.raw);
    if (std::isnan(zoom) || zoom <= 0 || zoom > static_cast<double>(kMaxZoom.raw))
        return Error{"usage", "the zoom must be above 0 and at most 16"};
    inner.zoom = Millionths{std::llround(zoom)};
    return inner;
}

}  // namespace

struct Screen::Parts {
    Parts(std::shared_ptr<const World::Parts> world, Skin skin)
        : source(std::move(world)), renderer(game(), std::move(skin)) {}

    const redoubt::Game& game() const { return *source->world().game; }
    Camera camera() const { return camera_for(game().map, view); }
    DebugDraw::Pen pen(Ink ink) {
        return shapes.pen(kShapes).in(rgb(ink.rgb)).wide(width_of(ink)).tinted(ink.fill);
    }

    std::shared_ptr<const World::Parts> source;
    Renderer renderer;
    DebugDraw shapes;
    redoubt::View view;
};

Screen::Screen(const World& world) : Screen(world, GameSkin(world.game())) {}
Screen::Screen(const World& world, const GameSkin& skin)
    : parts_(std::make_unique<Parts>(world.parts_, skin.parts_->art_for(*world.parts_->world().game))) {
    parts_->shapes.turn(kShapes, true);
}
Screen::Screen(Screen&& other) noexcept = default;
Screen& Screen::operator=(Screen&& other) noexcept = default;
Screen::~Screen() = default;

void Screen::add_box(Point corner, Point opposite, Ink ink) {
    parts_->pen(ink).box(to_point(corner), to_point(opposite));
}

void Screen::add_circle(Point centre, double radius, Ink ink) {
    parts_->pen(ink).circle(to_point(centre), std::max(Length{}, to_length(radius)));
}

void Screen::add_text(Spot corner, std::string_view line, Ink ink) {
    parts_->pen(ink).text(to_spot(corner), std::string(line));
}

Size Screen::text_size(std::string_view line, Ink ink) {
    const redoubt::Size size = plate_size(line, width_of(ink));
    return {size.width, size.height};
}

Result<> Screen::draw(const Pixels& pixels, const View& view) {
    const Result<redoubt::View> inner = to_view(pixels, view);
    if (inner) {
        const redoubt::World& world = parts_->source->world();
        State state = state_of(world);
        if (view.smooth) parts_->source->motion.blend(state);
        const Image& picture =
            parts_->renderer.draw(state, world.history.recent(), parts_->view = *inner, &parts_->shapes);
        for (int y = 0; y < pixels.height; ++y)
            std::memcpy(static_cast<std::byte*>(pixels.first) + y * pixels.pitch, &picture.at(0, y),
                        pixels.width * sizeof(Colour));
    }
    parts_->shapes.clear(kShapes);
    return inner ? Result<>() : inner.error();
}

Point Screen::point_at(Spot spot) const { return to_tiles(parts_->camera().to_world(to_spot(spot))); }

Spot Screen::spot_of(Point point) const {
    const redoubt::Spot spot = parts_->camera().to_picture(to_point(point));
    return {spot.x, spot.y};
}

}  // namespace redoubt::api
