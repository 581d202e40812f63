#pragma once

#include <string_view>

#include "sim/village/view/art.hpp"
#include "sim/village/view/skin.hpp"

// Builds the sheets of those who move, each in the grid that its look gives.
namespace redoubt {

/// Adds the sheets of a kind: walking and hit, or tower and bullet.
void add_enemy_sheets(Skin& skin, const Art& art, std::string_view kind);
void add_tower_sheets(Skin& skin, const Art& art, std::string_view kind);

Sheet hero_sheet(const Art& art);

}  // namespace redoubt
