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
    /// Warning codes, such as "unknown-key". The keys that they report are ignored, and are not errors.
    std::vector<std::string> allow{};
};

/// A map, its waves and its config. It never changes, so copies are cheap and any thread may use one.
/// The name and the spans that it returns stay valid as long as any copy of it exists.
class Game {
public:
    /// Loads a game folder or, if there is none of that name, a built-in game. Returns the first error.
    /// A key that Redoubt does not read but that could affect play is an error, unless it is allowed
    /// by `options` or listed under rules.ignore in the config.
    static Result<Game> load(const std::string& folder_or_name);
    static Result<Game> load(const std::string& folder_or_name, const LoadOptions& options);

    /// Moving a Game copies it, so a Game is never empty.
    Game(const Game&) = default;
    Game& operator=(const Game&) = default;
    ~Game() = default;

    const std::string& name() const;

    /// The size of the map, in tiles.
    int width() const;
    int height() const;

    /// Returns nullopt if (x, y) is off the map.
    std::optional<Tile> tile(int x, int y) const;

    int wave_count() const;

    /// The names of the kinds of tower and of enemy, sorted.
    std::span<const std::string> tower_kinds() const;
    std::span<const std::string> enemy_kinds() const;

    /// Problems in the game's files that did not stop them from loading.
    std::span<const Error> warnings() const;

    /// The keys in the game's files that are ignored, sorted. Replays and saved games list them too.
    std::span<const std::string> ignored_keys() const;

private:
    friend class World;
    struct Parts;

    explicit Game(std::shared_ptr<const Parts> parts) : parts_(std::move(parts)) {}

    std::shared_ptr<const Parts> parts_;
};

}  // namespace redoubt::api
