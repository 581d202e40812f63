#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/village/rules/game.hpp"
#include "sim/village/skin/files.hpp"
#include "sim/village/view/skin.hpp"

namespace redoubt {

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

/// Replaces each sheet that a game uses and for which `files` has a good picture. No other file is read.
void replace_sheets(Skin& skin, const Game& game, SkinFiles& files);

}  // namespace redoubt
