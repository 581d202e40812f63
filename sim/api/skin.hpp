#pragma once

#include <map>
#include <string>
#include <vector>

#include <redoubt/skin.hpp>

#include "sim/village/skin/layouts.hpp"
#include "sim/village/view/sound/cues.hpp"

namespace redoubt::api {

struct GameSkin::Parts {
    /// Our own art and sounds, with each replaced that has been set.
    Skin art_for(const redoubt::Game& game) const;
    Sounds all_sounds() const;

    std::vector<SkinPicture> layouts{};
    std::map<std::string, Image> pictures{};  ///< By the stem of a layout.
    std::map<std::string, redoubt::Sound> sounds{};
};

}  // namespace redoubt::api
