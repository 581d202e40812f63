#include "sim/village/content/write.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/json_fields.hpp"
#include "sim/village/content/section.hpp"

namespace redoubt {
namespace {

/// Writes each type of field as a game file has it.
struct FileWriter {
    json::Writer& out;
    const Game& game;

    template <class T>
    void write(const T& field, const Key& /*key*/) {
        json::write(out, field);
    }

    template <Number T>
    void write(const T& number, const Key& key) {
        write_units(out, key.type, to_raw(number));
    }

    /// One number stands for all levels if they are the same.
    template <NumberByLevel T>
    void write(const T& levels, const Key& key) {
        if (std::ranges::count(levels, levels.front()) == std::ssize(levels))
            write(levels.front(), key);
        else
            write_array(levels, key);
    }

    template <Record R>
    void write(const R& record, const Key& /*key*/) {
        out.object([&] {
            for_each_written_key(record, [&](const auto& field, const Key& key) {
                if constexpr (std::same_as<R, TowerKind>) {
                    if (key.name == "bullet" && record.bullet == standard_bullet(record.name)) return;
                }
                out.key(key.name);
                write(field, key);
            });
        });
    }

    template <Record R>
    void write(const std::vector<R>& records, const Key& key) {
        if constexpr (requires { records[0].name; }) {
            out.object([&] {
                for (const R& kind : records) {
                    out.key(kind.name);
                    write(kind, key);
                }
            });
        } else {
            write_array(records, key);
        }
    }

    void write(EnemyKindId enemy, const Key& /*key*/) { out.value(game.kind(enemy).name); }

    void write_array(const auto& items, const Key& key) {
        out.array([&] {
            for (const auto& item : items) write(item, key);
        });
    }
};

std::string write_json_file(const Game& game, const auto& root) {
    constexpr int kOpenDepth =
        3;  // Entries, bullets and the arrays by level lie this deep, and take one line.
    std::string text;
    json::Writer out(text, kOpenDepth);
    FileWriter{out, game}.write(root, {});
    return text + '\n';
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
    return {write_map(game.map), write_json_file(game, game.waves), write_json_file(game, game)};
}

}  // namespace redoubt
