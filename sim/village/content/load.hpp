#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/diagnostic.hpp"
#include "sim/interface/overrides.hpp"
#include "sim/village/content/map_file.hpp"
#include "sim/village/rules/game.hpp"

namespace redoubt {

struct LoadedGame {
    std::optional<Game> game{};             ///< Present unless one of the diagnostics is an error.
    std::vector<Diagnostic> diagnostics{};  ///< Every error and warning, by file and position.
    std::vector<std::string> files{};       ///< The paths that were read.
    std::vector<Diagnostic> advice{};  ///< Warnings on the level's design, rather than on how it is written.
    MapMarks marks{};
    /// What the game lacks of its files, each key once. See `check_all_read` before you play it.
    std::vector<UnreadKey> unread{};
    IgnoredKeys ignored{};  ///< The names of those, as a replay carries them.
    /// If there is no game, as much as could be read: fit to describe and draw, but not to play.
    Game draft{};

    const Game& as_read() const { return game ? *game : draft; }
};

/// Loads a game folder or, if there is no such folder, the built-in game of that name.
LoadedGame load_game(const std::string& folder_or_name, const Overrides& overrides = {});

/// A game that is already resolved, such as a replay's, with parts of it replaced.
LoadedGame patch_game(const Game& game, const Overrides& overrides);

/// Reads what `write_resolved_game` wrote. The result is playable only if the cursor has no error afterwards.
Game read_resolved_game(json::Cursor in);

/// The names of the built-in games, sorted.
std::vector<std::string_view> built_in_games();

/// The codes that would have to be allowed, besides `allowed`, to play without these keys.
AllowedCodes codes_to_allow(std::span<const UnreadKey> keys, const AllowedCodes& allowed);

/// The error that names each key once, unless all are allowed. `how_to_allow` is what the user gives the
/// codes to, such as "--allow".
Result<> check_all_read(std::span<const UnreadKey> keys, const AllowedCodes& allowed,
                        std::string_view how_to_allow);

}  // namespace redoubt
