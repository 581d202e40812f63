#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

// The data that a World returns. Lengths are in tiles, with x to the right and y down. Times are in ticks.
// A `kind` string stays valid as long as its World, or any copy of that world's Game, exists.
namespace redoubt::api {

inline constexpr int kTicksPerSecond = 60;

/// Tile (x, y) has its centre at (x + 0.5, y + 0.5).
struct Point {
    double x = 0;
    double y = 0;

    bool operator==(const Point&) const = default;
};

/// Identifies one entity for a whole playthrough.
using Id = std::int64_t;

enum class Outcome : std::uint8_t { running, won, lost };
enum class Facing : std::uint8_t { up, down, left, right };

struct WorldStatus {
    Outcome outcome = Outcome::running;
    std::int64_t tick = 0;
    std::int64_t wave = 0;  ///< The first wave is 1.
    double home_hp = 0;
    std::int64_t coins = 0;
    std::int64_t kills = 0;
    std::int64_t leaks = 0;    ///< How many enemies have reached home.
    std::int64_t refused = 0;  ///< How many commands the game has refused.
    bool cheated = false;
};

/// One tile of a map.
struct Tile {
    int terrain = 0;               ///< The number of a picture in the tileset, as in map.csv.
    int decoration = -1;           ///< The picture drawn over it, or negative for none.
    std::optional<Facing> road{};  ///< The direction in which enemies leave this tile.
    int spawn_point = 0;           ///< The number of the spawn point here, or 0 for none.
    bool is_home = false;
    bool is_buildable = false;  ///< Whether the map allows a tower here, even if one is already built.
};

struct Hero {
    Point at{};
    Facing facing = Facing::left;
    double mana = 0;  ///< From 0 to 100.
    bool flashing = false;
    bool impacting = false;
};

struct Enemy {
    Id id = 0;
    std::string_view kind{};
    Point at{};
    double hp = 0;
    double full_hp = 0;
    bool slowed = false;
};

struct Tower {
    Id id = 0;
    std::string_view kind{};
    int x = 0;  ///< The tile that it stands on.
    int y = 0;
    int level = 0;
};

struct Bullet {
    Id id = 0;
    std::string_view kind{};  ///< The kind of tower that fired it.
    Point at{};
    Point step{};  ///< How far it moves in a tick.
};

/// A coin on the ground.
struct Drop {
    Id id = 0;
    Point at{};
};

/// The stats that all towers of one kind have at one level.
struct TowerStats {
    int level = 0;  ///< From 0 to 9.
    double range = 0;
    double damage = 0;
    std::int64_t interval = 0;  ///< The ticks between shots.
};

struct Event {
    enum class Type : std::uint8_t {
        built,      ///< A tower was built.
        upgraded,   ///< A kind of tower was upgraded. `subject` and `at` are not set.
        healed,     ///< An enemy healed those around it.
        leaked,     ///< An enemy reached home.
        struck,     ///< A bullet struck an enemy.
        hit,        ///< An enemy lost hp and survived.
        died,       ///< An enemy died.
        fired,      ///< A tower fired at `target`.
        collected,  ///< The hero picked up a coin.
        flash,      ///< The hero began its long, narrow attack.
        impact,     ///< The hero began its wide, slowing attack.
        sold,       ///< A tower was sold.
        chained,    ///< A shot jumped from `at` to the enemy at `target`.
    };

    Type type = Type::built;
    std::int64_t tick = 0;
    Id subject = 0;           ///< The entity that the event is about.
    std::string_view kind{};  ///< The kind of the enemy, of the tower, or of the bullet's tower.
    Point at{};
    Point target{};
};

}  // namespace redoubt::api
