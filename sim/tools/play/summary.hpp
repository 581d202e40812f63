#pragma once

#include <optional>
#include <string>

#include "sim/replay/playthrough.hpp"
#include "sim/tools/verdict.hpp"

namespace redoubt {

/// `passed` if there is no failure.
Verdict verdict_of(const std::optional<Failure>& failure);

PlaySummary summary_of(const Playthrough& play);

/// That, and how its checks have come out so far.
inline PlayResult result_of(const Playthrough& play) {
    return {summary_of(play), verdict_of(play.failure())};
}

/// The play's failure so far in one line, or nothing. A recorded crash counts from the tick before it.
std::string failure_line(const Playthrough& play);

/// Logs the play's failure, if it has one so far, for the tools whose output does not put it first.
void warn_of_failure(const Playthrough& play);

/// Logs a play's commands, and why any is refused. A pass that only prepares another one does without.
class CommandLog : public PlayObserver {
public:
    void after_command(const Playthrough& play, const GameCommand& command,
                       const std::optional<CommandRefusal>& refusal) override;
    Tick on_tick(const Playthrough& play) override;

private:
    int refusals_ = 0;
};

}  // namespace redoubt
