#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace redoubt {

enum class Outcome : std::uint8_t { running, won, lost };

constexpr std::array<std::string_view, 3> names_of(Outcome /*any*/) { return {"running", "won", "lost"}; }

/// The name of any enum that has `names_of`.
constexpr auto to_string(auto value) -> decltype(names_of(value))::value_type {
    return names_of(value)[static_cast<std::size_t>(value)];
}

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
