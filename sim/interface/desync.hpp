#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/math/tick.hpp"
#include "sim/interface/difference.hpp"

namespace redoubt {

/// Where a play departed from its recording.
struct Desync {
    std::optional<Tick> last_good_tick{};    ///< Of the last checkpoint that matched.
    std::vector<std::string> sections{};     ///< Those whose hashes differ.
    std::optional<Tick> differences_tick{};  ///< Of the next snapshot, from which the differences come.
    std::vector<Difference> differences{};   ///< With `a` as recorded and `b` as played.

    static void fields(auto& self, auto&& field) {
        field("last_good_tick", self.last_good_tick);
        field("sections", self.sections);
        field("fields_tick", self.differences_tick);
        field("fields", self.differences);
    }
};

}  // namespace redoubt
