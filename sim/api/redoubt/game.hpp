#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <redoubt/entities.hpp>
#include <redoubt/result.hpp>

namespace redoubt::api {

struct LoadOptions {
    /// Codes of warnings, such as "unknown-key", whose keys the game may be played without.
    std::vector<std::string> allow{};
};

/// A map, its waves and its config. It never changes, so copies are cheap and any thread may use one.
/// Its name and its spans last as long as any copy of it does.
class Game {
public:
    /// Loads a game folder or, if there is none of that name, a built-in game. Gives the first error.
    /// An unread key that would change the play is an error, unless the config or `options` allows it.
    static Result<Game> load(const std::string& folder_or_name);
    static Result<Game> load(const std::string& folder_or_name, const LoadOptions& options);

    /// There is only copying, so that none is ever left empty.
    Game(const Game&) = default;
    Game& operator=(const Game&) = default;
    ~Game() = default;

    const std::string& name() const;

    /// In tiles.
    int width() const;
    int height() const;

    /// None if it is off the map.
    std::optional<Tile> tile(int x, int y) const;

    int wave_count() const;

    /// The names of its kinds, sorted.
    std::span<const std::string> tower_kinds() const;
    std::span<const std::string> enemy_kinds() const;

    /// What was odd in its files, but did not keep them from loading.
    std::span<const Error> warnings() const;

    /// The keys that it is played without, sorted. Its replays and saved games carry them too.
    std::span<const std::string> ignored_keys() const;

private:
    friend class World;
    struct Parts;

    explicit Game(std::shared_ptr<const Parts> parts) : parts_(std::move(parts)) {}

    std::shared_ptr<const Parts> parts_;
};

}  // namespace redoubt::api
