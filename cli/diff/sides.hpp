#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "cli/invocation.hpp"
#include "cli/legacy/view_options.hpp"
#include "sim/legacy/difference.hpp"
#include "sim/legacy/format/header.hpp"

namespace redoubt::cli {

/// How many differing fields a result lists at the most.
inline constexpr std::size_t kMostFields = 1000;

/// Writes `fields`, each value in the words of its own game, and `more_fields`.
void write_fields(json::Writer& out, const Game& game_a, const State& a, const Game& game_b, const State& b);

/// Writes the same keys where there is nothing to compare.
void write_no_fields(json::Writer& out);

/// One of two worlds at the same tick.
struct Side {
    std::string name;
    Header saved;
};

/// Draws both side by side, and marks the entities that differ. It is an error if one breaks the invariants,
/// on which drawing relies.
Result<Image> draw_sides(Invocation& call, const std::array<Side, 2>& sides, Framing framing);

}  // namespace redoubt::cli
