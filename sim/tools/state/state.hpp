#pragma once

#include <optional>
#include <string>

#include "sim/interface/time.hpp"
#include "sim/tools/context.hpp"
#include "sim/tools/play/options.hpp"
#include "sim/tools/state/result.hpp"

namespace redoubt {

struct StateOptions {
    PlayOptions play{};
    std::optional<Moment> at{};
    std::optional<std::string> save{};  ///< The saved game to write.
    bool hashes = false;                ///< Gives the hash of each tick up to then, in place of the state.
};

/// Plays up to one tick, and takes the state there.
Result<StateResult> take_state(const StateOptions& options, ToolContext& context);

}  // namespace redoubt
