#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "sim/legacy/watcher.hpp"

namespace redoubt::inline legacy {

/// Writes a play as a replay, a line at a time and as it happens, so that every prefix is a recording.
class Recorder : public Watcher {
public:
    using Sink = std::function<void(std::string_view lines)>;

    struct Options {
        /// Whether a large world gets fewer snapshots than the header asks for.
        bool thin_snapshots = true;
        /// All the commands that the play is going to get, if those after the game's end are to be kept.
        std::span<const TimedCommand> planned{};
    };

    /// Writes what follows the header, which is the `journal` of a play that has not begun.
    Recorder(Sink sink, Options options) : sink_(std::move(sink)), options_(options) {}

    void before_command(std::string_view line) override { sink_(line); }
    Tick on_tick(const Play& play) override;

    /// The lines that would end the recording in a tick that is still open.
    std::string ending(const Play& play) const;

private:
    enum class Occasion : bool { midway, end };

    bool can_afford_snapshot(const Play& play, Occasion occasion) const;

    Sink sink_;
    Options options_;
    std::int64_t checkpoints_ = 0;
    std::int64_t snapshot_bytes_ = 0;
};

}  // namespace redoubt::inline legacy
