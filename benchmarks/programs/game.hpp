#pragma once

#include <cstdint>
#include <vector>

namespace redoubt::bench {

/// A game written the usual way, for timing what it costs to attach one: in every tick each creep walks, and
/// each tower looks at all of them for the nearest. game.py and game.js are the same game.
struct PlainGame {
    static constexpr double kFieldSide = 40;
    static constexpr double kRangeSquared = 16;
    static constexpr int kCreepsPerTower = 10;

    struct Creep {
        std::int64_t id;
        double x;
        double y;
        double speed;
        std::int64_t hp;
    };

    struct Tower {
        std::int64_t id;
        double x;
        double y;
    };

    explicit PlainGame(std::int64_t creep_count) {
        for (std::int64_t i = 0; i < creep_count; ++i) creeps.push_back(new_creep());
        for (std::int64_t i = 0; i < creep_count / kCreepsPerTower; ++i)
            towers.push_back({next_id++, kFieldSide * draw(), kFieldSide * draw()});
    }

    double draw() {
        random = random * 16807 % 2147483647;
        return static_cast<double>(random) / 2147483647;
    }

    Creep new_creep() { return {next_id++, 0, kFieldSide * draw(), 0.02 + 0.03 * draw(), 200}; }

    void step() {
        for (Creep& creep : creeps) {
            creep.x += creep.speed;
            if (creep.x > kFieldSide) creep = new_creep();
        }
        for (const Tower& tower : towers) {
            Creep* target = nullptr;
            double nearest = kRangeSquared;
            for (Creep& creep : creeps) {
                const double distance =
                    (creep.x - tower.x) * (creep.x - tower.x) + (creep.y - tower.y) * (creep.y - tower.y);
                if (distance >= nearest) continue;
                nearest = distance;
                target = &creep;
            }
            if (target == nullptr || --target->hp > 0) continue;
            *target = new_creep();
            ++gold;
        }
    }

    std::int64_t random = 1;
    std::int64_t next_id = 1;
    std::int64_t gold = 0;
    std::vector<Creep> creeps;
    std::vector<Tower> towers;
};

}  // namespace redoubt::bench
