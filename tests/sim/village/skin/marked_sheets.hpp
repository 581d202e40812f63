#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/gfx/transform.hpp"
#include "core/media/png.hpp"
#include "sim/village/skin/file_names.hpp"
#include "sim/village/skin/sheets.hpp"
#include "sim/village/view/renderer.hpp"
#include "tests/support/scratch_folder.hpp"

namespace redoubt::test {

/// Grass, with a ring of road in one corner on which enemies walk all four ways.
inline Game ring_game() {
    using enum Direction;
    Game game;
    game.map = {16, 16, std::vector<Tile>(256)};
    const auto tile = [&](int x, int y) -> Tile& { return game.map.tiles[game.map.index(x, y)]; };
    tile(1, 1) = {.direction = right, .flag = 1};
    tile(2, 1).direction = down;
    tile(2, 2).direction = left;
    tile(1, 2).direction = left;
    tile(0, 2).direction = up;
    tile(0, 1).flag = Tile::kHome;
    game.routes = trace_routes(game.map).routes;
    for (const char* name : {"slime", "king_slime", "skeleton", "goblin", "goblin_priest", "fire_bat"})
        game.enemies.push_back({.name = name, .hp = kOneHp});
    for (const char* name : {"archer", "axeman", "gunner", "laser"}) game.towers.push_back({.name = name});
    game.towers[2].bullet.splash = kTile;
    return game;
}

/// Draws a game at 48 pixels a tile, with sheets in which a frame's colour tells its file, column and row.
struct Sheets : testing::Test {
    static constexpr Tick kNow{720};  ///< Every loop of frames begins anew here.

    ScratchFolder folder;
    Game game = ring_game();
    View view{{768, 790}};
    State state{.globals = {.tick = kNow}, .hero = {.at = {kTile * 8, kTile * 8}}};
    std::vector<Event> events;
    std::vector<std::string> stems;
    std::vector<std::string> warnings;
    std::optional<Renderer> renderer;

    void write(const std::string& stem, const Image& image) {
        folder.write(stem + ".png", *encode_png(image));
        renderer.reset();
    }

    void add(const std::string& stem, Size grid, Size frame = {48, 48}) {
        stems.push_back(stem);
        const auto colour = [&](int x, int y) {
            return rgb(static_cast<std::uint32_t>(stems.size() << 16) | x / frame.width << 8 |
                       y / frame.height);
        };
        write(stem, painted({grid.width * frame.width, grid.height * frame.height}, colour));
    }

    Skin load() {
        SkinFiles files(std::vector{folder.path()});
        Skin skin = own_skin(game);
        warn_of_misnamed(game, files);
        replace_sheets(skin, game, files);
        warnings.clear();
        for (const Diagnostic& warning : files.warnings()) {
            const std::string& file = warning.where.file;
            warnings.push_back(file.substr(file.rfind('/') + 1) + ": " + warning.message);
        }
        return skin;
    }

    const Image& draw() {
        if (!renderer) renderer.emplace(game, load());
        return renderer->draw(state, events, view);
    }

    Spot spot_of(Point at) const { return camera_for(game.map, view).to_picture(at); }

    /// Such as "player 2,5", or "ours".
    std::string name_of(Colour c) const {
        return c.r >= 1 && c.r <= stems.size() ? fmt::format("{} {},{}", stems[c.r - 1], c.g, c.b) : "ours";
    }
    std::string seen_at(Point at) { return name_of(draw().at(spot_of(at).x, spot_of(at).y)); }

    /// The smallest rectangle around all that shows of a file.
    Rect area_of(const std::string& stem) {
        const auto tag = std::ranges::find(stems, stem) - stems.begin() + 1;
        const Image& image = draw();
        const Colour* pixel = image.pixels().data();
        const auto [width, height] = image.size();
        Rect area{width, height, 0, 0};
        for (int i = 0; i < width * height; ++i) {
            if (pixel[i].r != tag) continue;
            area = {std::min(area.left, i % width), std::min(area.top, i / width),
                    std::max(area.right, i % width + 1), i / width + 1};
        }
        return area;
    }

    void set_age(int ticks) { state.globals.tick = kNow + Tick{ticks}; }
};

}  // namespace redoubt::test
