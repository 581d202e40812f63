#include "sim/analysis/balance/scorecard.hpp"

#include <algorithm>

#include "sim/village/bots/stall.hpp"

namespace redoubt::balance {
namespace {

constexpr std::int64_t kUsualSamples = 100;

/// Slows can draw a game out far past its usual length.
constexpr std::size_t kMostSamples = 4 * kUsualSamples;

class Scorekeeper final : public Watcher {
public:
    Scorekeeper(const World& world, Tick period) : period_(period), before_(world.globals) {
        card.spent.resize(world.game->towers.size());
    }

    void after_command(const Play& play, const Command& command, Refusal /*refusal*/) override {
        note_step(play.world());
        if (command.is_purchase()) card.spent[command.arguments[0]] += paid_for(play.world(), command);
    }

    Tick on_tick(const Play& play) override {
        const World& world = play.world();
        note_step(world);
        before_ = world.globals;
        if (world.tick() >= period_ * std::ssize(card.fortunes) && card.fortunes.size() < kMostSamples)
            card.fortunes.push_back({world.globals.home_hp, world.globals.coins});
        return world.tick() + kOneTick;
    }

    Scorecard card;

private:
    struct Arrival {
        Id id;
        std::int32_t point;
    };

    void note_step(const World& world) {
        if (world.tick() == before_.tick) return;
        // Waves run first in a step, so an enemy that spawns gets the next id.
        if (world.globals.spawned > before_.spawned)
            arrivals_.push_back(
                {before_.next_id(), world.game->waves[before_.wave - 1].entries[before_.entry].point});

        const std::span<const Event> events = world.history.recent();
        for (auto event = events.rbegin(); event != events.rend() && event->tick == world.tick(); ++event) {
            if (event->type == EventType::died) card.kills.push_back(event->at);
            if (event->type == EventType::leaked) note_leak(world, *event);
        }
        before_ = world.globals;
    }

    void note_leak(const World& world, const Event& event) {
        const auto enemy = static_cast<EnemyKindId>(event.kind);
        const Hp cost = std::min(before_.home_hp, world.game->kind(enemy).damage);
        before_.home_hp -= cost;
        const auto arrival = std::ranges::lower_bound(arrivals_, event.subject, {}, &Arrival::id);
        card.leaks.push_back({world.globals.wave, enemy, arrival->point, cost});
    }

    Tick period_;
    Globals before_;                 ///< As it was before the step that is to be noted next.
    std::vector<Arrival> arrivals_;  ///< By id.
};

/// About how long a wave takes if nothing is killed or slowed.
Tick unopposed_length(const Game& game, const Wave& wave) {
    Tick spawned = wave.countdown;
    Tick over = spawned;
    for (std::size_t i = 0; i < wave.entries.size(); ++i) {
        const WaveEntry& entry = wave.entries[i];
        spawned += game.wait_before(wave, i);
        over = std::max(over, spawned + Tick{game.routes.find(entry.point)->length().raw /
                                             game.kind(entry.enemy).speed.raw});
    }
    return over;
}

}  // namespace

Tick sampling_period(const Game& game) {
    Tick length{};
    for (const Wave& wave : game.waves) length = std::min(kMaxTick, length + unopposed_length(game, wave));
    return kSecond * ceil_div(length.raw, kUsualSamples * kSecond.raw);
}

Scorecard keep_score(Playback& playback, Tick period) {
    Play& play = playback.play();
    const World& world = play.world();
    Scorekeeper keeper(world, period);
    play.keep_events();
    play.watch(keeper);
    for (StallWatch watch; !play.is_finished() && !watch.has_stalled(world);)
        playback.advance_to(watch.next_look());

    Scorecard card = std::move(keeper.card);
    const Globals& globals = world.globals;
    card.finish = {play.header().seed, globals.outcome, globals.tick, globals.home_hp, globals.wave};
    card.towers.assign(world.towers.all().begin(), world.towers.all().end());
    card.dealt = world.damage_dealt;
    return card;
}

}  // namespace redoubt::balance
