#include <algorithm>

#include <fmt/format.h>

#include "core/math/integer.hpp"
#include "sim/replay/playthrough.hpp"
#include "sim/tools/audit/checks.hpp"

namespace redoubt {

Tick AuditBaseline::period_for(std::int64_t uses) const {
    return {ceil_div(std::ssize(hashes.hashes), std::max<std::int64_t>(uses, 1))};
}

void Auditor::follow(const RunSpec& spec, const BetweenTicks& between_ticks) {
    const Tick start = baseline.hashes.start;
    if (!begin(start)) return;
    std::unique_ptr<Simulation> simulation = first_simulation(spec);
    for (Tick tick = start; begin(tick); tick += kOneTick) {
        if (tick > start) simulation->step(kOneTick);
        give_commands(spec, *simulation);
        compare(*simulation);
        if (between_ticks && !is_over()) between_ticks(simulation);
    }
}

bool Auditor::begin(Tick tick) {
    constexpr Tick kProgressPeriod{16};
    if (is_over() || tick > baseline.hashes.last()) return false;
    tick_ = tick;
    if (tick % kProgressPeriod == Tick{}) restart_timeout();
    return true;
}

void Auditor::compare(const Simulation& simulation) {
    if (!baseline.hashes.has(tick_, simulation.hash().whole()))
        fail(Status::desync, "", simulation.state());
    else if (std::optional<std::string> flaw = simulation.check_caches())
        fail(Status::invariant, *std::move(flaw));
}

void Auditor::fail(Status status, std::string message, std::optional<GameState> state) {
    if (is_over()) return;
    report.check.status = status;
    report.check.failure = {tick_, std::move(message), StateDiff{}};
    report.state = std::move(state);
}

void give_commands(const RunSpec& spec, Simulation& simulation) {
    for (const ScheduledCommand& due :
         std::ranges::equal_range(spec.commands, simulation.tick(), {}, &ScheduledCommand::tick)) {
        if (simulation.outcome() == Outcome::running) simulation.apply(due.command);
    }
}

Result<Replay> parse_replay_text(std::string text, const Ruleset& rules) {
    REDOUBT_TRY_ASSIGN(Source source, Source::decode("the replay", std::move(text)));
    return parse_replay(std::move(source), rules);
}

std::string describe_period(Tick period) {
    return period == kOneTick ? "every tick" : fmt::format("every {} ticks", period.raw);
}

}  // namespace redoubt
