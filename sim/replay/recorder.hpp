#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "sim/replay/playthrough.hpp"

namespace redoubt {

/// Writes a play as a replay, a line at a time and as it happens, so that every prefix is a recording.
class ReplayRecorder : public PlayObserver {
public:
    using Sink = std::function<void(std::string_view lines)>;

    struct Options {
        bool thin_snapshots = true;   ///< Whether a large state gets fewer than the header asks for.
        bool keeps_unplayed = false;  ///< Whether the end line lists the commands that the game ended before.
    };

    /// Writes what follows the header, which is the `journal` of a play that has not begun.
    ReplayRecorder(Sink sink, Options options) : sink_(std::move(sink)), options_(options) {}

    void before_command(std::string_view line) override { sink_(line); }
    bool must_see_commands_first() const override { return true; }
    Tick on_tick(const Playthrough& play) override;

    /// The lines that would end the recording in a tick that is still open.
    std::string ending(const Playthrough& play) const;

private:
    enum class Occasion : bool { midway, end };

    bool can_afford_snapshot(const Playthrough& play, Occasion occasion) const;

    Sink sink_;
    Options options_;
    std::int64_t checkpoints_ = 0;
    std::int64_t snapshot_bytes_ = 0;
};

/// Plays a spec to its end, and returns the text of its replay.
std::string record(RunSpec spec);

}  // namespace redoubt
