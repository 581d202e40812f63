#pragma once

#include "core/process/crash.hpp"
#include "sim/legacy/playback.hpp"

namespace redoubt::cli {

/// Logs a play's commands, and why any is refused.
class CommandLog : public Watcher {
public:
    void after_command(const Play& play, const Command& command, Refusal refusal) override;
    Tick on_tick(const Play& play) override;

private:
    int refusals_ = 0;
};

/// A playback as the program runs one: a crash saves it, and it is logged.
class WatchedPlayback : public Playback {
public:
    /// A pass that only prepares another one is not logged.
    enum class Pass : bool { scouting, logged };

    explicit WatchedPlayback(const RunSpec& spec, Pass pass = Pass::logged)
        : Playback(spec), crash_scope_(play().journal(), play().world().globals.tick) {
        if (pass == Pass::logged) play().watch(log_);
    }

private:
    CrashScope crash_scope_;
    CommandLog log_;
};

}  // namespace redoubt::cli
