#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "cli/check/findings.hpp"
#include "cli/check/targets.hpp"
#include "cli/legacy/skins.hpp"
#include "core/gfx/rect.hpp"

namespace redoubt::cli {

/// What is kept of a level once it is checked, so that only one is in memory at a time.
struct LevelFacts {
    std::string path;
    std::string name;
    bool is_playable = false;
    Size size{};
    std::size_t waves = 0;
    std::size_t spawns = 0;
    Millionths gap_factor{};
    std::int64_t length_ticks = 0;
    std::int64_t unscaled_length_ticks = 0;
    std::vector<std::string> files{};
    std::set<std::string> ignored_keys{};
    AllowedCodes needs_allow{};  ///< What --allow would take to play it.
    std::string png{};
};

/// Adds the problems of a level and of its skin to `findings`, and draws it if -o asks for a picture.
Result<LevelFacts> check_level(Invocation& call, const LevelTarget& level, SkinChecker& skins,
                               Findings& findings);

/// With several levels, map.png becomes map-NAME.png for each. Returns the paths that it wrote.
Result<std::vector<std::string>> write_diagrams(Invocation& call, std::span<const LevelFacts> levels);

/// Writes the members of one of a result's `games`.
void write_level(json::Writer& out, const LevelFacts& level);

}  // namespace redoubt::cli
