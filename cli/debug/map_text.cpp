#include "cli/debug/map_text.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

namespace redoubt::cli {
namespace {

constexpr int kMargin = 4;
constexpr int kCellsPerTile = 2;

/// The part of a map that is shown.
/// A tile has one character for its ground or tower, and one for what is on it.
class Sheet {
public:
    explicit Sheet(Rect tiles)
        : tiles_(tiles),
          rows_(tiles.height(), std::string(static_cast<std::size_t>(tiles.width()) * kCellsPerTile, ' ')) {}

    char& ground(int x, int y) {
        return rows_[y - tiles_.top][static_cast<std::size_t>(x - tiles_.left) * kCellsPerTile];
    }

    /// Null outside the sheet.
    char* on_top(Point at) {
        const int x = static_cast<int>(at.x / kTile);
        const int y = static_cast<int>(at.y / kTile);
        return tiles_.contains({x, y}) ? &ground(x, y) + 1 : nullptr;
    }

    void put(Point at, char symbol) {
        if (char* cell = on_top(at)) *cell = symbol;
    }

    std::string text() const {
        constexpr int kNumberEvery = 5;
        std::string text;
        for (int x = tiles_.left; x < tiles_.right; ++x) {
            if (x % kNumberEvery != 0) continue;
            text.resize(kMargin + 1 + static_cast<std::size_t>(x - tiles_.left) * kCellsPerTile, ' ');
            text += std::to_string(x);
        }
        for (int y = tiles_.top; y < tiles_.bottom; ++y) {
            const std::string& row = rows_[y - tiles_.top];
            text += fmt::format("\n{:>{}} {}", y, kMargin, row.substr(0, row.find_last_not_of(' ') + 1));
        }
        return text;
    }

private:
    Rect tiles_;
    std::vector<std::string> rows_;
};

Rect window_on(const Map& map, std::optional<Point> centre, Size cells) {
    const int width = std::clamp((cells.width - kMargin - 1) / kCellsPerTile, 1, map.width);
    const int height = std::clamp(cells.height - 1, 1, map.height);
    const Point middle = centre.value_or(tile_centre(map.width / 2, map.height / 2));
    return Rect::at({std::clamp(static_cast<int>(middle.x / kTile) - width / 2, 0, map.width - width),
                     std::clamp(static_cast<int>(middle.y / kTile) - height / 2, 0, map.height - height)},
                    {width, height});
}

char symbol_of(const Tile& tile) {
    if (tile.flag != Tile::kNone) return tile.flag == Tile::kHome ? 'H' : 'S';
    if (tile.direction != Direction::none)
        return std::string_view(" ^v<>")[static_cast<std::size_t>(tile.direction)];
    return tile.is_buildable() ? '.' : '#';
}

/// For each kind of tower, the first letter of its name that is still free.
std::string tower_symbols(const Game& game) {
    std::set<char> taken{'H', 'S'};
    std::string symbols;
    for (const TowerKind& kind : game.towers) {
        const auto upper = [](char letter) { return static_cast<char>(letter - 'a' + 'A'); };
        const auto free = std::ranges::find_if(kind.name, [&](char letter) {
            return letter >= 'a' && letter <= 'z' && taken.insert(upper(letter)).second;
        });
        symbols += free == kind.name.end() ? 'T' : upper(*free);
    }
    return symbols;
}

char one_more(char count) {
    if (count == '9' || count == '+') return '+';
    return count >= '1' && count < '9' ? static_cast<char>(count + 1) : '1';
}

std::string legend(const Game& game, std::string_view symbols, int width) {
    std::vector<std::string> entries{". free", "# blocked", "<>^v road", "S spawn", "H home"};
    for (std::size_t i = 0; i < symbols.size(); ++i)
        entries.push_back(fmt::format("{} {}", symbols[i], game.towers[i].name));
    entries.insert(entries.end(), {"1-9,+ enemies", "@ hero", "$ drop", "* bullet", "! mark"});
    std::string text;
    int column = width;
    for (const std::string& entry : entries) {
        const int length = static_cast<int>(entry.size());
        const bool fits = column + 2 + length <= width;
        text += (fits ? "  " : "\n") + entry;
        column = fits ? column + 2 + length : length;
    }
    return text;
}

}  // namespace

std::string map_text(const Game& game, const State& state, const Lens& lens, Size cells) {
    const std::string symbols = tower_symbols(game);
    const std::string key = legend(game, symbols, cells.width);
    cells.height -= static_cast<int>(std::ranges::count(key, '\n')) + 1;
    const Rect tiles = window_on(game.map, lens.view_of(state).centre, cells);
    Sheet sheet(tiles);
    for (int y = tiles.top; y < tiles.bottom; ++y) {
        for (int x = tiles.left; x < tiles.right; ++x) sheet.ground(x, y) = symbol_of(game.map.at(x, y));
    }
    for (const Tower& tower : state.towers) {
        if (tiles.contains({tower.x, tower.y})) sheet.ground(tower.x, tower.y) = symbols[to_raw(tower.kind)];
    }
    for (const Bullet& bullet : state.bullets) sheet.put(bullet.at, '*');
    for (const Drop& drop : state.drops) sheet.put(drop.at, '$');
    for (const Mark& mark : lens.marks) {
        if (mark.shows_at(state.globals.tick)) sheet.put(mark.at, '!');
    }
    for (const Enemy& enemy : state.enemies) {
        if (char* count = sheet.on_top(enemy.at)) *count = one_more(*count);
    }
    sheet.put(state.hero.at, '@');

    std::string text = sheet.text() + key;
    if (tiles.size() != Size{game.map.width, game.map.height})
        text += fmt::format("\npart of {} x {}; see 'camera'", game.map.width, game.map.height);
    return text;
}

}  // namespace redoubt::cli
