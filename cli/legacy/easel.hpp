#pragma once

#include "cli/legacy/view_options.hpp"
#include "sim/legacy/playback.hpp"
#include "sim/village/view/renderer.hpp"

namespace redoubt::cli {

/// Draws the ticks of a play as the command line asks.
class Easel {
public:
    /// The game must outlive it.
    Easel(const Game& game, Skin skin, const Framing& framing);

    /// The picture of the tick that a play has come to by `advance_to_see`. It lasts until the next call.
    Result<const Image*> draw(const Playback& playback);

    /// The parts of that picture which may differ from the one before.
    std::span<const Rect> changes() const { return renderer_.painted(); }

private:
    Framing framing_;
    Renderer renderer_;
    DebugDraw debug_;
};

}  // namespace redoubt::cli
