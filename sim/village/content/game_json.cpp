#include "sim/village/content/game_json.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/io/json_fields.hpp"
#include "core/io/text.hpp"
#include "sim/village/content/section.hpp"

namespace redoubt {
namespace {

std::string_view name_in_replay(const Key& key) {
    return key.replay_name.empty() ? key.name : key.replay_name;
}

/// A map is a `legend` of the different cells, each [terrain, decoration, direction, flag], and `rows` of
/// indices into it.
void write_resolved_map(json::Writer& out, const Map& map) {
    std::map<std::array<std::int64_t, 4>, std::size_t> legend;
    std::vector<const std::size_t*> indices(map.tiles.size());
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const Tile& tile = map.tiles[i];
        // Neighbours are mostly alike, which spares most lookups.
        const bool repeats = i > 0 && tile == map.tiles[i - 1];
        indices[i] = repeats ? indices[i - 1]
                             : &legend[{tile.terrain, tile.decoration, to_raw(tile.direction), tile.flag}];
    }
    out.member("width", map.width);
    out.member("height", map.height);
    out.key("legend").array([&] {
        for (std::size_t count = 0; auto& [cell, index] : legend) {
            index = count++;
            json::write(out, cell);
        }
    });
    out.key("rows").array([&] {
        for (int y = 0; y < map.height; ++y) {
            out.array([&] {
                for (int x = 0; x < map.width; ++x) out.value(*indices[map.index(x, y)]);
            });
        }
    });
}

std::int32_t read_int32(json::Cursor in, std::int32_t min, std::int32_t max = INT32_MAX) {
    return static_cast<std::int32_t>(in.integer(min, max));
}

Map read_resolved_map(json::Cursor in) {
    Map map{read_int32(in["width"], 1, kMaxMapSide), read_int32(in["height"], 1, kMaxMapSide)};
    std::vector<Tile> legend;
    legend.reserve(in["legend"].size(1, std::size_t{kMaxMapSide} * kMaxMapSide));
    in["legend"].for_each_item([&](json::Cursor cell) {
        const auto [terrain, decoration, direction, flag] = cell.items<4>();
        legend.push_back({read_int32(terrain, 0), read_int32(decoration, Tile::kNone),
                          from_raw<Direction>(direction.integer(0, to_raw(Direction::right))),
                          read_int32(flag, Tile::kNone)});
    });

    map.tiles.reserve(in["rows"].size(map.height, map.height) * map.width);
    in["rows"].for_each_item([&](json::Cursor row) {
        row.size(map.width, map.width);
        row.for_each_item([&](json::Cursor index) {
            map.tiles.push_back(legend[index.integer(0, std::ssize(legend) - 1)]);
        });
    });
    return map;
}

/// Writes each type of field as a replay has it.
struct ResolvedWriter {
    json::Writer& out;
    const Game& game;

    void write_members(const auto& record) {
        for_each_written_key(record, [&]<class T>(const T& field, const Key& key) {
            if constexpr (std::same_as<T, BulletKind>) {
                write_members(field);
            } else {
                out.key(name_in_replay(key));
                write(field);
            }
        });
    }

    template <class T>
    void write(const T& field) {
        if constexpr (Record<T>)
            out.object([&] { write_members(field); });
        else
            json::write(out, field);
    }

    template <Record Kind>
    void write(const std::vector<Kind>& kinds) {
        out.object([&] {
            for (const Kind& kind : kinds) out.key(kind.name).object([&] { write_members(kind); });
        });
    }

    void write(const std::vector<WaveEntry>& entries) {
        out.array([&] {
            for (const WaveEntry& entry : entries) {
                out.array([&] {
                    const auto& [interval, point, enemy] = entry;
                    out.value(interval.raw);
                    out.value(point);
                    out.value(game.kind(enemy).name);
                });
            }
        });
    }
};

/// Reads what ResolvedWriter wrote, within the ranges of the keys.
struct ResolvedReader {
    const Game& game;  ///< As far as it is read.
    std::size_t entry_count = 0;

