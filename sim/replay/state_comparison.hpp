#pragma once

#include <optional>

#include "sim/interface/failure.hpp"
#include "sim/replay/format/replay.hpp"

namespace redoubt {

class Playthrough;

/// Compares the keys that a state line gives with a play, as it stands. Returns the desync if any differs.
std::optional<Failure> compare_state(const Playthrough& play, const StateLine& line);

}  // namespace redoubt
