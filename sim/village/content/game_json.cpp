#include "sim/village/content/game_json.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/village/content/map_json.hpp"
#include "sim/village/rules/raw.hpp"

namespace redoubt {
namespace {

// Each `numbers` lists a part's keys, fields and ranges, for both reading and writing.

template <class T, class Part>
concept Is = std::same_as<std::remove_const_t<T>, Part>;

constexpr Coins kMaxCoins{kMaxAmount};

void numbers(Is<Window> auto& window, auto&& visit) {
    visit("window_width", window.width, 1, kMaxPictureSide);
    visit("window_height", window.height, 1, kMaxPictureSide);
}

void numbers(Is<Settings> auto& settings, auto&& visit) {
    visit("start_coins", settings.start_coins, Coins{}, kMaxCoins);
    visit("home_hp", settings.home_hp, Hp{1}, kMaxHp);
    visit("coin_value", settings.coin_value, Coins{}, kMaxCoins);
    visit("spawn_gap_factor", settings.spawn_gap_factor, Millionths{}, kMaxSpawnGapFactor);
}

void numbers(Is<HeroKind> auto& hero, auto&& visit) {
    visit("speed", hero.speed, kMinSpeed, kMaxSpeed);
    visit("normal_attack_interval", hero.flash_interval, kOneTick, kMaxTick);
    visit("normal_attack_damage", hero.flash_damage, Hp{}, kMaxHp);
    visit("skill_interval", hero.mana_refill, kOneTick, kMaxTick);
    visit("skill_damage", hero.impact_damage, Hp{}, kMaxHp);
}

void numbers(Is<TowerKind> auto& tower, auto&& visit) {
    visit("interval", tower.interval, kOneTick, kMaxTick);
    visit("damage", tower.damage, Hp{}, kMaxHp);
    visit("view_range", tower.range, Length{}, kMaxRange);
    visit("cost", tower.cost, Coins{}, kMaxCoins);
    visit("upgrade_cost", tower.upgrade_cost, Coins{}, kMaxCoins);
    visit("bullet_speed", tower.bullet.speed, kMinSpeed, kMaxSpeed);
    visit("splash", tower.bullet.splash, Length{}, kMaxRange);
    visit("slow", tower.bullet.slow.amount, Speed{}, kMaxSpeed);
    visit("slow_ticks", tower.bullet.slow.duration, kOneTick, kMaxTick);
}

void numbers(Is<EnemyKind> auto& enemy, auto&& visit) {
    visit("hp", enemy.hp, Hp{1}, kMaxHp);
    visit("speed", enemy.speed, kMinSpeed, kMaxSpeed);
    visit("damage", enemy.damage, Hp{}, kMaxHp);
    visit("reward_ratio", enemy.drop_chance, Chance{}, kCertain);
    visit("recover_interval", enemy.heal_interval, kOneTick, kMaxTick);
    visit("recover_range", enemy.heal_range, EnemyKind::kNoHealing, kMaxRange);
    visit("recover_intensity", enemy.heal_amount, Hp{}, kMaxHp);
}

void numbers(Is<Wave> auto& wave, auto&& visit) {
    visit("rewards", wave.reward, Coins{}, kMaxCoins);
    visit("interval", wave.countdown, kOneTick, kMaxTick);
}

void write_numbers(json::Writer& out, const auto& part) {
    numbers(part, [&](const char* key, const auto& field, auto /*min*/, auto /*max*/) {
        if constexpr (requires { field.size(); })
            out.key(key).array(
                [&] { std::ranges::for_each(field, [&](auto item) { out.value(to_raw(item)); }); });
        else
            out.member(key, to_raw(field));
    });
}

void read_numbers(json::Cursor in, auto& part) {
    numbers(part, [&]<class T>(const char* key, auto& field, T min, T max) {
        const auto read = [&](json::Cursor number) {
            return from_raw<T>(number.integer(to_raw(min), to_raw(max)));
        };
        if constexpr (requires { field.size(); }) {
            in[key].size(field.size(), field.size());
            in[key].for_each_item([&, level = 0](json::Cursor item) mutable { field[level++] = read(item); });
        } else {
            field = read(in[key]);
        }
    });
}

void write_kinds(json::Writer& out, const auto& kinds) {
    out.object([&] {
        for (const auto& kind : kinds) out.key(kind.name).object([&] { write_numbers(out, kind); });
    });
}

template <class Kind>
std::vector<Kind> read_kinds(json::Cursor in) {
    std::vector<Kind> kinds;
    in.for_each_member([&](std::string_view name, json::Cursor stats) {
        const bool is_word =
            !name.empty() && name.find_first_of(" #\"") == std::string_view::npos && printable(name) == name;
        if (!is_word || std::ranges::count(kinds, name, &Kind::name) > 0)
            stats.fail(fmt::format("{} is not one word, or names two kinds", quote(name)));
        if (kinds.size() == kMaxKinds)
            stats.fail(fmt::format("this is past the limit of {} kinds", kMaxKinds));
        read_numbers(stats, kinds.emplace_back(Kind{.name = std::string(name)}));
    });
    std::ranges::sort(kinds, {}, &Kind::name);
    return kinds;
}

void write_resolved_wave(json::Writer& out, const Game& game, const Wave& wave) {
    write_numbers(out, wave);
    out.key("spawn_list").array([&] {
        for (const WaveEntry& entry : wave.entries) {
            out.array([&] {
                out.value(entry.interval.raw);
                out.value(entry.point);
                out.value(game.kind(entry.enemy).name);
            });
        }
    });
}

WaveEntry read_entry(json::Cursor in, const Game& game) {
    const auto [interval, point, enemy] = in.items<3>();
    const auto kind = std::ranges::lower_bound(game.enemies, enemy.string(), {}, &EnemyKind::name);
    const WaveEntry entry{{interval.integer(0, kMaxSpawnInterval.raw)},
                          static_cast<std::int32_t>(point.integer(1, INT32_MAX)),
                          static_cast<EnemyKindId>(kind - game.enemies.begin())};
    if (!game.routes.find(entry.point)) point.fail("the map has no such spawn point");
    if (kind == game.enemies.end() || kind->name != enemy.string()) enemy.fail("the game has no such enemy");
    return entry;
}

void read_waves(json::Cursor in, Game& game) {
    game.waves.reserve(in.size(1, kMaxWaves));
    std::size_t entries = 0;
    in.for_each_item([&](json::Cursor item) {
        Wave& wave = game.waves.emplace_back();
        read_numbers(item, wave);
        entries += item["spawn_list"].size(0, kMaxLevelEntries - entries);
        item["spawn_list"].for_each_item(
            [&](json::Cursor entry) { wave.entries.push_back(read_entry(entry, game)); });
    });
}

}  // namespace

void write_resolved_game(json::Writer& out, const Game& game) {
    out.object([&] {
        out.key("basic").object([&] {
            out.member("window_title", game.window.title);
            write_numbers(out, game.window);
        });
        out.key("rules").object([&] { write_numbers(out, game.settings); });
        out.key("player").object([&] { write_numbers(out, game.hero); });
        write_kinds(out.key("tower"), game.towers);
        write_kinds(out.key("enemy"), game.enemies);
        out.key("waves").array([&] {
            for (const Wave& wave : game.waves) out.object([&] { write_resolved_wave(out, game, wave); });
        });
        write_resolved_map(out.key("map"), game.map);
    });
}

Game read_resolved_game(json::Cursor in) {
    Game game;
    game.window.title = in["basic"]["window_title"].string();
    read_numbers(in["basic"], game.window);
    read_numbers(in["rules"], game.settings);
    read_numbers(in["player"], game.hero);
    game.towers = read_kinds<TowerKind>(in["tower"]);
    game.enemies = read_kinds<EnemyKind>(in["enemy"]);
    game.map = read_resolved_map(in["map"]);
    if (!in.ok()) return game;

    TracedRoutes traced = trace_routes(game.map);
    if (!traced.faults.empty()) {
        const TileIndex tile = traced.faults.front().tile;
        in["map"].fail(fmt::format("the map's home, spawn points or routes are broken at tile {} {}",
                                   game.map.x_of(tile), game.map.y_of(tile)));
    }
    game.routes = std::move(traced.routes);
    read_waves(in["waves"], game);
    return game;
}

}  // namespace redoubt
