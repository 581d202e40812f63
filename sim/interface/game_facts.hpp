#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/io/json_fields.hpp"

namespace redoubt {

/// What can be said of a game without playing it.
struct GameFacts {
    int width = 0;  ///< Of its field, in tiles.
    int height = 0;
    std::optional<std::int64_t> waves{};
    std::optional<std::int64_t> spawns{};  ///< In all waves together.
    std::string title{};                   ///< That of its window, if it has one.

    static void fields(auto& self, auto&& field) {
        field("width", self.width);
        field("height", self.height);
        field("waves", self.waves, json::kIfAny);
        field("spawns", self.spawns, json::kIfAny);
    }
};

}  // namespace redoubt
