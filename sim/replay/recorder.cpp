#include "sim/replay/recorder.hpp"

#include "sim/replay/format/lines.hpp"
#include "sim/replay/play.hpp"

namespace redoubt {

Recorder::Recorder(const Play& play, Sink sink, Options options)
    : sink_(std::move(sink)), options_(options), last_snapshot_(play.tick()) {
    sink_(play.journal());
}

Tick Recorder::on_tick(const Play& play) {
    const Header& header = play.header();
    const Tick tick = play.tick();
    const bool has_snapshots = header.snapshot_every > Tick{};
    const auto is_due = [&](Tick period) {
        return play.is_finished() || (tick > header.start_tick() && tick % period == Tick{});
    };

    StateHash hash;
    if (is_due(header.checkpoint_every)) {
        hash = hash_of(play.world());
        sink_(checkpoint_line(tick, play.ledger().input, hash));
        ++checkpoints_;
    }
    if (has_snapshots && is_due(header.snapshot_every) && can_afford_snapshot(play)) {
        sink_(snapshot_line(play.world()));
        last_snapshot_ = tick;
    }
    if (play.is_finished()) {
        const auto unplayed =
            options_.planned.subspan(std::min(play.commands_given(), options_.planned.size()));
        sink_(end_line(play.world(), hash, checkpoints_, unplayed));
    }
    return std::min(next_multiple(tick, header.checkpoint_every),
                    has_snapshots ? next_multiple(tick, header.snapshot_every) : kNever);
}

// Snapshots may take about two entities, or 100 bytes, a tick. The last is worth more than that.
bool Recorder::can_afford_snapshot(const Play& play) const {
    constexpr std::int64_t kEntitiesPerTick = 2;
    const std::int64_t allowance = play.is_finished() ? 20'000 : 1'000;
    const World& world = play.world();
    const std::size_t entities =
        world.enemies.size() + world.towers.all().size() + world.bullets.size() + world.drops.size();
    return !options_.thin_snapshots ||
           std::cmp_less_equal(entities, allowance + kEntitiesPerTick * (play.tick() - last_snapshot_).raw);
}

}  // namespace redoubt
