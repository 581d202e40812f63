#pragma once

#include <span>
#include <vector>

#include "sim/village/rules/event.hpp"
#include "sim/village/rules/game.hpp"
#include "sim/village/rules/state.hpp"
#include "sim/village/view/stage.hpp"

namespace redoubt {

/// The moment that a picture shows.
struct Scene {
    const Game& game;
    const State& state;
    std::span<const Event> events;  ///< Oldest first.

    Tick now() const { return state.globals.tick; }

    /// The events up to now that are less than `age` old.
    std::span<const Event> recent(Tick age) const {
        return {std::ranges::upper_bound(events, now() - age, {}, &Event::tick),
                std::ranges::upper_bound(events, now(), {}, &Event::tick)};
    }
};

/// How much hp an enemy has left, to be shown over its head.
struct HpBar {
    Point head;
    Hp hp;
    Hp full;
};

// The layers over the landscape, from back to front.

void draw_home(const Stage& stage, const Scene& scene);
[[nodiscard]] std::vector<HpBar> draw_enemies(const Stage& stage, const Scene& scene);
void draw_bullets(const Stage& stage, const Scene& scene);
void draw_towers(const Stage& stage, const Scene& scene);
void draw_effects(const Stage& stage, const Scene& scene);
void draw_drops(const Stage& stage, const Scene& scene);
void draw_attacks(const Stage& stage, const Scene& scene);
void draw_hp_bars(const Stage& stage, std::span<const HpBar> bars);
void draw_hero(const Stage& stage, const Scene& scene);

/// Takes the place of all those layers where tiles are too small for sprites.
void draw_marks(const Stage& stage, const Scene& scene);

}  // namespace redoubt
