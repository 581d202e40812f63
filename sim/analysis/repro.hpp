#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "sim/legacy/run_spec.hpp"

namespace redoubt {

/// A play as plain data, with no bot and no hashes, so that any part of it can be cut away.
struct Repro {
    Header header{};
    std::vector<TimedCommand> commands{};
    Tick stop{};

    RunSpec spec() const { return {.header = header, .commands = commands, .stop = stop}; }

    /// The spawn entries of all its waves.
    std::size_t entries() const;

    /// Makes `tick` its last, and drops the commands after that.
    void end_at(Tick tick);
};

/// Plays it, and returns the text of its replay.
std::string record(const RunSpec& spec);
inline std::string record(const Repro& repro) { return record(repro.spec()); }

/// The same for a play that the real step gets wrong. The plain model supplies the hashes, so the replay
/// passes once the bug is fixed. If the step dies of it, `cause` goes on a crash line in the last tick.
std::string record_by_plain_model(Repro repro, std::string_view cause);

/// Just its header, its commands and that crash line, as the crash handler would save it.
std::string record_without_playing(const Repro& repro, std::string_view cause);

}  // namespace redoubt
