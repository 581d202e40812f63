#pragma once

#include <cstdint>

namespace redoubt {

/// How a tower-defense game stands. Every result of a play has these figures, if its simulation keeps them.
struct Score {
    std::int64_t wave = 0;
    double home_hp = 0;
    std::int64_t coins = 0;
    std::int64_t kills = 0;
    std::int64_t leaks = 0;
    bool cheated = false;
    std::int64_t waves = 0;

    static void fields(auto& self, auto&& field) {
        field("wave", self.wave);
        field("home_hp", self.home_hp);
        field("coins", self.coins);
        field("kills", self.kills);
        field("leaks", self.leaks);
        field("cheated", self.cheated);
        field("waves", self.waves);
    }
};

}  // namespace redoubt
