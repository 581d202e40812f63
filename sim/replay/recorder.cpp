#include "sim/replay/recorder.hpp"

#include "sim/replay/format/lines.hpp"
#include "sim/replay/play.hpp"

namespace redoubt {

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
        const std::string line = snapshot_line(play.world());
        snapshot_bytes_ += std::ssize(line);
        sink_(line);
    }
    if (play.is_finished()) {
        const auto unplayed =
            options_.planned.subspan(std::min(play.commands_given(), options_.planned.size()));
        sink_(end_line(play.world(), hash, checkpoints_, unplayed));
    }
    return std::min(next_multiple(tick, header.checkpoint_every),
                    has_snapshots ? next_multiple(tick, header.snapshot_every) : kNever);
}

// A small world gets every snapshot. A larger one gets those that fit a budget which keeps five minutes of
// play under 150 KB, and the last, which is worth more, unless it is huge.
bool Recorder::can_afford_snapshot(const Play& play) const {
    constexpr std::int64_t kSmallWorld = 40;
    constexpr std::int64_t kHugeWorld = 20'000;
    constexpr std::int64_t kBytesPerEntity = 50;
    constexpr std::int64_t kFirstBytes = 16'000;
    constexpr std::int64_t kBytesPerSecond = 80;
    const World& world = play.world();
    const auto entities = static_cast<std::int64_t>(world.enemies.size() + world.towers.all().size() +
                                                    world.bullets.size() + world.drops.size());
    if (!options_.thin_snapshots || entities <= (play.is_finished() ? kHugeWorld : kSmallWorld)) return true;
    const std::int64_t budget =
        kFirstBytes + kBytesPerSecond * ((play.tick() - play.header().start_tick()) / kSecond);
    return snapshot_bytes_ + entities * kBytesPerEntity <= budget;
}

}  // namespace redoubt
