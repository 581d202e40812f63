// Lanes, a small tower-defense game. It reads no clock and keeps no global, so a seed decides a play.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lanes {

// Creeps walk along the rows 2, 4 and 6. Towers stand on the odd rows.
constexpr int kWidth = 16;
constexpr int kHeight = 8;
constexpr int kCreeps = 30;
constexpr int kTowerCost = 20;

struct Creep {
    int id = 0;
    std::string kind;
    double x = 0;
    int y = 0;
    int hp = 0;
    int chill = 0;  ///< How many more ticks it walks at half speed.
};

struct Tower {
    int id = 0;
    std::string kind;
    int x = 0;
    int y = 0;
    int reload = 0;
};

struct Event {
    const char* type;
    int target;
    double x;
    int y;
};

struct Game {
    std::uint64_t random;
    int ticks = 0;
    int gold = 50;
    int lives = 5;
    int spawned = 0;
    int next_spawn = 30;
    int next_id = 1;
    std::vector<Creep> creeps;
    std::vector<Tower> towers;
    std::vector<Event> events;  ///< For whoever shows the game to read and clear. No rule reads them.

    explicit Game(std::uint64_t seed) : random(seed % 2147483646 + 1) {}

    bool is_lost() const { return lives <= 0; }
    bool is_won() const { return !is_lost() && spawned == kCreeps && creeps.empty(); }

    /// Each returns why it cannot be done, or "".
    std::string build(int x, int y, const std::string& kind);
    std::string sell(int id);

    void step();

private:
    int roll(int sides);
    void spawn();
    void shoot(Tower& tower);
    bool walk(Creep& creep);
};

}  // namespace lanes
