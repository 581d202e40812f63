#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <redoubt/entities.hpp>
#include <redoubt/result.hpp>

namespace redoubt::api {

struct LoadOptions {
    /// Warning codes, such as "unknown-key". The keys that they report are ignored, and are not errors.
    std::vector<std::string> allow{};
};

/// What a game's interface must know of its config.
struct GameRules {
    /// A wave counts down once the one before is cleared or has all spawned, or else it waits to be called.
    enum class NextWave : std::uint8_t { cleared, spawned, called };

    /// An enemy's armour is the hp that it takes off each hit, or that share of the hit, out of 100 or of 1.
    enum class Armor : std::uint8_t { subtract, percent, fraction };

    bool has_hero = true;
    bool can_sell = false;
    bool upgrades_by_tower = false;  ///< Each tower has its own level, rather than each kind.
    bool is_endless = false;         ///< Waves repeat, so `WorldStatus::wave` passes `Game::wave_count`.
    NextWave next_wave = NextWave::cleared;
    Armor armor = Armor::subtract;
    double home_hp = 0;  ///< At the start.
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

    GameRules rules() const;

    /// Returns nullopt if there is no such kind or level.
    std::optional<TowerStats> tower_stats(std::string_view kind, int level) const;

    /// The kinds that a tower of this kind can turn into, sorted. `World::quote` has their prices.
    std::span<const std::string> becomes(std::string_view tower_kind) const;

    /// The ways in which a tower can choose its target, such as "first" and "strongest".
    static std::span<const std::string_view> targeting_modes();

    /// Problems in the game's files that did not stop them from loading.
    std::span<const Error> warnings() const;

    /// The keys in the game's files that are ignored, sorted. Replays and saved games list them too.
    std::span<const std::string> ignored_keys() const;

private:
    friend class GameSkin;
    friend class World;
    struct Parts;

    explicit Game(std::shared_ptr<const Parts> parts) : parts_(std::move(parts)) {}

    std::shared_ptr<const Parts> parts_;
};

}  // namespace redoubt::api
