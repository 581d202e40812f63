#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/io/result.hpp"
#include "sim/village/rules/game.hpp"
#include "sim/village/view/skin.hpp"

// The part of skins that reads no file, and which the installed library therefore has too.
namespace redoubt {

inline constexpr int kMaxEffectSeconds = 10;
inline constexpr int kMaxMusicSeconds = 300;

/// A picture that a skin may hold, and how it is cut into frames.
struct SkinPicture {
    enum class Form : std::uint8_t {
        grid,         ///< Just that grid, at its size or a whole multiple.
        any_columns,  ///< The same with that many columns or more.
        any_rows,     ///< The same with that many rows or more.
        icon,         ///< One picture, roughly square, that is fitted into the frame.
        banner,       ///< One picture of any shape that is fitted into the frame.
    };

    std::string stem;   ///< The file's name without ".png".
    std::string sheet;  ///< What it replaces.
    Form form;
    Size grid;                ///< Columns and rows.
    Size frame;               ///< At kTilePixels to a tile.
    std::string hit_sheet{};  ///< What is made from it, until a later layout's file replaces that.
};

/// A game that has nothing but the standard kinds.
Game standard_kinds();

/// Of every picture that a game can show.
std::vector<SkinPicture> layouts_for(const Game& game);

/// The columns and rows of a picture of that size, or what size the layout wants instead.
Result<Size> grid_of(const SkinPicture& layout, Size size);

/// Cuts a picture, whose size the layout allows, into the frames of the sheets that it replaces.
void put_picture(Skin& skin, const SkinPicture& layout, const Image& picture);

}  // namespace redoubt
