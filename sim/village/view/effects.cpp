#include "core/debug/zone.hpp"
#include "sim/village/rules/constants.hpp"
#include "sim/village/view/looks.hpp"
#include "sim/village/view/scene.hpp"

namespace redoubt {
namespace {

/// No effect lasts longer.
constexpr Tick kLongestEffect = kSecond / 2;

/// A sheet that plays once, where an event happened.
struct Effect {
    const Sheet* sheet;
    Tick period;
};

struct PlayingEffect {
    Point at;
    EventType type;
    const Sheet* sheet;
    const Image* frame;
};

std::vector<PlayingEffect> playing_effects(const Skin& skin, const Scene& scene) {
    const Effect explosion{&skin["effect_explode"], kFramePeriod};
    const Effect spark{&skin["effect_spark"], kFramePeriod / 2};
    const Effect puff{&skin["effect_puff"], kFramePeriod * 2 / 3};
    const Effect heal{&skin["effect_heal"], kLongestEffect / 3};
    const auto effect_of = [&](const Event& event) -> const Effect* {
        switch (event.type) {
            case EventType::struck:
                return scene.game.kind(TowerKindId{event.kind}).bullet.splash > Length{} ? &explosion
                                                                                         : &spark;
            case EventType::collected: return &spark;
            case EventType::built:
            case EventType::died:
            case EventType::leaked: return &puff;
            case EventType::healed: return &heal;
            default: return nullptr;
        }
    };

    std::vector<PlayingEffect> playing;
    for (const Event& event : scene.recent(kLongestEffect)) {
        const Effect* effect = effect_of(event);
        if (!effect) continue;
        const std::int64_t step = (scene.now() - event.tick) / effect->period;
        if (step >= std::ssize(effect->sheet->frames)) continue;
        playing.push_back({event.at, event.type, effect->sheet, &effect->sheet->frames[step]});
    }
    return playing;
}

}  // namespace

void draw_home(const Stage& stage, const Scene& scene) {
    const auto is_leak = [](const Event& event) { return event.type == EventType::leaked; };
    Colour wash;
    if (std::ranges::any_of(scene.recent(kSecond / 4), is_leak)) wash = rgb(0xf0503c).faded(120);
    if (scene.state.globals.outcome == Outcome::lost) wash = kInk.faded(140);
    const Sheet& sheet = stage.skin["home"];
    stage.put(sheet, sheet.frames.front(), scene.game.map.centre(scene.game.routes.home), wash);
}

void draw_effects(const Stage& stage, const Scene& scene) {
    REDOUBT_ZONE("draw effects");
    const std::vector<PlayingEffect> playing = playing_effects(stage.skin, scene);
    const auto describe = [](const PlayingEffect& effect) { return std::pair{effect.at, effect.type}; };
    for (const PlayingEffect* effect : stage.in_view<PlayingEffect>(playing, describe)) {
        stage.put(*effect->sheet, *effect->frame, effect->at);
    }
}

void draw_drops(const Stage& stage, const Scene& scene) {
    const Sheet& sheet = stage.skin["coin"];
    const auto describe = [](const Drop& drop) { return std::pair{drop.at, 0}; };
    for (const Drop* drop : stage.in_view<Drop>(scene.state.drops, describe)) {
        // A coin spins in the air, then lies face up.
        const Tick age = scene.now() - drop->dropped_at;
        stage.put(sheet, sheet.looped(age < kDropFlight ? age / (kFramePeriod / 2) : 0), drop->at);
    }
}

}  // namespace redoubt
