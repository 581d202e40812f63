#include "sim/village/overlay/overlays.hpp"

#include <algorithm>
#include <array>

#include "core/debug/zone.hpp"
#include "sim/village/overlay/canvas.hpp"
#include "sim/village/simulation/simulation.hpp"

namespace redoubt {
namespace {

struct Overlay {
    std::string_view name;
    void (*draw)(const OverlayCanvas& canvas);
};

constexpr auto kOverlays = std::to_array<Overlay>({
    {"ranges", draw_ranges},
    {"grid", draw_grid},
    {"routes", draw_routes},
    {"flow", draw_flow},
    {"hitboxes", draw_hitboxes},
    {"targets", draw_targets},
    {"ids", draw_ids},
    {"input", draw_input},
    {"stats", draw_stats},
    {"failure", draw_failure},
});
constexpr auto kCount = static_cast<DebugDraw::Category>(kOverlays.size());

constexpr auto kNames = [] {
    std::array<std::string_view, kCount> names;
    std::ranges::transform(kOverlays, names.begin(), &Overlay::name);
    return names;
}();

}  // namespace

std::span<const std::string_view> overlay_names() { return kNames; }

void draw_overlays(DebugDraw& debug, OverlaySet overlays, const PaintedMoment& moment, const State& state,
                   const Camera& camera) {
    REDOUBT_ZONE("overlays");
    debug.advance_to(state.globals.tick.raw);
    std::vector<DebugDraw::Category> shown;
    for (DebugDraw::Category i = kCount; i-- > 0;) {
        debug.turn(i, (overlays >> i & 1U) != 0);
        if (debug.is_on(i)) shown.push_back(i);
    }
    if (shown.empty()) return;

    const World& world = world_of(moment.simulation);
    bool is_partial = false;
    const auto draw_all = [&](std::span<const PanelLine> notice) {
        const Size size = camera.viewport().size();
        BitGrid text_cells(size.width / kTextCellPixels + 1, size.height / kTextCellPixels + 1);
        // Those in front go first, to have the first choice of room for their text.
        for (const DebugDraw::Category i : shown) {
            const OverlayCanvas canvas{debug, i, moment, world, state, camera, text_cells, is_partial};
            debug.clear(i);
            if (i == shown.front()) canvas.panel(PanelCorner::bottom_right, notice);
            kOverlays[i].draw(canvas);
        }
    };
    draw_all({});
    if (is_partial) draw_all(std::array{PanelLine{"some are left out; zoom in", kOverlayYellow}});
}

}  // namespace redoubt
