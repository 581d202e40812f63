#pragma once

#include <string_view>
#include <vector>

#include "core/gfx/image.hpp"
#include "sim/village/rules/game.hpp"

// Under the extended rules, a kind with no art of its own gets a shape that tells what it does, in colours
// that tell it from the game's other kinds.
namespace redoubt {

/// One colour in light, in itself and in shade.
struct Tones {
    Colour light;
    Colour middle;
    Colour dark;

    bool operator==(const Tones&) const = default;
};

/// For the wings of what has none by nature, and of insects.
inline constexpr Tones kPaleTones{rgb(0xffffff), rgb(0xe4e8ec), rgb(0x9ca4b8)};

struct Design {
    std::string_view shape;  ///< A body of data/art/bodies.txt or a turret of turrets.txt.
    Tones main;
    Tones trim;

    /// A picture of those files, with these colours in place of its digits.
    Image painted_on(const Image& picture) const;

    bool operator==(const Design&) const = default;
};

/// One for each kind, in the game's order. That of a kind with art of its own is empty, and no two others are
/// the same.
std::vector<Design> enemy_designs(const Game& game);
std::vector<Design> tower_designs(const Game& game);

/// The bullet of turrets.txt that goes with a turret.
std::string_view shot_shape(const TowerKind& kind, const Design& design);

}  // namespace redoubt
