#include "sim/village/skin/sheets.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/gfx/transform.hpp"
#include "core/io/file.hpp"
#include "core/media/png.hpp"
#include "sim/village/view/looks.hpp"
#include "sim/village/view/tileset.hpp"
#include "sim/village/view/view.hpp"

namespace redoubt {
namespace {

using Form = SkinPicture::Form;

// Together these bound what a skin costs, however small its files are.
constexpr std::size_t kMaxFileBytes = std::size_t{64} << 20;
constexpr int kMaxMultiple = 4;
constexpr int kMaxFreeCells = 64;
constexpr int kMaxSingleSide = 4096;

/// The grid of a picture of that size, if the layout allows the size.
std::optional<Size> grid_of(const SkinPicture& layout, Size size) {
    if (layout.form == Form::icon || layout.form == Form::banner) {
        const auto [shorter, longer] = std::minmax(size.width, size.height);
        if (longer > kMaxSingleSide || (layout.form == Form::icon && longer >= 2 * shorter))
            return std::nullopt;
        return layout.grid;
    }
    const auto allows = [](int count, int least, bool is_free) {
        return is_free ? least <= count && count <= kMaxFreeCells : count == least;
    };
    for (int multiple = 1; multiple <= kMaxMultiple; ++multiple) {
        const Size frame{layout.frame.width * multiple, layout.frame.height * multiple};
        const Size grid{size.width / frame.width, size.height / frame.height};
        if (size.width % frame.width == 0 && size.height % frame.height == 0 &&
            allows(grid.width, layout.grid.width, layout.form == Form::any_columns) &&
            allows(grid.height, layout.grid.height, layout.form == Form::any_rows))
            return grid;
    }
    return std::nullopt;
}

std::string expected_size(const SkinPicture& layout) {
    const auto [columns, rows] = layout.grid;
    const auto [width, height] = layout.frame;
    switch (layout.form) {
        case Form::grid:
            return fmt::format("{} x {} ({} x {} frames of {} x {})", columns * width, rows * height, columns,
                               rows, width, height);
        case Form::any_columns:
            return fmt::format("{} high and a multiple of {} wide ({} to {} columns of {} frames)",
                               rows * height, width, columns, kMaxFreeCells, rows);
        case Form::any_rows:
            return fmt::format("{} wide and a multiple of {} high, usually {} x {}", columns * width, height,
                               columns * width, kTilesetRows * height);
        case Form::icon:
            return fmt::format("{} x {}, or roughly square and at most {} a side", width, height,
                               kMaxSingleSide);
        case Form::banner: break;
    }
    return fmt::format("{} x {}, or at most {} a side", width, height, kMaxSingleSide);
}

Sheet cut(const Image& image, Size grid, const SkinPicture& layout) {
    const Size frame{image.width() / grid.width, image.height() / grid.height};
    const auto density = [](std::int64_t side, int usual) { return ceil_div(side * kTilePixels, usual); };
    const std::int64_t pixels_per_tile =
        std::max(density(frame.width, layout.frame.width), density(frame.height, layout.frame.height));
    Sheet sheet{.columns = grid.width,
                .anchor = {frame.width / 2, frame.height / 2},
                .pixels_per_tile = static_cast<int>(pixels_per_tile)};
    for (int top = 0; top < image.height(); top += frame.height) {
        for (int left = 0; left < image.width(); left += frame.width)
            sheet.frames.push_back(painted(frame, [&](int x, int y) { return image.at(left + x, top + y); }));
    }
    return sheet;
}

Result<Sheet> read_sheet(const std::string& path, const SkinPicture& layout) {
    REDOUBT_TRY_ASSIGN(const std::string bytes, read_file(path, kMaxFileBytes));
    REDOUBT_TRY_ASSIGN(const Size size, png_size(bytes, path));
    const std::optional<Size> grid = grid_of(layout, size);
    if (!grid) {
        return Diagnostic{{},
                          fmt::format("the picture is {} x {}, but should be {}", size.width, size.height,
                                      expected_size(layout)),
                          {path}};
    }
    REDOUBT_TRY_ASSIGN(const Image image, decode_png(bytes, path));
    return cut(image, *grid, layout);
}

Sheet flashed(Sheet sheet) {
    for (Image& frame : sheet.frames) frame = tinted(frame, kHitWash);
    return sheet;
}

void warn_of_missing_tiles(const Map& map, const Sheet& tileset, const std::string& path, SkinFiles& files) {
    const auto highest = [](const Tile& tile) { return std::max(tile.terrain, tile.decoration); };
    const auto is_missing = [&](const Tile& tile) { return highest(tile) >= std::ssize(tileset.frames); };
    const auto first = std::ranges::find_if(map.tiles, is_missing);
    if (first == map.tiles.end()) return;
    const auto index = first - map.tiles.begin();
    files.warn_of_flaw({{},
                        fmt::format("the tileset's last picture is number {}, but the map's tile ({}, {}) "
                                    "uses {}; such tiles ({} in all) use the built-in art",
                                    tileset.frames.size() - 1, index % map.width, index / map.width,
                                    highest(*first), std::ranges::count_if(map.tiles, is_missing)),
                        {path}});
}

}  // namespace

void replace_sheets(Skin& skin, const Game& game, SkinFiles& files) {
    for (const SkinPicture& layout : layouts_for(game)) {
        std::optional sheet =
            files.load<Sheet>(layout.stem, kPictureExtensions, [&](const std::string& path) {
                Result<Sheet> read = read_sheet(path, layout);
                if (read && layout.sheet == "tileset") warn_of_missing_tiles(game.map, *read, path, files);
                return read;
            });
        if (!sheet) continue;
        if (!layout.hit_sheet.empty()) skin.set(layout.hit_sheet, flashed(*sheet));
        skin.set(layout.sheet, *std::move(sheet));
    }
}

}  // namespace redoubt
