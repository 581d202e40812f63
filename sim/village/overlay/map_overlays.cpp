#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "sim/village/overlay/canvas.hpp"

namespace redoubt {
namespace {

constexpr std::array kRouteColours{kOverlayRed,  rgb(0x2f7bff),  kOverlayYellow, rgb(0xe04dff),
                                   kOverlayCyan, kOverlayOrange, kWhite};

/// The least of 1, 2, 5, 10, 20 and so on tiles that spans so many pixels.
int round_stride(const Camera& camera, int pixels) {
    for (int ten = 1;; ten *= 10) {
        for (const int stride : {ten, 2 * ten, 5 * ten}) {
            if (camera.pixels(kTile * stride) >= pixels || stride >= kMaxMapSide) return stride;
        }
    }
}

int first_multiple(int from, int stride) { return static_cast<int>(ceil_div(from, stride)) * stride; }

/// Lines between tiles, and the numbers that `place` takes along two edges.
void draw_rulers(const OverlayCanvas& canvas, const Rect& tiles) {
    const DebugDraw::Pen pen = canvas.pen(kOverlayShadow.faded(110)).wide(1);
    const int apart = round_stride(canvas.camera, 12);
    for (int x = first_multiple(tiles.left, apart); x <= tiles.right; x += apart)
        pen.box({{kTile * x, kTile * tiles.top}, {kTile * x, kTile * tiles.bottom}});
    for (int y = first_multiple(tiles.top, apart); y <= tiles.bottom; y += apart)
        pen.box({{kTile * tiles.left, kTile * y}, {kTile * tiles.right, kTile * y}});

    const Box edge = canvas.camera.visible();
    const Length pixel = canvas.camera.to_world({1, 0}).x - canvas.camera.to_world({0, 0}).x;
    const Point corner{std::min(kTile * tiles.right, edge.max.x) - pixel * 2,
                       std::max(kTile * tiles.top, edge.min.y) + pixel * 2};
    const int numbered = round_stride(canvas.camera, 20 * canvas.dot());
    const auto number = [&](Point at, int value) {
        canvas.label(at, std::to_string(value), kOverlayGrey, IfCrowded::leave_out);
    };
    for (int x = first_multiple(tiles.left, numbered); x < tiles.right; x += numbered)
        number({tile_centre(x, 0).x, corner.y}, x);
    for (int y = first_multiple(tiles.top, numbered); y < tiles.bottom; y += numbered)
        number({corner.x, tile_centre(0, y).y}, y);
}

/// A bucket of the index holds the enemies between one tile's centre and the next one's.
void draw_bucket(const OverlayCanvas& canvas, const Segment& segment) {
    const auto count = static_cast<unsigned>(segment.enemies.size);
    const bool is_large = canvas.shows_detail();
    if (count == 0 && !is_large) return;
    const Point end = moved(segment.start(), segment.direction, kTile);
    const Point across = is_horizontal(segment.direction) ? Point{{}, kTile / 4} : Point{kTile / 4, {}};
    const Box box = Box::spanning(segment.start() - across, end + across);
    if (count == 0) {
        canvas.pen(rgb(0x1f48c8)).wide(1).tinted(30).box(box);
        return;
    }
    canvas.pen(kOverlayRed).tinted(std::min(50 + 25 * count, 200U)).box(box);
    if (!is_large) return;
    const Point beside = is_horizontal(segment.direction) ? Point{{}, kHalfTile} : Point{kHalfTile, {}};
    canvas.label(moved(segment.start(), segment.direction, kHalfTile) + beside, fmt::format("x{}", count),
                 rgb(0xffb3a8), IfCrowded::leave_out);
}

/// The first tile of a square block that points anywhere, and that is on a route if any is.
std::optional<TileIndex> tile_for_block(const Game& game, const Rect& block) {
    std::optional<TileIndex> stray;
    for (int y = block.top; y < block.bottom; ++y) {
        for (int x = block.left; x < block.right; ++x) {
            const TileIndex tile = game.map.index(x, y);
            if (game.map.tiles[tile].direction == Direction::none) continue;
            if (game.routes.steps_home[tile] != Routes::kOffRoute) return tile;
            if (!stray) stray = tile;
        }
    }
    return stray;
}

/// Draws a route, an arrow to each straight run, up to where it joins one that is already `drawn`.
void draw_route(const OverlayCanvas& canvas, const SpawnPoint& spawn, Colour colour,
                std::vector<bool>& drawn) {
    const Map& map = canvas.game().map;
    const auto is_open = [&](TileIndex tile) { return tile != canvas.game().routes.home && !drawn[tile]; };
    for (TileIndex tile = spawn.tile; is_open(tile);) {
        const Point from = map.centre(tile);
        for (const Direction direction = map.tiles[tile].direction;
             is_open(tile) && map.tiles[tile].direction == direction;) {
            drawn[tile] = true;
            tile = map.next(tile);
        }
        const Point to = map.centre(tile);
        if (!canvas.sees(
                Box::spanning(from, to).clamp(canvas.camera.to_world(canvas.camera.viewport().centre())),
                kTile))
            continue;
        const Length run = abs(to.x - from.x) + abs(to.y - from.y);
        if (canvas.camera.pixels(run) >= 16) {
            canvas.bold_arrow(from, to, colour, canvas.stroke() + 1);
        } else {
            canvas.pen(colour).line(from, to);
        }
    }
}

}  // namespace

void draw_grid(const OverlayCanvas& canvas) {
    const Rect tiles = tiles_in_view(canvas.game().map, canvas.camera);
    if (tiles.empty()) return;
    draw_rulers(canvas, tiles);
    const Game& game = canvas.game();
    const Rect near = tiles_in_view(game.map, canvas.camera, 1);
    for_each_spot(near, [&](int x, int y) {
        const TileIndex tile = game.map.index(x, y);
        if (game.routes.steps_home[tile] > 0) draw_bucket(canvas, canvas.world.enemies.road().segment(tile));
    });
}

void draw_flow(const OverlayCanvas& canvas) {
    const Game& game = canvas.game();
    const Rect tiles = tiles_in_view(canvas.game().map, canvas.camera);
    const int side = round_stride(canvas.camera, 14);
    for (int y = tiles.top / side * side; y < tiles.bottom; y += side) {
        for (int x = tiles.left / side * side; x < tiles.right; x += side) {
            const Rect block =
                Rect::at({x, y}, {side, side}).clipped({0, 0, game.map.width, game.map.height});
            const std::optional<TileIndex> tile = tile_for_block(game, block);
            if (!tile) continue;
            const Direction direction = game.map.tiles[*tile].direction;
            const Length half = kTile * side * 3 / 10;
            const Point centre = game.map.centre(*tile);
            const bool is_used = game.routes.steps_home[*tile] != Routes::kOffRoute;
            canvas.bold_arrow(moved(centre, direction, -half), moved(centre, direction, half),
                              is_used ? kWhite : kOverlayOrange, canvas.stroke());
        }
    }
}

void draw_routes(const OverlayCanvas& canvas) {
    const Game& game = canvas.game();
    std::vector<bool> drawn(game.map.tiles.size());
    for (std::size_t i = 0; i < game.routes.spawns.size(); ++i) {
        const SpawnPoint& spawn = game.routes.spawns[i];
        const Colour colour = kRouteColours[i % kRouteColours.size()];
        draw_route(canvas, spawn, colour, drawn);
        const bool goes_across = is_horizontal(game.map.tiles[spawn.tile].direction);
        const Point beside =
            moved(game.map.centre(spawn.tile),
                  goes_across ? Direction::down : game.map.tiles[spawn.tile].direction, kTile * 4 / 5);
        canvas.label(game.map.bounds().clamp(beside),
                     fmt::format("point {}: {} tiles", spawn.number, spawn.steps),
                     tinted(colour, kWhite.faded(90)), IfCrowded::move_aside);
    }
}

}  // namespace redoubt
