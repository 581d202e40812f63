#include "sim/village/skin/load.hpp"

#include "sim/village/skin/particles.hpp"
#include "sim/village/skin/sheets.hpp"
#include "sim/village/skin/spelling.hpp"
#include "sim/village/view/own_skin.hpp"

namespace redoubt {

Skin load_skin(const Game& game, SkinFiles& files) {
    Skin skin = own_skin(game);
    warn_of_misnamed(game, files);
    replace_sheets(skin, game, files);
    skin.particles = load_particles(files);
    return skin;
}

}  // namespace redoubt
