#pragma once

#include <memory>
#include <span>

#include "core/gfx/debug_draw.hpp"
#include "core/gfx/image.hpp"
#include "core/gfx/kernels.hpp"
#include "sim/village/rules/event.hpp"
#include "sim/village/rules/game.hpp"
#include "sim/village/rules/state.hpp"
#include "sim/village/view/skin.hpp"
#include "sim/village/view/view.hpp"

namespace redoubt {

/// Draws the states of one game. A picture depends on the arguments of `draw` alone: what is kept between
/// calls only saves time.
class Renderer {
public:
    /// `game` must outlive the renderer.
    Renderer(const Game& game, Skin skin, const Kernels& kernels = default_kernels());
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// The opaque picture of a state, which lasts until the next call. `events` are those that led up to it,
    /// oldest first. Any `debug` shapes go on top, below the status bar.
    const Image& draw(const State& state, std::span<const Event> events, const View& view = {},
                      const DebugDraw* debug = nullptr);

    /// The parts of its picture that the latest `draw` had to paint, and how much that is. The rest was as
    /// the one before left it.
    std::span<const Rect> painted() const;
    std::int64_t painted_pixels() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace redoubt
