#pragma once

#include "cli/legacy/changes.hpp"
#include "cli/legacy/watched_playback.hpp"

namespace redoubt::cli {

/// The one run through a spec that has all its checks, its log and its bot. It is not measured.
class Rehearsal final : private Watcher {
public:
    /// Plays to the end. The spec and any watcher must outlive it.
    Rehearsal(const RunSpec& spec, Changes::Outcomes outcomes, Watcher* guest = nullptr);

    const Playback& ended() const { return playback_; }

    /// The same play as nothing but its game, its start and its commands. So it does the same work whether it
    /// came from a replay, a script or a bot.
    const RunSpec& bare_plan() const { return bare_; }

private:
    void after_command(const Play& play, const Command& command, Refusal refusal) override;
    Tick on_tick(const Play& /*play*/) override { return kNever; }

    RunSpec bare_;
    Changes changes_;
    WatchedPlayback playback_;
};

}  // namespace redoubt::cli
