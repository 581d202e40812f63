#include <algorithm>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/village/overlay/board.hpp"
#include "sim/village/rules/constants.hpp"
#include "sim/village/simulation/command_text.hpp"
#include "sim/village/simulation/hash.hpp"

namespace redoubt {
namespace {

constexpr std::size_t kMostListed = 8;

Colour colour_of(const GivenCommand& given) { return given.refusal.empty() ? kOverlayGreen : rgb(0xff8468); }

/// Marks the place that a command names, if it names one.
void mark_place(const Board& board, const GivenCommand& given) {
    const Result<Command> command = parse_command(board.game(), Words(given.text));
    if (!command) return;
    const auto& [first, second, third] = command->arguments;
    const Colour colour = given.refusal.empty() ? kOverlayWhite : kOverlayRed;
    if (command->verb == Verb::teleport) board.pen(colour).circle(Point{{first}, {second}}, kHalfTile);
    if (command->verb != Verb::place || !board.game().map.contains(second, third)) return;

    const Box tile = Box::around(tile_centre(static_cast<int>(second), static_cast<int>(third)), kHalfTile);
    board.pen(colour).tinted(50).box(tile);
    if (given.refusal.empty()) return;
    board.pen(colour).line(tile.min, tile.max);
    board.pen(colour).line(Point{tile.min.x, tile.max.y}, Point{tile.max.x, tile.min.y});
}

/// In tiles, to two places.
std::string tiles_text(Length length) {
    const std::int64_t hundredths = round_div(length.raw * 100, kTile.raw);
    return fmt::format("{}.{:02}", hundredths / 100, hundredths % 100);
}

}  // namespace

void draw_input(const Board& board) {
    const Hero& hero = board.state.hero;
    if (hero.move_x != 0 || hero.move_y != 0) {
        const Point way{kHeroHalfSide * hero.move_x, kHeroHalfSide * hero.move_y};
        board.bold_arrow(hero.at + way, hero.at + way + Point{way.x * 3 / 4, way.y * 3 / 4}, kOverlayGreen,
                         board.stroke() + 1);
    }

    const std::span<const GivenCommand> recent = board.subject.recent_commands;
    const std::span<const GivenCommand> listed = recent.last(std::min(recent.size(), kMostListed));
    std::vector<Board::Line> lines;
    if (recent.empty()) lines.push_back({"no commands in the last 2 s", kOverlayGrey});
    if (listed.size() < recent.size())
        lines.push_back({fmt::format("{} earlier", recent.size() - listed.size()), kOverlayGrey});
    for (const GivenCommand& given : listed) {
        const std::string reason = given.refusal.empty() ? "" : "  refused: " + given.refusal;
        lines.push_back({fmt::format("{}  {}{}", given.tick.raw, given.text, reason), colour_of(given)});
    }
    for (const GivenCommand& given : recent.last(std::min(recent.size(), 8 * kMostListed)))
        mark_place(board, given);
    board.panel(Board::Corner::bottom_left, lines);
}

void draw_stats(const Board& board) {
    const State& state = board.state;
    const Globals& globals = state.globals;
    const std::vector<Board::Line> lines{
        {fmt::format("hash {}", to_hex(hash_of(board.subject.world).whole())), kOverlayYellow},
        {fmt::format("enemies {}  towers {}", state.enemies.size(), state.towers.size())},
        {fmt::format("bullets {}  drops {}", state.bullets.size(), state.drops.size())},
        {fmt::format("spawned {}  kills {}", globals.spawned, globals.kills)},
        {fmt::format("leaks {}  refused {}", globals.leaks, board.subject.refused)},
        {fmt::format("hero {}, {}", tiles_text(state.hero.at.x), tiles_text(state.hero.at.y))},
    };
    board.panel(Board::Corner::top_left, lines);
}

void draw_failure(const Board& board) {
    const int room = board.camera.viewport().width() / 2;
    std::vector<Board::Line> lines;
    for (const std::string_view word : split_words(board.subject.failure)) {
        const std::string longer = lines.empty() ? "" : fmt::format("{} {}", lines.back().text, word);
        if (!lines.empty() && plate_size(longer, board.panel_dot()).width <= room)
            lines.back().text = longer;
        else
            lines.push_back({std::string(word), kOverlayRed});
    }
    board.panel(Board::Corner::top_right, lines);
}

}  // namespace redoubt