    template <Record R>
    void read(json::Cursor in, R& record, const Key& /*key*/) {
        for_each_key(record, [&]<class T>(T& field, const Key& key) {
            if constexpr (std::same_as<T, BulletKind>) {
                read(in, field, key);
            } else if constexpr (!std::same_as<T, IgnoreList>) {
                if (key.presence == keys::optional && !in.find(name_in_replay(key)))
                    field = default_of<T>(key);
                else
                    read(in[name_in_replay(key)], field, key);
            }
        });
    }

    template <class T>
    void read(json::Cursor in, T& field, const Key& key) {
        if constexpr (Number<T>) {
            field = from_raw<T>(in.integer(key.type.min_units(), key.type.max));
        } else if constexpr (NumberByLevel<T>) {
            in.size(field.size(), field.size());
            in.for_each_item([&, level = 0](json::Cursor item) mutable { read(item, field[level++], key); });
        } else {
            json::read(in, field);
        }
    }

    template <Record Kind>
    void read(json::Cursor in, std::vector<Kind>& kinds, const Key& key) {
        in.for_each_member([&](std::string_view name, json::Cursor kind) {
            const bool is_word = !name.empty() && name.find_first_of(" #\"") == std::string_view::npos &&
                                 printable(name) == name;
            if (!is_word || std::ranges::count(kinds, name, &Kind::name) > 0)
                kind.fail(fmt::format("{} is not one word, or names two kinds", quote(name)));
            if (kinds.size() == kMaxKinds)
                kind.fail(fmt::format("this is past the limit of {} kinds", kMaxKinds));
            read(kind, kinds.emplace_back(Kind{.name = std::string(name)}), key);
        });
        std::ranges::sort(kinds, {}, &Kind::name);
    }

    void read(json::Cursor in, std::vector<WaveEntry>& entries, const Key& /*key*/) {
        entry_count += in.size(0, kMaxLevelEntries - entry_count);
        in.for_each_item([&](json::Cursor item) {
            const auto [interval, point, enemy] = item.items<3>();
            const auto kind = std::ranges::lower_bound(game.enemies, enemy.string(), {}, &EnemyKind::name);
            entries.push_back({{interval.integer(0, keys::kWait.max)},
                               read_int32(point, 1),
                               static_cast<EnemyKindId>(kind - game.enemies.begin())});
            if (!game.routes.find(entries.back().point)) point.fail("the map has no such spawn point");
            if (kind == game.enemies.end() || kind->name != enemy.string())
                enemy.fail("the game has no such enemy");
        });
    }
};

}  // namespace

void write_resolved_game(json::Writer& out, const Game& game) {
    ResolvedWriter writer{out, game};
    out.object([&] {
        writer.write_members(game);
        out.key("waves").array([&] {
            for (const Wave& wave : game.waves) writer.write(wave);
        });
        out.key("map").object([&] { write_resolved_map(out, game.map); });
    });
}

Game read_resolved_game(json::Cursor in) {
    Game game;
    ResolvedReader reader{game};
    reader.read(in, game, {});
    game.map = read_resolved_map(in["map"]);
    if (!in.ok()) return game;

    TracedRoutes traced = trace_routes(game.map);
    if (!traced.faults.empty()) {
        const TileIndex tile = traced.faults.front().tile;
        in["map"].fail(fmt::format("the map's home, spawn points or routes are broken at tile {} {}",
                                   game.map.x_of(tile), game.map.y_of(tile)));
    }
    game.routes = std::move(traced.routes);
    game.waves.reserve(in["waves"].size(1, kMaxWaves));
    in["waves"].for_each_item([&](json::Cursor wave) { reader.read(wave, game.waves.emplace_back(), {}); });
    return game;
}

}  // namespace redoubt
