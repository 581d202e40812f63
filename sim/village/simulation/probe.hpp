#pragma once

#include <memory>

#include "sim/interface/path.hpp"
#include "sim/village/rules/game.hpp"

namespace redoubt {

/// A probe that reads straight from a World, so that an expectation costs a tick next to nothing. Letter case
/// means nothing in the path.
Result<Probe> probe_world(const std::shared_ptr<const Game>& game, std::string_view path);

}  // namespace redoubt
