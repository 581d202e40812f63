#include "sim/replay/recorder.hpp"

#include "sim/replay/format/lines.hpp"

namespace redoubt {

Tick ReplayRecorder::on_tick(const Playthrough& play) {
    if (play.is_finished()) {
        sink_(ending(play));
        return kNever;
    }
    const ReplayHeader& header = play.header();
    const Tick tick = play.tick();
    const bool has_snapshots = header.snapshot_every > Tick{};
    const auto is_due = [&](Tick period) { return tick > header.start_tick() && tick % period == Tick{}; };
    if (is_due(header.checkpoint_every)) {
        sink_(checkpoint_line(play));
        ++checkpoints_;
    }
    if (has_snapshots && is_due(header.snapshot_every) && can_afford_snapshot(play, Occasion::midway)) {
        const std::string line = snapshot_line(play.simulation());
        snapshot_bytes_ += std::ssize(line);
        sink_(line);
    }
    return std::min(next_multiple(tick, header.checkpoint_every),
                    has_snapshots ? next_multiple(tick, header.snapshot_every) : kNever);
}

std::string ReplayRecorder::ending(const Playthrough& play) const {
    std::string lines = checkpoint_line(play);
    if (play.header().snapshot_every > Tick{} && can_afford_snapshot(play, Occasion::end))
        lines += snapshot_line(play.simulation());
    const std::span planned = play.spec().commands;
    const std::size_t played = options_.keeps_unplayed ? play.commands_given() : planned.size();
    return lines +
           end_line(play.simulation(), checkpoints_ + 1, planned.subspan(std::min(played, planned.size())));
}

// A small world gets every snapshot. A larger one gets those that fit a budget which keeps five minutes of
// play under 150 KB, and the last, which is worth more, unless it is huge.
bool ReplayRecorder::can_afford_snapshot(const Playthrough& play, Occasion occasion) const {
    constexpr std::int64_t kSmallWorld = 40;
    constexpr std::int64_t kHugeWorld = 20'000;
    constexpr std::int64_t kBytesPerEntity = 50;
    constexpr std::int64_t kFirstBytes = 16'000;
    constexpr std::int64_t kBytesPerSecond = 80;
    const std::int64_t entities = play.simulation().entity_count();
    if (!options_.thin_snapshots || entities <= (occasion == Occasion::end ? kHugeWorld : kSmallWorld))
        return true;
    const std::int64_t budget =
        kFirstBytes + kBytesPerSecond * ((play.tick() - play.header().start_tick()) / kSecond);
    return snapshot_bytes_ + entities * kBytesPerEntity <= budget;
}

std::string record(RunSpec spec) {
    Playthrough play(std::move(spec));
    std::string text = play.journal();
    ReplayRecorder recorder([&](std::string_view lines) { text += lines; }, {});
    play.observe(recorder);
    play.play_to_end();
    return text;
}

}  // namespace redoubt
