#pragma once

#include <string>
#include <vector>

#include "sim/interface/state.hpp"
#include "sim/tools/play_result.hpp"

namespace redoubt {

struct TickHash {
    Tick tick{};
    std::string hash{};

    static void fields(auto& self, auto&& field) {
        field("tick", self.tick);
        field("hash", self.hash);
    }
};

struct StateResult {
    PlayResult play;
    std::vector<TickHash> hashes{};

    /// Without the fields that `play` has. Its members follow the others in the JSON, and are not read back.
    GameState state{};

    static void fields(auto& self, auto&& field) {
        field(json::kInline, self.play);
        field("hashes", self.hashes, json::kIfAny);
    }
};

}  // namespace redoubt
