#pragma once

#include <array>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "sim/village/rules/game.hpp"
#include "sim/village/view/stage.hpp"
#include "sim/village/view/tileset.hpp"

namespace redoubt {

/// Draws all of a map that never changes: ground, roads, scenery and spawn points, from a skin's tileset as
/// far as that goes. It keeps the squares that it has painted, and the stage's sprites refer to them.
class Landscape {
public:
    explicit Landscape(const Map& map) : map_(&map) {}

    void draw(const Stage& stage);

private:
    void draw_own(const Stage& stage, const Rect& tiles);
    void draw_ground(const Stage& stage, const Rect& tiles);
    void draw_roads(const Stage& stage, const Rect& tiles);
    void draw_flat(const Stage& stage, const Rect& tiles);

    const Map* map_;
    std::map<std::tuple<std::array<Ground, 4>, int, int>, Image> grounds_;
    std::map<std::tuple<Feature, int, int, int>, Image> roads_;
    std::vector<Colour> means_;   ///< The mean colour of each picture of a skin's tileset.
    std::optional<Sprite> flat_;  ///< The part in view, when tiles are too small for sprites.
};

}  // namespace redoubt
