#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "sim/village/bots/bot.hpp"
#include "sim/village/bots/builder.hpp"

namespace redoubt {

/// One way to play well: the opinions of a Builder and of a Pilot.
struct Style {
    std::uint64_t seed;
    Builder::Bias bias;
    Tick alarm;  ///< As in Pilot.

    /// Close to what is best on most levels.
    static Style usual(std::uint64_t seed);

    /// From all over the range that can be best on some level.
    static Style any(std::uint64_t seed);
};

/// A purchase that the world accepts, if one is wanted now.
using Shopper = std::function<std::optional<Command>(const World& world)>;

/// A bot that shops once a second, and otherwise flies the hero.
Bot make_player(const Game& game, Shopper shop, Tick alarm);
Bot make_player(const Game& game, const Style& style);

/// How many towers and upgrades have been bought.
std::int64_t purchases_made(const World& world);

}  // namespace redoubt
