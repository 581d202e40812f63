#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>

#include "core/io/json.hpp"
#include "sim/interface/overrides.hpp"
#include "sim/village/content/problems.hpp"

// Keys that we do not read. Some only describe a game. Without the others it is a different game, which is
// not played unless the user agrees.
namespace redoubt {

class Section;

/// Warns of a member that is no key of its section, and notes it if it could change the play.
void report_unknown_key(const Section& section, const json::Member& member, Problems& problems);

/// The codes that would have to be allowed, besides `allowed`, to play without these keys.
AllowedCodes codes_to_allow(std::span<const UnreadKey> keys, const AllowedCodes& allowed);

/// The error that names each key once, unless all are allowed. `how_to_allow` is what the user gives the
/// codes to, such as "--allow".
Result<> check_all_read(std::span<const UnreadKey> keys, const AllowedCodes& allowed,
                        std::string_view how_to_allow);

}  // namespace redoubt
