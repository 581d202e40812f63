#pragma once

#include <span>

#include "core/io/source.hpp"
#include "sim/village/content/config_file.hpp"

namespace redoubt {

/// Resolves a config for a level, and reports at their places in `source` the keys that
/// contradict each other or could be misread. Those that have no effect go to `advice`.
void check_config(Config& config, std::span<const Wave> waves, const Source& source, Problems& problems,
                  Problems& advice);

}  // namespace redoubt
