#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/io/result.hpp"
#include "sim/legacy/field.hpp"

namespace redoubt::inline legacy {}
namespace redoubt {
struct World;
}
namespace redoubt::inline legacy {

/// A path into a play's state, such as "coins", "hero.mana", "enemies.count" or "enemies[37].hp".
struct Probe {
    std::string path;
    Notation notation;

    /// The value there now, or nothing if its entity does not exist. `refused` is the play's count.
    std::function<std::optional<std::int64_t>(const World& world, std::int64_t refused)> read;
};

Result<Probe> parse_probe(const Game& game, std::string_view path);

}  // namespace redoubt::inline legacy
