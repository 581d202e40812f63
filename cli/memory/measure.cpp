#include "cli/memory/measure.hpp"

#include <algorithm>

#include <malloc.h>
#include <unistd.h>

#include "cli/legacy/play_result.hpp"
#include "cli/measure/rehearsal.hpp"
#include "core/memory/tag.hpp"
#include "core/memory/tracker/tracker.hpp"
#include "core/process/worker.hpp"
#include "sim/village/skin/particles.hpp"

namespace redoubt::cli {
namespace {

/// Tells a tracker which tick comes next, for a bad free that only a first run makes.
class TickTeller final : public Watcher {
public:
    explicit TickTeller(memory::Tracker& tracker) : tracker_(tracker) {}

    Tick on_tick(const Play& play) override {
        tracker_.set_tick(narrow(play.tick() + kOneTick));
        return play.tick() + kOneTick;
    }

private:
    memory::Tracker& tracker_;
};

void note_verdict(const Subject& subject, const Playback& ended, MemoryUseOfPlay& use) {
    json::Writer out(use.subject);
    out.object([&] { write_subject(out, subject, ended); });
    if (const std::optional<Failure> failure = ended.failure()) use.failure = describe_failure(*failure);
}

/// A copy that shares nothing, so that the game counts too.
RunSpec deep_copy(const RunSpec& spec) {
    const memory::Tag tag("game");
    const Header& header = spec.header;
    return {.header = {.game = std::make_shared<Game>(*header.game),
                       .seed = header.seed,
                       .start = header.start ? std::make_shared<SavedState>(*header.start) : nullptr},
            .commands = spec.commands,
            .stop = spec.stop};
}

/// Only Lua's own blocks count, under their tag: the others hold paths, whose lengths vary.
void bake_particles_again(const SkinFiles& skin) {
    const memory::Tag tag(memory::kUncounted);
    SkinFiles files = skin;
    load_particles(files);
}

std::array<std::pair<std::string_view, memory::Usage>, 4> allocators_of(const World& world) {
    return {{{"scratch", world.arena.usage()},
             {"road", world.enemies.road().usage()},
             {"enemy timers", world.enemies.wheel().usage()},
             {"tower timers", world.towers.wheel().usage()}}};
}

void note_tick(MemoryUseOfPlay& use, MemoryPoint& point, const World& world, std::int64_t allocations) {
    point.allocations += allocations;
    point.max_allocations = std::max(point.max_allocations, allocations);
    if (allocations == 0) ++use.quiet_ticks;
    if (allocations > use.max_allocations) {
        use.max_allocations = allocations;
        use.busiest_tick = world.tick();
    }
    point.most.include(world);
    const memory::Tag tag(memory::kUncounted);
    use.wave_starts.note(world);
}

void close_point(MemoryUseOfPlay& use, MemoryPoint point, const World& world) {
    const memory::Tag tag(memory::kUncounted);
    point.resident_bytes = memory_use(getpid()).resident;
    use.points.push_back(point);
    for (std::size_t i = 0; const auto& [name, usage] : allocators_of(world)) {
        if (i == use.allocators.size()) use.allocators.push_back({name});
        AllocatorUse& allocator = use.allocators[i++];
        allocator.last = usage;
        if (usage.used <= allocator.fullest.used) continue;
        allocator.fullest = usage;
        allocator.tick = world.tick();
    }
}

[[gnu::noinline]] void perform(const Subject& subject, const RunSpec& bare, memory::Tracker& tracker,
                               MemoryUseOfPlay& use) {
    const memory::Tag tag("play");
    const RunSpec spec = deep_copy(bare);
    if (subject.rendering) bake_particles_again(subject.rendering->files);
    Performance performance(subject, spec);
    MemoryPoint point;
    std::int64_t allocations = 0;
    for (std::int64_t done = 0; !performance.is_finished();) {
        tracker.set_tick(narrow(spec.header.start_tick() + Tick{done++}));
        performance.next_tick();
        const std::int64_t before = std::exchange(allocations, tracker.allocations());
        note_tick(use, point, performance.world(), allocations - before);
        if (done % use.ticks_per_point != 0 && !performance.is_finished()) continue;
        point.fullest = tracker.take_fullest();
        close_point(use, std::exchange(point, {}), performance.world());
    }
}

}  // namespace

MemoryUseOfPlay measure_memory(const Subject& subject) {
    MemoryUseOfPlay use;
    memory::Tracker tracker;

    // These runs also fill the tables that are made once for the whole process, which would otherwise look
    // like leaks of whichever play came first.
    const RunSpec bare = [&] {
        TickTeller teller(tracker);
        const Rehearsal rehearsal(subject.spec, subject.outcomes, &teller);
        note_verdict(subject, rehearsal.ended(), use);
        return rehearsal.bare_plan();
    }();
    if (subject.rendering) Performance(subject, bare).play_to_end();

    use.ticks = (bare.stop - bare.header.start_tick()).raw + 1;
    use.ticks_per_point = ticks_per_point(bare.header.start_tick(), bare.stop).raw;
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    use.resident_at_start = memory_use(getpid()).resident;
    tracker.set_tick(narrow(subject.spec.header.start_tick()));
    tracker.restart();
    perform(subject, bare, tracker, use);
    use.found = tracker.finish();
    return use;
}

bool tracker_sees_heap() {
    memory::Tracker tracker;
    void* volatile block = ::operator new(1);
    ::operator delete(block);
    return tracker.allocations() > 0;
}

}  // namespace redoubt::cli
