#include "sim/village/rules/road.hpp"

namespace redoubt {

Road::Road(const Game& game)
    : width_(game.map.width),
      segments_(game.map.tiles.size()),
      occupied_(game.map.width, game.map.height),
      covered_tiles_(game.map.width, game.map.height) {
    // With the longest routes first, a route can stop where it joins one that is already laid.
    for (const SpawnPoint& spawn : game.routes.longest_first()) {
        for (TileIndex tile = spawn.tile; tile != game.routes.home && segments_[tile].longest_route == 0;
             tile = game.map.next(tile)) {
            const Direction direction = game.map.tiles[tile].direction;
            segments_[tile] = {.steps_home = game.routes.steps_home[tile],
                               .longest_route = spawn.steps,
                               .x = static_cast<std::int16_t>(game.map.x_of(tile)),
                               .y = static_cast<std::int16_t>(game.map.y_of(tile)),
                               .direction = direction,
                               .dx = static_cast<std::int8_t>(delta_x(direction)),
                               .dy = static_cast<std::int8_t>(delta_y(direction))};
        }
    }
}

}  // namespace redoubt
