#include "sim/tools/play/summary.hpp"

#include <fmt/format.h>

#include "sim/tools/logs.hpp"

namespace redoubt {

Verdict verdict_of(const std::optional<Failure>& failure) {
    if (!failure) return {};
    return {failure->status,
            FailureDetails{failure->tick, failure->message, failure->expectation, failure->desync}};
}

PlaySummary summary_of(const Playthrough& play) {
    const ReplayHeader& header = play.header();
    return {.game = header.name,
            .seed = std::to_string(header.seed),
            .outcome = play.outcome(),
            .tick = play.tick(),
            .score = play.simulation().score(),
            .refused = play.refused(),
            .unplayed = static_cast<std::int64_t>(play.unplayed()),
            .hash = to_hex(play.hash()),
            .expectations = std::ssize(header.expectations)};
}

std::string failure_line(const Playthrough& play) {
    if (const std::optional<Failure> failure = play.failure()) return failure_line(verdict_of(failure));
    const RunSpec& spec = play.spec();
    if (spec.crash_tick() && play.tick() + kOneTick >= spec.recording->last_tick)
        return fmt::format("crash at tick {}, when this was recorded", spec.recording->last_tick.raw);
    return {};
}

void warn_of_failure(const Playthrough& play) {
    if (play.failure()) kPlayLog(log::Level::warning, "{}", failure_line(play));
}

void CommandLog::after_command(const Playthrough& play, const GameCommand& command,
                               const std::optional<CommandRefusal>& refusal) {
    constexpr int kMostWarnings = 10;
    if (!refusal) {
        kPlayLog(log::Level::debug, "tick {}: {}", play.tick().raw, command.text);
        return;
    }
    if (++refusals_ == kMostWarnings + 1 && !kPlayLog.enabled(log::Level::info))
        kPlayLog(log::Level::warning, "more commands are refused; -v lists them all");
    kPlayLog(refusals_ <= kMostWarnings ? log::Level::warning : log::Level::info,
             "tick {}: '{}' is refused: {}{}", play.tick().raw, command.text, refusal->reason,
             refusal->detail.empty() ? "" : fmt::format(" ({})", refusal->detail));
}

Tick CommandLog::on_tick(const Playthrough& play) {
    if (play.is_finished())
        kPlayLog(log::Level::info, "the play ends at tick {}, {}, after {} commands", play.tick().raw,
                 to_string(play.outcome()), play.commands_given());
    return kNever;
}

}  // namespace redoubt
