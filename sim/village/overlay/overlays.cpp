#include "sim/village/overlay/overlays.hpp"

#include <algorithm>
#include <array>

#include "core/debug/zone.hpp"
#include "sim/village/overlay/board.hpp"

namespace redoubt {
namespace {

struct Overlay {
    std::string_view name;
    void (*draw)(const Board& board);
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

void show_overlays(DebugDraw& debug, OverlaySet overlays) {
    for (DebugDraw::Category i = 0; i < kCount; ++i) debug.turn(i, (overlays >> i & 1U) != 0);
}

void draw_overlays(DebugDraw& debug, const OverlaySubject& subject, const Camera& camera) {
    REDOUBT_ZONE("overlays");
    debug.advance_to(subject.world.tick().raw);
    std::vector<DebugDraw::Category> shown;
    for (DebugDraw::Category i = kCount; i-- > 0;) {
        if (debug.is_on(i)) shown.push_back(i);
    }
    if (shown.empty()) return;

    bool is_partial = false;
    const auto draw_all = [&](std::span<const Board::Line> notice) {
        TextRoom room(camera.viewport());
        // Those in front go first, to have the first choice of room for their text.
        for (const DebugDraw::Category i : shown) {
            const Board board{debug, i, subject, subject.state, camera, room, is_partial};
            debug.clear(i);
            if (i == shown.front()) board.panel(Board::Corner::bottom_right, notice);
            kOverlays[i].draw(board);
        }
    };
    draw_all({});
    if (is_partial) draw_all(std::array{Board::Line{"some are left out; zoom in", kOverlayYellow}});
}

}  // namespace redoubt
