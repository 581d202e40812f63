#include "core/debug/zone.hpp"
#include "core/math/random.hpp"
#include "sim/village/rules/constants.hpp"
#include "sim/village/view/enemy_layer.hpp"
#include "sim/village/view/shot_areas.hpp"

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
    Length side = kTile;  ///< How large a tile of the sheet is drawn.
};

/// Finds the sheets once for all events.
struct Effects {
    const Scene& scene;
    Effect explosion{scene.skin.find("effect_explode"), kFramePeriod, &scene.skin.particles.explosion};
    Effect spark{scene.skin.find("effect_spark"), kFramePeriod / 2};
    Effect puff{scene.skin.find("effect_puff"), kFramePeriod * 2 / 3};
    Effect death{puff.sheet, puff.period, &scene.skin.particles.death};
    Effect heal{scene.skin.find("effect_heal"), kLongestEffect / 3, &scene.skin.particles.heal};

    Effect of_strike(const Event& event) const {
        const Length splash = splash_of(scene.game, event);
        // A beam shows where it ends by itself.
        if (splash == Length{})
            return scene.game.kind(TowerKindId{event.kind}).bullet.travels() ? spark : Effect{};
        Effect effect = explosion;
        // The ball of fire grows only so far that it hides no crowd. A ring shows the whole splash.
        if (scene.game.mechanics.is_extended)
            effect.side = std::clamp(splash * 2 / 3, kHalfTile, kTile * 5 / 4);
        return effect;
    }

    /// What happens to an enemy that flies is shown in the air.
    Point place_of(const Event& event) const {
        if (!scene.game.mechanics.is_extended || !event.is_about_enemy()) return event.at;
        return event.at - Point{{}, lift_of(scene.game.kind(EnemyKindId{event.kind}))};
    }

    Effect of(const Event& event) const {
        switch (event.type) {
            case EventType::struck: return of_strike(event);
            case EventType::collected: return spark;
            case EventType::built:
            case EventType::sold:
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
    Point at;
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
            playing.push_back({rank_of(event), &event, table, effects.place_of(event)});
    }
    std::ranges::sort(playing, {},
                      [](const PlayingBurst& burst) { return std::tie(burst.rank, burst.event); });
    playing.erase(std::ranges::unique(playing, {}, &PlayingBurst::rank).begin(), playing.end());
    return playing;
}

void draw_bursts(const Scene& scene) {
    std::int64_t particles_left = kParticleBudget;
    std::int64_t pixels_left = scene.camera.viewport().size().area() * kOverdrawBudget;
    for (const auto& [rank, event, table, at] : playing_bursts(scene)) {
        const std::uint64_t choice = mix(event->tick.raw, static_cast<std::uint64_t>(event->subject));
        const std::span particles = table->frame(choice, (scene.now() - event->tick).raw);
        particles_left -= std::ssize(particles);
        if (particles_left < 0 || pixels_left < 0) break;
        draw_burst(scene.list, scene.camera, particles, table->size, {at});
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

/// Coins that jump from where they were earned, and arrows that rise from a tower that was improved.
void draw_trade(const Scene& scene) {
    constexpr Tick kLife = kSecond * 2 / 3;
    struct Rising {
        Point at;
        const Sheet* sheet;
        std::int64_t frame;
    };
    const Sheet& coin = scene.skin["coin"];
    const Sheet& arrow = scene.skin["sign_upgrade"];
    std::vector<Rising> rising;
    for (const Event& event : scene.recent(kLife)) {
        const Tick age = scene.now() - event.tick;
        const Length drift = kTile * age.raw / kLife.raw;
        // It slows as it rises.
        const Length rise = drift * (kLife * 2 - age).raw / kLife.raw;
        const auto toss = [&](Point from, Length aside) {
            rising.push_back({from + Point{aside, -rise}, &coin, age / (kFramePeriod / 2)});
        };
        const auto cheer = [&](Point tower) {
            for (const int side : {-1, 1})
                rising.push_back({tower + Point{kHalfTile * side, kTile / 4 - rise}, &arrow, 0});
            rising.push_back({tower - Point{{}, kTile / 4 + rise}, &arrow, 0});
        };
        if (event.type == EventType::sold) {
            for (const int side : {-1, 0, 1}) toss(event.at, drift * side / 2);
        } else if (event.type == EventType::died) {
            const EnemyKind& kind = scene.game.kind(EnemyKindId{event.kind});
            if (kind.bounty > Coins{}) toss(event.at - Point{{}, lift_of(kind)}, {});
        } else if (event.type == EventType::upgraded && event.subject != Id::none) {
            cheer(event.at);
        } else if (event.type == EventType::upgraded) {
            for (const Tower& tower : scene.state.towers) {
                if (tower.kind == TowerKindId{event.kind}) cheer(tower.centre());
            }
        }
    }
    const auto describe = [&](const Rising& one) { return std::pair{one.at, one.sheet == &coin}; };
    for (const Rising* one : scene.in_view(rising, describe))
        scene.put(*one->sheet, one->sheet->looped(one->frame), one->at);
}

}  // namespace

void draw_effects(const Scene& scene) {
    REDOUBT_ZONE("draw effects");
    struct Playing {
        const Event* event;
        const Sheet* sheet;
        std::int64_t frame;
        Length side;
    };
    const Effects effects{scene};
    std::vector<Playing> playing;
    for (const Event& event : scene.recent(kLongestEffect)) {
        const Effect effect = effects.of(event);
        if (effect.sheet == nullptr) continue;
        const std::int64_t frame = (scene.now() - event.tick) / effect.period;
        if (frame < std::ssize(effect.sheet->frames))
            playing.push_back({&event, effect.sheet, frame, effect.side});
    }
    const auto describe = [](const Playing& one) { return std::pair{one.event->at, one.event->type}; };
    for (const Playing* one : scene.in_view(playing, describe))
        scene.put(*one->sheet, one->sheet->frames[one->frame], effects.place_of(*one->event), {}, one->side);
    if (scene.game.mechanics.is_extended) draw_trade(scene);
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
