#include "sim/village/view/particles.hpp"

#include <algorithm>
#include <tuple>

#include "core/debug/zone.hpp"
#include "core/math/random.hpp"
#include "sim/village/rules/constants.hpp"
#include "sim/village/view/scene.hpp"

namespace redoubt {
namespace {

/// Alike events of one tick make one burst in each square of this side.
constexpr Length kPileSide = kTile / 2;

/// Particles may paint the viewport so many times over. This bounds the work when they are large.
constexpr std::int64_t kOverdrawBudget = 4;

struct PlayingBurst {
    std::uint64_t rank;  ///< Arbitrary, but the same in every frame, and for all the events of a pile.
    const Event* event;
    const ParticleTable* table;
};

const ParticleTable* table_for(const Event& event, const Game& game, const ParticleTables& tables) {
    switch (event.type) {
        case EventType::struck:
            return game.kind(TowerKindId{event.kind}).bullet.splash > Length{} ? &tables.explosion : nullptr;
        case EventType::died: return &tables.death;
        case EventType::healed: return &tables.heal;
        default: return nullptr;
    }
}

std::uint64_t rank_of(const Event& event) {
    const std::uint64_t place =
        mix(floor_div(event.at.x.raw, kPileSide.raw), floor_div(event.at.y.raw, kPileSide.raw));
    return mix(mix(place, event.tick.raw), static_cast<std::uint64_t>(event.type));
}

std::uint64_t choice_for(const Event& event) {
    return mix(event.tick.raw, static_cast<std::uint64_t>(event.subject));
}

/// The bursts that may be in view, one for each pile, by rank. So a budget thins a crowd evenly, and keeps
/// the same bursts from frame to frame.
std::vector<PlayingBurst> playing_bursts(const Stage& stage, const Scene& scene) {
    const ParticleTables& tables = stage.skin.particles;
    const Tick longest{
        std::max({tables.explosion.duration(), tables.death.duration(), tables.heal.duration()})};
    const Box visible = stage.camera.visible();
    std::vector<PlayingBurst> playing;
    for (const Event& event : scene.recent(longest)) {
        const ParticleTable* table = table_for(event, scene.game, tables);
        if (table != nullptr && visible.grown(table->reach).contains(event.at))
            playing.push_back({rank_of(event), &event, table});
    }
    std::ranges::sort(playing, {},
                      [](const PlayingBurst& burst) { return std::tie(burst.rank, burst.event); });
    playing.erase(std::ranges::unique(playing, {}, &PlayingBurst::rank).begin(), playing.end());
    return playing;
}

void draw_bursts(const Stage& stage, const Scene& scene) {
    std::int64_t particles_left = kParticleBudget;
    std::int64_t pixels_left = stage.camera.viewport().size().area() * kOverdrawBudget;
    for (const auto& [rank, event, table] : playing_bursts(stage, scene)) {
        const std::span particles = table->frame(choice_for(*event), (scene.now() - event->tick).raw);
        particles_left -= std::ssize(particles);
        if (particles_left < 0 || pixels_left < 0) break;
        draw_burst(stage.list, stage.camera, particles, table->size, {event->at});
        const int side = stage.camera.pixels(table->size);
        pixels_left -= std::ssize(particles) * Size{side, side}.area();
    }
}

/// An event does not say which way the hero faced, but the state does, until the next flash.
void draw_fire(const Stage& stage, const Scene& scene) {
    const Attack& flash = scene.state.hero.flash;
    if (flash.facing == Direction::none) return;
    const ParticleTable& table = stage.skin.particles.fire;
    const Tick began = flash.until - kAttackDuration;
    const Emitter mouth{moved(flash.from, flash.facing, kHeroHalfSide),
                        {delta_x(flash.facing), delta_y(flash.facing)}};
    draw_burst(stage.list, stage.camera, table.frame(mix(began.raw, 0), (scene.now() - began).raw),
               table.size, mouth);
}

}  // namespace

void draw_particles(const Stage& stage, const Scene& scene) {
    REDOUBT_ZONE("draw particles");
    draw_bursts(stage, scene);
    draw_fire(stage, scene);
}

}  // namespace redoubt
