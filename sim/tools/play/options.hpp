#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/math/tick.hpp"
#include "sim/interface/overrides.hpp"
#include "sim/interface/view.hpp"

namespace redoubt {

/// How the game of a play is to differ from the one that is named or recorded.
struct GameOptions {
    std::optional<std::string> game{};  ///< Replaces it whole.
    Overrides parts{};
    AllowedCodes allowed{};
    bool accepts_other_rules = false;  ///< A file of other rules is then played under the current ones.
    bool is_map_only = false;          ///< No tick is played, so keys that are not read cannot matter.

    bool changes_game() const { return game || !parts.empty(); }
    bool has_overrides() const { return changes_game() || accepts_other_rules; }
};

/// What to play: a game with a script or a bot, a saved game, or a replay.
struct PlayOptions {
    std::optional<std::string> play{};  ///< Its path, or the name of a built-in game. `load` can stand in.
    std::optional<std::string> script{};
    std::optional<std::string> bot{};
    std::optional<std::uint64_t> seed{};
    std::optional<Tick> stop{};
    std::optional<std::string> load{};  ///< A saved game to go on from.
    std::vector<std::string> expectations{};
    GameOptions game{};
};

/// What the pictures of a play are to show.
struct PictureOptions {
    std::optional<Size> size{};
    std::optional<Point> centre{};
    std::optional<Millionths> zoom{};
    std::optional<std::string> follow{};  ///< An entity, for `Graphics::parse_entity`.
    std::vector<std::string> overlays{};  ///< Each a list such as "ranges,ids".
    std::optional<std::string> skin{};
    std::optional<std::string> resources_of{};  ///< The game whose own art and sounds count, if any.
    AllowedCodes allowed{};                     ///< The warnings about those that are not wanted.
    bool has_status_bar = true;
};

}  // namespace redoubt
