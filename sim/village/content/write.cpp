#include "sim/village/content/write.hpp"

#include <fmt/format.h>

#include "core/io/json_writer.hpp"
#include "sim/village/content/keys.hpp"

namespace redoubt {
namespace {

/// Writes a key's levels as one number if they are all the same, and otherwise in full.
void write_levels(json::Writer& out, const Key& key, ConstRecord record) {
    bool varies = false;
    for (std::size_t level = 1; level < key.levels; ++level)
        varies |= key.get(record, level) != key.get(record, 0);
    if (!varies) {
        write_units(out, key.measure, key.get(record, 0));
        return;
    }
    out.array([&] {
        for (std::size_t level = 0; level < key.levels; ++level)
            write_units(out, key.measure, key.get(record, level));
    });
}

void write_numbers(json::Writer& out, Section section, ConstRecord record) {
    for (const Key& key : keys_of(section)) {
        if (key.holds_numbers()) write_levels(out.key(key.name), key, record);
    }
}

void write_record(json::Writer& out, Section section, ConstRecord record) {
    out.object([&] { write_numbers(out, section, record); });
}

void write_tower(json::Writer& out, const TowerKind& tower) {
    out.object([&] {
        write_numbers(out, Section::tower, &tower);
        if (tower.bullet != standard_bullet(tower.name))
            write_record(out.key("bullet"), Section::bullet, &tower.bullet);
    });
}

/// Entries, bullets and the arrays by level lie this deep, and take one line each.
constexpr int kOpenDepth = 3;

std::string write_config(const Game& game) {
    std::string text;
    json::Writer out(text, kOpenDepth);
    out.object([&] {
        out.key("basic").object([&] {
            out.member("window_title", game.window.title);
            write_numbers(out, Section::basic, &game.window);
        });
        write_record(out.key("rules"), Section::rules, &game.settings);
        write_record(out.key("player"), Section::player, &game.hero);
        out.key("tower").object([&] {
            for (const TowerKind& tower : game.towers) write_tower(out.key(tower.name), tower);
        });
        out.key("enemy").object([&] {
            for (const EnemyKind& enemy : game.enemies)
                write_record(out.key(enemy.name), Section::enemy, &enemy);
        });
    });
    text += '\n';
    return text;
}

void write_wave(json::Writer& out, const Game& game, const Wave& wave) {
    out.object([&] {
        write_numbers(out, Section::wave, &wave);
        out.key("spawn_list").array([&] {
            for (const WaveEntry& entry : wave.entries) {
                out.object([&] {
                    write_numbers(out, Section::entry, &entry);
                    out.member("enemy", game.kind(entry.enemy).name);
                });
            }
        });
    });
}

std::string write_level(const Game& game) {
    std::string text;
    json::Writer out(text, kOpenDepth);
    out.array([&] {
        for (const Wave& wave : game.waves) write_wave(out, game, wave);
    });
    text += '\n';
    return text;
}

std::string write_map(const Map& map) {
    std::string text;
    for (int y = 0; y < map.height; ++y) {
        for (int x = 0; x < map.width; ++x) {
            const Tile& tile = map.at(x, y);
            text += fmt::format(R"({}\{}\{}\{}{})", tile.terrain, tile.decoration,
                                static_cast<int>(tile.direction), tile.flag, x + 1 < map.width ? ',' : '\n');
        }
    }
    return text;
}

}  // namespace

GameTexts write_game(const Game& game) {
    return {write_map(game.map), write_level(game), write_config(game)};
}

}  // namespace redoubt
