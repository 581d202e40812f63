#include "sim/analysis/audit.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/legacy/state_hash.hpp"

namespace redoubt {

std::span<const TimedCommand> Course::commands_at(Tick tick) const {
    const auto found = std::ranges::equal_range(commands, tick, {}, &TimedCommand::tick);
    return {found.begin(), found.end()};
}

void Course::give_commands(World& world) const {
    for (const TimedCommand& timed : commands_at(world.tick())) apply(world, timed.command);
}

Tick Course::period_for(std::int64_t uses) const {
    return {ceil_div(std::ssize(trail.hashes), std::max<std::int64_t>(uses, 1))};
}

bool Auditor::begin(Tick tick) {
    constexpr Tick kProgressPeriod{16};
    if (finding || tick > course.trail.last()) return false;
    due_ = tick;
    if (tick % kProgressPeriod == Tick{}) on_progress_();
    return true;
}

void Auditor::compare(const World& world) {
    if (finding) return;
    if (!course.trail.has(due_, hash_of(world).whole()))
        finding = {Status::desync, due_, "", state_of(world)};
    else if (std::optional<std::string> flaw = find_index_flaw(world))
        fail(Status::invariant, *std::move(flaw));
}

void Auditor::compare(const State& state) {
    if (!finding && !course.trail.has(due_, hash_of(state).whole()))
        finding = {Status::desync, due_, "", state};
}

void Auditor::fail(Status status, std::string message) {
    if (!finding) finding = {status, due_, std::move(message)};
}

void follow(Auditor& auditor, const Course& course, const std::function<void(World&)>& before_step) {
    const Tick start = auditor.course.trail.start;
    if (!auditor.begin(start)) return;
    World world = course.header.first_world();
    for (Tick tick = start; auditor.begin(tick); tick += kOneTick) {
        if (tick > start) {
            if (before_step) before_step(world);
            step(world);
        }
        course.give_commands(world);
        auditor.compare(world);
    }
}

std::string describe_period(Tick period) {
    return period == kOneTick ? "every tick" : fmt::format("every {} ticks", period.raw);
}

}  // namespace redoubt
