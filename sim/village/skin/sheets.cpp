#include "sim/village/skin/sheets.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/file.hpp"
#include "core/media/png.hpp"

namespace redoubt {
namespace {

constexpr std::size_t kMaxFileBytes = std::size_t{64} << 20;

/// The size is checked first, since a file of a few bytes can claim any.
Result<Image> read_picture(const std::string& path, const SkinPicture& layout) {
    REDOUBT_TRY_ASSIGN(const std::string bytes, read_file(path, kMaxFileBytes));
    REDOUBT_TRY_ASSIGN(const Size size, png_size(bytes, path));
    if (const Result<Size> grid = grid_of(layout, size); !grid)
        return Diagnostic{grid.error().code, grid.error().message, {path}};
    return decode_png(bytes, path);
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
        files.load<bool>(layout.stem, kPictureExtensions, [&](const std::string& path) -> Result<bool> {
            REDOUBT_TRY_ASSIGN(const Image picture, read_picture(path, layout));
            put_picture(skin, layout, picture);
            if (layout.sheet == "tileset") warn_of_missing_tiles(game.map, skin[layout.sheet], path, files);
            return true;
        });
    }
}

}  // namespace redoubt
