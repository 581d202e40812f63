#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/interface/state.hpp"
#include "sim/interface/time.hpp"
#include "sim/tools/context.hpp"
#include "sim/tools/play/options.hpp"
#include "sim/tools/verdict.hpp"

namespace redoubt {

struct HashLine {
    Tick tick{};
    std::string hash{};

    static void fields(auto& self, auto&& field) {
        field("tick", self.tick);
        field("hash", self.hash);
    }
};

struct StateResult {
    PlayResult play;
    std::vector<HashLine> hashes{};

    /// Without the fields that `play` has. Its members follow the others in the JSON, and are not read back.
    GameState state{};

    /// That of an attached game instead, whose keys could clash with ours.
    std::optional<std::map<std::string, Value>> own_state{};

    static void fields(auto& self, auto&& field) {
        field(json::kInline, self.play);
        field("hashes", self.hashes, json::kIfAny);
        field("state", self.own_state, json::kIfAny);
    }
};

struct StateOptions {
    PlayOptions play{};
    std::optional<Moment> at{};
    std::optional<std::string> save{};  ///< The saved game to write.
    bool hashes = false;                ///< Gives the hash of each tick up to then, in place of the state.
};

/// Plays up to one tick, and takes the state there.
Result<StateResult> take_state(const StateOptions& options, ToolContext& context);

}  // namespace redoubt
