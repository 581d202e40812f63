#pragma once

#include <string_view>

#include "sim/village/content/config_file.hpp"

namespace redoubt {

/// Changes one key of a config, as in "tower.archer.damage[3]=20". Its problems quote the setting.
void apply_setting(std::string_view setting, Config& config, Problems& problems);

}  // namespace redoubt
