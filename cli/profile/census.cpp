#include "cli/profile/census.hpp"

#include "cli/legacy/watched_playback.hpp"
#include "cli/memory/measure.hpp"
#include "core/debug/profile/recorder.hpp"
#include "core/media/png.hpp"
#include "sim/village/skin/load.hpp"

namespace redoubt::cli {
namespace {

using profile::Counts;
using profile::Recorder;

/// Those that have grown, by how much.
Counts growth(const Counts& before, Counts after) {
    for (const auto& [name, total] : before) after[name] -= total;
    std::erase_if(after, [](const auto& counter) { return counter.second == 0; });
    return after;
}

void count_work(const Subject& subject, const RunSpec& spec, Series& series, Census& census) {
    Recorder recorder({}, {});
    Performance performance(subject, spec);
    const Play& play = performance.playback().play();
    const auto next_tick = [&] {
        const Recorder::Scope scope(recorder, Recorder::Wants::counters);
        performance.next_tick();
    };
    for (Tick tick = play.tick(); !performance.is_finished(); tick += kOneTick) {
        if (const auto seen = census.sightings.find(tick); seen != census.sightings.end()) {
            const Counts before = recorder.counts();
            const std::size_t commands_before = play.commands_given();
            next_tick();
            seen->second = {.counts = growth(before, recorder.counts()),
                            .wave = play.world().globals.wave,
                            .commands = play.commands_given() - commands_before};
            seen->second.population.include(play.world());
        } else {
            next_tick();
        }
        series.add(play.world());
    }
    census.counts = recorder.counts();

    // A counter that stays at zero is listed too, so that its first rise is seen as one.
    for (const std::string_view name : {"candidates", "enemy_visits", "hits", "searches"})
        census.counts[name];
    if (tracker_sees_heap()) census.counts["allocations"];
}

Result<> take_pictures(const Subject& subject, const RunSpec& spec, Census& census) {
    if (census.sightings.empty()) return {};
    const Game& game = *spec.header.game;
    SkinFiles none;
    Easel easel(game, subject.rendering ? subject.rendering->skin : load_skin(game, none),
                {compact_view(game.map), *parse_overlays("input")});
    WatchedPlayback playback(spec, WatchedPlayback::Pass::scouting);
    for (auto& [tick, sighting] : census.sightings) {
        playback.advance_to_see(tick);
        REDOUBT_TRY_ASSIGN(const Image* picture, easel.draw(playback));
        REDOUBT_TRY_ASSIGN(sighting.png, encode_png(*picture));
        sighting.picture_size = picture->size();
    }
    return {};
}

}  // namespace

Result<Census> take_census(const Subject& subject, const RunSpec& spec, std::span<const Tick> ticks,
                           Series& series) {
    Census census;
    for (const Tick tick : ticks) census.sightings[tick];
    count_work(subject, spec, series, census);
    REDOUBT_TRY(take_pictures(subject, spec, census));
    return census;
}

}  // namespace redoubt::cli
