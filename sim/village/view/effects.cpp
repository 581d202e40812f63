#include "core/debug/zone.hpp"
#include "core/math/random.hpp"
#include "sim/village/rules/constants.hpp"
#include "sim/village/view/looks.hpp"
#include "sim/village/view/scene.hpp"

namespace redoubt {
namespace {

/// No sheet plays for longer.
constexpr Tick kLongestEffect = kSecond / 2;

/// Alike events of one tick make one burst in each square of this side.
constexpr Length kPileSide = kTile / 2;

/// Particles may paint the viewport so many times over. This bounds the work when they are large.
constexpr std::int64_t kOverdrawBudget = 4;

/// How an event is shown: by a sheet that plays once at a frame each `period`, and maybe by particles.
struct Effect {
    const Sheet* sheet = nullptr;
    Tick period{};
    const ParticleTable* particles = nullptr;
};

/// Finds the sheets once for all events.
struct Effects {
    const Scene& scene;
    Effect explosion{scene.skin.find("effect_explode"), kFramePeriod, &scene.skin.particles.explosion};
    Effect spark{scene.skin.find("effect_spark"), kFramePeriod / 2};
    Effect puff{scene.skin.find("effect_puff"), kFramePeriod * 2 / 3};
    Effect death{puff.sheet, puff.period, &scene.skin.particles.death};
    Effect heal{scene.skin.find("effect_heal"), kLongestEffect / 3, &scene.skin.particles.heal};

    Effect of(const Event& event) const {
        switch (event.type) {
            case EventType::struck:
                return scene.game.kind(TowerKindId{event.kind}).bullet.splash[0] > Length{} ? explosion
                                                                                            : spark;
            case EventType::collected: return spark;
            case EventType::built:
            case EventType::leaked: return puff;
            case EventType::died: return death;
            case EventType::healed: return heal;
            default: return {};
        }
    }
};

struct PlayingBurst {
    std::uint64_t rank;  ///< Arbitrary, but the same in every frame, and for all the events of a pile.
    const Event* event;
    const ParticleTable* table;
};

std::uint64_t rank_of(const Event& event) {
    const std::uint64_t place =
        mix(floor_div(event.at.x.raw, kPileSide.raw), floor_div(event.at.y.raw, kPileSide.raw));
    return mix(mix(place, event.tick.raw), static_cast<std::uint64_t>(event.type));
}

/// The bursts that may be in view, one for each pile, by rank. So a budget thins a crowd evenly, and keeps
/// the same bursts from frame to frame.
std::vector<PlayingBurst> playing_bursts(const Scene& scene) {
    const ParticleTables& tables = scene.skin.particles;
    const Tick longest{
        std::max({tables.explosion.duration(), tables.death.duration(), tables.heal.duration()})};
    const Box visible = scene.camera.visible();
    const Effects effects{scene};
    std::vector<PlayingBurst> playing;
    for (const Event& event : scene.recent(longest)) {
        const ParticleTable* table = effects.of(event).particles;
        if (table != nullptr && visible.grown(table->reach).contains(event.at))
            playing.push_back({rank_of(event), &event, table});
    }
    std::ranges::sort(playing, {},
                      [](const PlayingBurst& burst) { return std::tie(burst.rank, burst.event); });
    playing.erase(std::ranges::unique(playing, {}, &PlayingBurst::rank).begin(), playing.end());
    return playing;
}

void draw_bursts(const Scene& scene) {
    std::int64_t particles_left = kParticleBudget;
    std::int64_t pixels_left = scene.camera.viewport().size().area() * kOverdrawBudget;
    for (const auto& [rank, event, table] : playing_bursts(scene)) {
        const std::uint64_t choice = mix(event->tick.raw, static_cast<std::uint64_t>(event->subject));
        const std::span particles = table->frame(choice, (scene.now() - event->tick).raw);
        particles_left -= std::ssize(particles);
        if (particles_left < 0 || pixels_left < 0) break;
        draw_burst(scene.list, scene.camera, particles, table->size, {event->at});
        const int side = scene.camera.pixels(table->size);
        pixels_left -= std::ssize(particles) * Size{side, side}.area();
    }
}

/// An event does not say which way the hero faced, but the state does, until the next flash.
void draw_fire(const Scene& scene) {
    const Attack& flash = scene.state.hero.flash;
    if (flash.facing == Direction::none) return;
    const ParticleTable& table = scene.skin.particles.fire;
    const Tick began = flash.until - kAttackDuration;
    const Emitter mouth{moved(flash.from, flash.facing, kHeroHalfSide),
                        {delta_x(flash.facing), delta_y(flash.facing)}};
    draw_burst(scene.list, scene.camera, table.frame(mix(began.raw, 0), (scene.now() - began).raw),
               table.size, mouth);
}

void draw_attack(const Scene& scene, std::string_view name, const AttackShape& shape, const Attack& attack) {
    if (!attack.shows_at(scene.now())) return;
    const std::int64_t step =
        (scene.now() - (attack.until - kAttackDuration)) * kAttackFrames / kAttackDuration;
    const int frame =
        attack_frame(attack.facing, static_cast<int>(std::clamp<std::int64_t>(step, 0, kAttackFrames - 1)));
    scene.stretch(scene.skin[attack_sheet(name, attack.facing)].frames[frame],
                  scene.camera.to_picture(shape.area(attack)));
}

}  // namespace

void draw_effects(const Scene& scene) {
    REDOUBT_ZONE("draw effects");
    struct Playing {
        const Event* event;
        const Sheet* sheet;
        std::int64_t frame;
    };
    const Effects effects{scene};
    std::vector<Playing> playing;
    for (const Event& event : scene.recent(kLongestEffect)) {
        const Effect effect = effects.of(event);
        if (effect.sheet == nullptr) continue;
        const std::int64_t frame = (scene.now() - event.tick) / effect.period;
        if (frame < std::ssize(effect.sheet->frames)) playing.push_back({&event, effect.sheet, frame});
    }
    const auto describe = [](const Playing& one) { return std::pair{one.event->at, one.event->type}; };
    for (const Playing* one : scene.in_view(playing, describe))
        scene.put(*one->sheet, one->sheet->frames[one->frame], one->event->at);
}

void draw_attacks(const Scene& scene) {
    draw_attack(scene, "flash", kFlashShape, scene.state.hero.flash);
    draw_attack(scene, "impact", kImpactShape, scene.state.hero.impact);
}

void draw_particles(const Scene& scene) {
    REDOUBT_ZONE("draw particles");
    draw_bursts(scene);
    draw_fire(scene);
}

}  // namespace redoubt
