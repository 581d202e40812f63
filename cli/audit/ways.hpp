#pragma once

#include <span>
#include <string_view>

#include "cli/arguments.hpp"
#include "sim/analysis/audit.hpp"

namespace redoubt::cli {

/// One way of playing that must make no difference.
/// It runs in a worker, and leaves the process as it found it.
struct Way {
    std::string_view name;
    void (*play)(Auditor& auditor, const Arguments& arguments);
};

/// The slowest come first, so that the cores finish together.
std::span<const Way> audit_ways();

// Those that change the process around the play.
void play_in_fresh_process(Auditor& auditor, const Arguments& arguments);
void play_in_dirty_memory(Auditor& auditor);
void play_in_other_locale(Auditor& auditor);

// Those that watch it.
void play_profiling(Auditor& auditor);
void play_drawing(Auditor& auditor);
void play_on_each_vector_target(Auditor& auditor);

}  // namespace redoubt::cli
