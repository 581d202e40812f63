#include <algorithm>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/village/overlay/canvas.hpp"
#include "sim/village/rules/constants.hpp"
#include "sim/village/simulation/command_text.hpp"
#include "sim/village/simulation/hash.hpp"

namespace redoubt {
namespace {

constexpr std::size_t kMostListed = 8;

Colour colour_of(const GivenCommand& given) { return given.refusal.empty() ? kOverlayGreen : rgb(0xff8468); }

/// Marks the place that a command names, if it names one.
void mark_place(const OverlayCanvas& canvas, const GivenCommand& given) {
    const Result<Command> command = parse_command(canvas.game(), Words(given.text));
    if (!command) return;
    const auto& [first, second, third] = command->arguments;
    const Colour colour = given.refusal.empty() ? kWhite : kOverlayRed;
    if (command->verb == Verb::teleport) canvas.pen(colour).circle(Point{{first}, {second}}, kHalfTile);
    if (command->verb != Verb::place && !command->is_for_one_tower()) return;
    const auto [x, y] = command->verb == Verb::place ? std::pair(second, third) : std::pair(first, second);
    if (!canvas.game().map.contains(x, y)) return;

    const Box tile = Box::around(tile_centre(static_cast<int>(x), static_cast<int>(y)), kHalfTile);
    canvas.pen(colour).tinted(50).box(tile);
    if (given.refusal.empty()) return;
    canvas.pen(colour).line(tile.min, tile.max);
    canvas.pen(colour).line(Point{tile.min.x, tile.max.y}, Point{tile.max.x, tile.min.y});
}

/// In tiles, to two places.
std::string tiles_text(Length length) {
    const std::int64_t hundredths = round_div(length.raw * 100, kTile.raw);
    return fmt::format("{}.{:02}", hundredths / 100, hundredths % 100);
}

}  // namespace

void draw_input(const OverlayCanvas& canvas) {
    const Hero& hero = canvas.state.hero;
    if (hero.move_x != 0 || hero.move_y != 0) {
        const Point edge{kHeroHalfSide * hero.move_x, kHeroHalfSide * hero.move_y};
        canvas.bold_arrow(hero.at + edge, hero.at + edge + Point{edge.x * 3 / 4, edge.y * 3 / 4},
                          kOverlayGreen, canvas.stroke() + 1);
    }

    const std::span<const GivenCommand> recent = canvas.moment.recent_commands;
    const std::span<const GivenCommand> listed = recent.last(std::min(recent.size(), kMostListed));
    std::vector<PanelLine> lines;
    if (recent.empty()) lines.push_back({"no commands in the last 2 s", kOverlayGrey});
    if (listed.size() < recent.size())
        lines.push_back({fmt::format("{} earlier", recent.size() - listed.size()), kOverlayGrey});
    for (const GivenCommand& given : listed) {
        const std::string reason = given.refusal.empty() ? "" : "  refused: " + given.refusal;
        lines.push_back({fmt::format("{}  {}{}", given.tick.raw, given.text, reason), colour_of(given)});
    }
    for (const GivenCommand& given : recent.last(std::min(recent.size(), 8 * kMostListed)))
        mark_place(canvas, given);
    canvas.panel(PanelCorner::bottom_left, lines);
}

void draw_stats(const OverlayCanvas& canvas) {
    const State& state = canvas.state;
    const Globals& globals = state.globals;
    std::vector<PanelLine> lines{
        {fmt::format("hash {}", to_hex(hash_of(canvas.world).whole())), kOverlayYellow},
        {fmt::format("enemies {}  towers {}", state.enemies.size(), state.towers.size())},
        {fmt::format("bullets {}  drops {}", state.bullets.size(), state.drops.size())},
        {fmt::format("spawned {}  kills {}", globals.spawned, globals.kills)},
        {fmt::format("leaks {}  refused {}", globals.leaks, canvas.moment.refused)},
    };
    if (canvas.game().mechanics.is_extended)
        lines.push_back({fmt::format("poisons {}", state.poisons.size())});
    if (canvas.game().hero.exists)
        lines.push_back(
            {fmt::format("hero {}, {}", tiles_text(state.hero.at.x), tiles_text(state.hero.at.y))});
    canvas.panel(PanelCorner::top_left, lines);
}

void draw_failure(const OverlayCanvas& canvas) {
    const int room = canvas.camera.viewport().width() / 2;
    std::vector<PanelLine> lines;
    for (const std::string_view word : split_words(canvas.moment.failure)) {
        const std::string longer = lines.empty() ? "" : fmt::format("{} {}", lines.back().text, word);
        if (!lines.empty() && plate_size(longer, canvas.panel_dot()).width <= room)
            lines.back().text = longer;
        else
            lines.push_back({std::string(word), kOverlayRed});
    }
    canvas.panel(PanelCorner::top_right, lines);
}

}  // namespace redoubt
