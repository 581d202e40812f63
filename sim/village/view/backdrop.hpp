#pragma once

#include <optional>

#include "sim/village/view/landscape.hpp"

namespace redoubt {

/// The landscape as one sprite, which is drawn again only when the zoom changes or the camera leaves it.
class Backdrop {
public:
    explicit Backdrop(const Map& map) : map_(&map), landscape_(map) {}

    /// Covers the whole of the stage's viewport. Returns whether that took a new sprite.
    bool draw(const Stage& stage, const Kernels& kernels);

private:
    const Map* map_;
    Landscape landscape_;
    std::optional<Camera> camera_;  ///< The one that sees just what the sprite shows.
    std::optional<Sprite> sprite_;
};

}  // namespace redoubt
