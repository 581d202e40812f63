#pragma once

#include <string>
#include <vector>

#include "sim/tools/play/options.hpp"

namespace redoubt {

struct VerifyOptions {
    GameOptions game{};
    std::vector<std::string> expectations{};  ///< Besides those of the replay.
    bool checks_invariants = false;
    bool allows_truncation = false;       ///< Whether a recording with no end line may pass.
    bool allows_changed_outcome = false;  ///< Whether an override may change how its game ends.
    bool requires_outcome = false;        ///< Whether that fails it even in an update.
    bool update = false;                  ///< Whether a stale file is rewritten.
    bool logs_commands = false;
};

}  // namespace redoubt
