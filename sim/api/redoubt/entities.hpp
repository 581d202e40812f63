#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

// What can be read of a world. Lengths are in tiles, with x to the right and y down, and times in ticks. The
// name of a kind lasts as long as its world, or any copy of that world's Game.
namespace redoubt::api {

inline constexpr int kTicksPerSecond = 60;

/// Tile (x, y) has its centre at (x + 0.5, y + 0.5).
struct Point {
    double x = 0;
    double y = 0;

    bool operator==(const Point&) const = default;
};

/// Names one entity for a whole play.
using Id = std::int64_t;

enum class Outcome : std::uint8_t { running, won, lost };
enum class Facing : std::uint8_t { up, down, left, right };

struct WorldStatus {
    Outcome outcome = Outcome::running;
    std::int64_t tick = 0;
    std::int64_t wave = 0;  ///< From 1.
    double home_hp = 0;
    std::int64_t coins = 0;
    std::int64_t kills = 0;
    std::int64_t leaks = 0;
    std::int64_t refused = 0;  ///< Commands.
    bool cheated = false;
};

/// One tile of a map.
struct Tile {
    int terrain = 0;               ///< As in map.csv: a picture in the tileset.
    int decoration = -1;           ///< Likewise, or negative for none.
    std::optional<Facing> road{};  ///< The way that enemies leave it.
    int spawn_point = 0;           ///< Its number, or 0.
    bool is_home = false;
    bool is_buildable = false;  ///< By the map, whether or not a tower stands there.
};

struct Hero {
    Point at{};
    Facing facing = Facing::left;
    double mana = 0;  ///< Of 100.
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
    int x = 0;  ///< Its tile.
    int y = 0;
    int level = 0;
};

struct Bullet {
    Id id = 0;
    std::string_view kind{};  ///< Of its tower.
    Point at{};
    Point step{};  ///< How far it moves in a tick.
};

/// A coin on the ground.
struct Drop {
    Id id = 0;
    Point at{};
};

/// What every tower of a kind is like at a level.
struct TowerStats {
    int level = 0;  ///< From 0 to 9.
    double range = 0;
    double damage = 0;
    std::int64_t interval = 0;
};

struct Event {
    enum class Type : std::uint8_t {
        built,      ///< A tower.
        upgraded,   ///< A kind of tower. It has no subject and no place.
        healed,     ///< An enemy healed those around it.
        leaked,     ///< An enemy reached home.
        struck,     ///< A bullet met an enemy.
        hit,        ///< An enemy lost hp, and lives.
        died,       ///< An enemy.
        fired,      ///< A tower, at `target`.
        collected,  ///< A drop.
        flash,      ///< The hero began that attack.
        impact,
    };

    Type type = Type::built;
    std::int64_t tick = 0;
    Id subject = 0;
    std::string_view kind{};  ///< Of the enemy, the tower or the bullet's tower.
    Point at{};
    Point target{};
};

}  // namespace redoubt::api
