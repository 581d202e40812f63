#include "sim/legacy/recorder.hpp"

#include "sim/legacy/format/lines.hpp"
#include "sim/legacy/play.hpp"

namespace redoubt::inline legacy {

Tick Recorder::on_tick(const Play& play) {
    if (play.is_finished()) {
        sink_(ending(play));
        return kNever;
    }
    const Header& header = play.header();
    const Tick tick = play.tick();
    const bool has_snapshots = header.snapshot_every > Tick{};
    const auto is_due = [&](Tick period) { return tick > header.start_tick() && tick % period == Tick{}; };
    if (is_due(header.checkpoint_every)) {
        sink_(checkpoint_line(tick, play.ledger().input, hash_of(play.world())));
        ++checkpoints_;
    }
    if (has_snapshots && is_due(header.snapshot_every) && can_afford_snapshot(play, Occasion::midway)) {
        const std::string line = snapshot_line(play.world());
        snapshot_bytes_ += std::ssize(line);
        sink_(line);
    }
    return std::min(next_multiple(tick, header.checkpoint_every),
                    has_snapshots ? next_multiple(tick, header.snapshot_every) : kNever);
}

std::string Recorder::ending(const Play& play) const {
    const StateHash hash = hash_of(play.world());
    std::string lines = checkpoint_line(play.tick(), play.ledger().input, hash);
    if (play.header().snapshot_every > Tick{} && can_afford_snapshot(play, Occasion::end))
        lines += snapshot_line(play.world());
    const auto unplayed = options_.planned.subspan(std::min(play.commands_given(), options_.planned.size()));
    return lines + end_line(play.world(), hash, checkpoints_ + 1, unplayed);
}

// A small world gets every snapshot. A larger one gets those that fit a budget which keeps five minutes of
// play under 150 KB, and the last, which is worth more, unless it is huge.
bool Recorder::can_afford_snapshot(const Play& play, Occasion occasion) const {
    constexpr std::int64_t kSmallWorld = 40;
    constexpr std::int64_t kHugeWorld = 20'000;
    constexpr std::int64_t kBytesPerEntity = 50;
    constexpr std::int64_t kFirstBytes = 16'000;
    constexpr std::int64_t kBytesPerSecond = 80;
    const auto entities = static_cast<std::int64_t>(play.world().entity_count());
    if (!options_.thin_snapshots || entities <= (occasion == Occasion::end ? kHugeWorld : kSmallWorld))
        return true;
    const std::int64_t budget =
        kFirstBytes + kBytesPerSecond * ((play.tick() - play.header().start_tick()) / kSecond);
    return snapshot_bytes_ + entities * kBytesPerEntity <= budget;
}

}  // namespace redoubt::inline legacy
