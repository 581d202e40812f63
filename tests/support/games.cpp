#include "tests/support/games.hpp"

#include <string>

#include "sim/village/content/derive.hpp"

namespace redoubt::test {
namespace {

int between(Pcg32& random, int low, int high) { return low + static_cast<int>(random.below(high - low + 1)); }

bool one_in(Pcg32& random, std::uint32_t n) { return random.below(n) == 0; }

template <class T>
T pick(Pcg32& random, std::initializer_list<T> choices) {
    return choices.begin()[random.below(static_cast<std::uint32_t>(choices.size()))];
}

/// Grows a tree of road backwards from home, so that every tile of it leads there.
Map random_map(Pcg32& random) {
    Map map{one_in(random, 6) ? between(random, 65, 140) : between(random, 2, 20), between(random, 2, 14)};
    map.tiles.resize(static_cast<std::size_t>(map.width) * map.height);
    std::vector<TileIndex> road{between(random, 0, map.width * map.height - 1)};
    map.tiles[road[0]].flag = Tile::kHome;

    TileIndex head = road[0];
    auto toward_head = Direction::left;
    for (int tries = map.width * map.height / 2; tries > 0 || road.size() < 2; --tries) {
        if (one_in(random, 3)) toward_head = static_cast<Direction>(between(random, 1, 4));
        if (one_in(random, 20)) head = road[random.below(static_cast<std::uint32_t>(road.size()))];
        const int x = map.x_of(head) - delta_x(toward_head);
        const int y = map.y_of(head) - delta_y(toward_head);
        if (!map.contains(x, y) || !map.at(x, y).is_buildable()) continue;
        road.push_back(head = map.index(x, y));
        map.tiles[head].direction = toward_head;
    }
    map.tiles[road.back()].flag = 1;
    for (int number = between(random, 1, 6); number > 1; --number) {
        Tile& tile = map.tiles[road[random.below(static_cast<std::uint32_t>(road.size()))]];
        if (tile.flag == Tile::kNone) tile.flag = number;
    }
    return map;
}

// Round values are common, so that ties and exact edges are too.
Speed random_speed(Pcg32& random, Speed usual) {
    return pick(random, {usual, usual, Speed{1024}, Speed{between(random, 11, 9000)},
                         Speed{between(random, 300, 2000)},
                         one_in(random, 4) ? pick(random, {kMinSpeed, kMaxSpeed, Speed{70000}}) : usual});
}

Length random_range(Pcg32& random) {
    if (one_in(random, 12)) return pick(random, {Length{}, kMaxRange});
    return one_in(random, 2) ? kTile * between(random, 1, 5) : Length{between(random, 1, 6 << kTileBits)};
}

Tick random_duration(Pcg32& random) { return {between(random, 1, pick(random, {3, 90, 90, 600}))}; }

Hp random_hp(Pcg32& random, int most) {
    return one_in(random, 30) ? kMaxHp : Hp{between(random, 1, most * 1024)};
}

EnemyKind random_enemy(Pcg32& random, int number) {
    return {.name = "enemy" + std::string(1, static_cast<char>('a' + number)),
            .hp = random_hp(random, 200),
            .speed = random_speed(random, tiles_per_second(1)),
            .damage = {between(random, 0, 2048)},
            .drop_chance = pick(random, {Chance{}, kCertain / 2, kCertain, kCertain}),
            .heal_interval = random_duration(random),
            .heal_range = one_in(random, 2) ? random_range(random) : EnemyKind::kNoHealing,
            .heal_amount = random_hp(random, 10)};
}

TowerKind random_tower(Pcg32& random, int number) {
    TowerKind kind{.name = "tower" + std::string(1, static_cast<char>('a' + number))};
    for (int level = 0; level < kTowerLevels; ++level) {
        kind.interval[level] = random_duration(random);
        kind.damage[level] = random_hp(random, 60);
        kind.range[level] = random_range(random);
        kind.cost[level] = {between(random, 0, 40)};
    }
    for (Coins& cost : kind.upgrade_cost) cost = {between(random, 0, 40)};
    kind.bullet.speed = random_speed(random, tiles_per_second(6));
    if (one_in(random, 2)) kind.bullet.splash = random_range(random);
    if (one_in(random, 2)) {
        kind.bullet.slow = random_speed(random, kStandardSlow.amount);
        kind.bullet.slow_duration = random_duration(random);
    }
    return kind;
}

std::int32_t random_point(const Game& game, Pcg32& random) {
    return game.routes.spawns[random.below(static_cast<std::uint32_t>(game.routes.spawns.size()))].number;
}

template <class KindId>
KindId random_kind(const auto& kinds, Pcg32& random) {
    return static_cast<KindId>(random.below(static_cast<std::uint32_t>(kinds.size())));
}

Wave random_wave(const Game& game, Pcg32& random) {
    Wave wave{{between(random, 0, 200)}, random_duration(random)};
    for (int i = between(random, 0, 25); i > 0; --i)
        wave.entries.push_back({Millionths{50'000} * between(random, 0, 10), random_point(game, random),
                                random_kind<EnemyKindId>(game.enemies, random)});
    return wave;
}

Command random_cheat(const Game& game, Pcg32& random) {
    const Point somewhere{{between(random, -9000, game.map.width << kTileBits)},
                          {between(random, -9000, game.map.height << kTileBits)}};
    const Command spawn = command::spawn(random_kind<EnemyKindId>(game.enemies, random),
                                         random_point(game, random), between(random, 0, 40));
    return pick(random,
                {spawn, spawn, spawn, command::teleport(somewhere), command::teleport(somewhere),
                 command::god(!one_in(random, 4)), command::infinite_mana(one_in(random, 2)),
                 command::give_coins({between(random, -10, 300)}), command::give_hp(random_hp(random, 20)),
                 command::give_mana(random_hp(random, 80)), command::wave(between(random, 0, 4)),
                 one_in(random, 4) ? command::kill_all() : spawn});
}

Millionths random_share(Pcg32& random) {
    return pick(random, {Millionths{}, kOneWhole / 2, kOneWhole, Millionths{between(random, 1, 999'999)}});
}

Millionths random_hp_factor(Pcg32& random) {
    return one_in(random, 40) ? pick(random, {Millionths{1}, kMaxHpFactor})
                              : Millionths{between(random, 200'000, 3'000'000)};
}

template <class Choice>
Choice any_of(Pcg32& random) {
    return static_cast<Choice>(random.between(0, std::ssize(names_of(Choice{})) - 1));
}

/// Switches mechanics on at random. Some games have few of them, and some nearly all.
class MechanicsMixer {
public:
    explicit MechanicsMixer(Pcg32& random) : random_(random), rarity_(pick(random, {2U, 2U, 4U, 12U})) {}

    void mix(Game& game) {
        mix(game.settings, std::ssize(game.waves));
        if (maybe()) game.hero.exists = false;
        for (std::size_t i = 0; i < game.enemies.size(); ++i) mix(game.enemies[i], game, i);
        for (TowerKind& kind : game.towers) mix(kind, game);
        for (Wave& wave : game.waves) {
            if (maybe()) wave.hp_factor = random_hp_factor(random_);
            for (WaveEntry& entry : wave.entries) mix(entry);
        }
    }

private:
    bool maybe() { return one_in(random_, rarity_); }

    template <class T>
    void maybe_set(ByLevel<T>& levels, auto draw) {
        if (!maybe()) return;
        levels = draw();
        if (maybe()) std::ranges::generate(levels, draw);
    }

    void mix(Settings& rules, std::int64_t waves) {
        if (maybe()) rules.upgrades = UpgradeRule::tower;
        if (maybe()) rules.sell_refund = random_share(random_);
        if (maybe()) rules.armor = any_of<ArmorRule>(random_);
        if (maybe()) rules.min_damage = random_share(random_);
        if (maybe())
            rules.next_wave = pick(random_, {NextWave::spawned, NextWave::spawned, NextWave::called});
        if (maybe()) rules.early_bonus = random_share(random_) * 5;
        if (maybe())
            rules.endless = {between(random_, 1, static_cast<int>(waves)), random_hp_factor(random_)};
        if (maybe()) rules.hero_kills_drop = true;
        if (maybe()) rules.leak_distance = pick(random_, {Length{}, kTile, random_range(random_)});
    }

    void mix(EnemyKind& kind, const Game& game, std::size_t index) {
        if (maybe()) kind.bounty = {between(random_, 1, 30)};
        if (maybe())
            kind.armor = random_share(random_) * (game.settings.armor == ArmorRule::fraction ? 1 : 20);
        if (kind.armor < kOneWhole && game.settings.armor == ArmorRule::percent) kind.armor = {};
        if (maybe())
            kind.resist[pick(random_, {"fire", "ice"})] = random_share(random_) * pick(random_, {1, 1, -3});
        if (maybe()) kind.is_flying = true;
        if (maybe()) kind.immune = {any_of<StatusEffect>(random_)};
        if (maybe() && index > 0) kind.split = {game.enemies[index - 1].name, between(random_, 1, 3)};
        if (maybe()) kind.size = {between(random_, 700, 3 << kTileBits)};
    }

    void mix(TowerKind& kind, const Game& game) {
        if (maybe()) kind.target = any_of<Targeting>(random_);
        if (maybe()) kind.keeps_target = true;
        if (maybe()) kind.hits = any_of<Hits>(random_);
        if (maybe()) kind.damage_type = pick(random_, {"fire", "ice"});
        if (maybe()) kind.max_level = between(random_, 0, 3);
        if (maybe())
            kind.becomes[game.kind(random_kind<TowerKindId>(game.towers, random_)).name] = {
                between(random_, 0, 40)};
        BulletKind& bullet = kind.bullet;
        if (maybe() || maybe()) bullet.flight = any_of<Flight>(random_);
        maybe_set(bullet.speed, [&] { return random_speed(random_, tiles_per_second(6)); });
        maybe_set(bullet.chain, [&] { return between(random_, 0, 5); });
        maybe_set(bullet.chain_range, [&] { return random_range(random_); });
        maybe_set(bullet.chain_factor, [&] { return random_share(random_) * 2; });
        maybe_set(bullet.slow_percent, [&] { return random_share(random_) * 100; });
        maybe_set(bullet.stun_duration, [&] { return random_duration(random_); });
        maybe_set(bullet.poison, [&] { return random_hp(random_, 40); });
        maybe_set(bullet.poison_duration, [&] { return random_duration(random_); });
        maybe_set(bullet.poison_stacks, [&] { return between(random_, 1, 4); });
        maybe_set(bullet.crit_chance, [&] { return Chance{between(random_, 0, 65536)}; });
        maybe_set(bullet.crit_factor, [&] { return random_share(random_) * 4; });
    }

    void mix(WaveEntry& entry) {
        if (!maybe()) return;
        if (maybe()) entry.count = between(random_, 2, 5);
        if (maybe()) entry.spacing = random_share(random_);
        if (maybe()) entry.hp_factor = random_hp_factor(random_);
        if (maybe()) entry.at = random_share(random_) * 4;
        if (entry.at) entry.interval = {};
    }

    Pcg32& random_;
    std::uint32_t rarity_;
};

}  // namespace

Game finished(Game game) {
    REDOUBT_ASSERT(resolve_config(game, game.waves.size()).empty());
    derive_tables(game);
    return game;
}

Game with_random_mechanics(Game game, Pcg32& random) {
    MechanicsMixer(random).mix(game);
    return finished(std::move(game));
}

Command random_tower_command(const Game& game, std::span<const Tower> towers, Pcg32& random) {
    if (towers.empty() || one_in(random, 8)) return command::call_wave();
    const Tower& tower = random.pick(towers);
    const int x = one_in(random, 10) ? between(random, -1, game.map.width) : tower.x;
    const Command upgrade = command::upgrade(x, tower.y);
    return pick(random, {upgrade, upgrade, command::sell(x, tower.y),
                         command::target(x, tower.y, any_of<Targeting>(random)),
                         command::become(x, tower.y, random_kind<TowerKindId>(game.towers, random))});
}

Map draw_map(std::initializer_list<std::string_view> rows) {
    constexpr std::string_view kArrows = " ^v<>";
    Map map{static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size())};
    for (const std::string_view row : rows) {
        REDOUBT_ASSERT(std::ssize(row) == map.width);
        for (const char c : row) {
            Tile& tile = map.tiles.emplace_back();
            if (const auto arrow = kArrows.find(c); arrow != std::string_view::npos)
                tile.direction = static_cast<Direction>(arrow);
            if (c == 'H') tile.flag = Tile::kHome;
            if (c == '#') tile.decoration = 250;
            if (c >= '1' && c <= '9') tile = {.direction = Direction::right, .flag = c - '0'};
        }
    }
    return map;
}

Game random_game(Pcg32& random) {
    Game game{.map = random_map(random)};
    game.routes = trace_routes(game.map).routes;
    for (int i = 0, count = between(random, 1, 5); i < count; ++i)
        game.enemies.push_back(random_enemy(random, i));
    for (int i = 0, count = between(random, 1, 4); i < count; ++i)
        game.towers.push_back(random_tower(random, i));
    game.hero = {random_speed(random, tiles_per_second(5)), random_duration(random), random_hp(random, 100),
                 random_duration(random), random_hp(random, 200)};
    game.settings = {{between(random, 0, 500)},
                     kOneHp * between(random, 1, 400),
                     {between(random, 0, 20)},
                     kOneWhole / 2 * between(random, 0, 4)};
    for (int i = between(random, 1, 4); i > 0; --i) game.waves.push_back(random_wave(game, random));
    return game;
}

Command random_command(const Game& game, Pcg32& random) {
    const auto tower = random_kind<TowerKindId>(game.towers, random);
    const Command place{Verb::place,
                        {static_cast<std::int64_t>(tower), between(random, -1, game.map.width),
                         between(random, -1, game.map.height)}};
    const Command move{Verb::move, {between(random, -1, 1), between(random, -1, 1)}};
    return pick(random, {place, place, place, command::upgrade(tower), move, move, command::move(0, 0),
                         command::flash(), command::impact(), random_cheat(game, random),
                         random_cheat(game, random)});
}

}  // namespace redoubt::test
