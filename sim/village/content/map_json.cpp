#include "sim/village/content/map_json.hpp"

#include <array>
#include <map>

#include "sim/village/rules/raw.hpp"

namespace redoubt {
namespace {

using Cell = std::array<std::int64_t, 4>;

Cell cell_of(const Tile& tile) { return {tile.terrain, tile.decoration, to_raw(tile.direction), tile.flag}; }

Tile read_tile(json::Cursor in) {
    const auto [terrain, decoration, direction, flag] = in.items<4>();
    const auto read = [](json::Cursor number, std::int32_t min) {
        return static_cast<std::int32_t>(number.integer(min, INT32_MAX));
    };
    return {read(terrain, 0), read(decoration, Tile::kNone),
            from_raw<Direction>(direction.integer(0, to_raw(Direction::right))), read(flag, Tile::kNone)};
}

}  // namespace

void write_resolved_map(json::Writer& out, const Map& map) {
    std::map<Cell, std::size_t> legend;
    // Neighbours are mostly alike, which spares most lookups.
    std::vector<const std::size_t*> numbers(map.tiles.size());
    for (std::size_t i = 0; i < numbers.size(); ++i)
        numbers[i] =
            i > 0 && map.tiles[i] == map.tiles[i - 1] ? numbers[i - 1] : &legend[cell_of(map.tiles[i])];
    out.object([&] {
        out.member("width", map.width);
        out.member("height", map.height);
        out.key("legend").array([&] {
            std::size_t count = 0;
            for (auto& entry : legend) {
                entry.second = count++;
                out.array([&] {
                    std::ranges::for_each(entry.first, [&](std::int64_t number) { out.value(number); });
                });
            }
        });
        out.key("rows").array([&] {
            for (int y = 0; y < map.height; ++y) {
                out.array([&] {
                    for (int x = 0; x < map.width; ++x) out.value(*numbers[map.index(x, y)]);
                });
            }
        });
    });
}

Map read_resolved_map(json::Cursor in) {
    Map map{static_cast<int>(in["width"].integer(1, kMaxMapSide)),
            static_cast<int>(in["height"].integer(1, kMaxMapSide))};
    std::vector<Tile> legend;
    legend.reserve(in["legend"].size(1, std::size_t{kMaxMapSide} * kMaxMapSide));
    in["legend"].for_each_item([&](json::Cursor cell) { legend.push_back(read_tile(cell)); });

    map.tiles.reserve(in["rows"].size(map.height, map.height) * map.width);
    in["rows"].for_each_item([&](json::Cursor row) {
        row.size(map.width, map.width);
        row.for_each_item([&](json::Cursor index) {
            map.tiles.push_back(legend[index.integer(0, std::ssize(legend) - 1)]);
        });
    });
    return map;
}

}  // namespace redoubt
