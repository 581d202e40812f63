#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <redoubt/command.hpp>
#include <redoubt/entities.hpp>
#include <redoubt/game.hpp>
#include <redoubt/result.hpp>

namespace redoubt::api {

struct WorldOptions {
    std::uint64_t seed = 0;  ///< Seeds coin drops and critical hits. A saved game keeps its own seed.

    /// A file to record the replay in during play, or empty. It is playable even if the process crashes.
    std::string record{};

    /// Notes for the replay, such as the version of your game.
    std::map<std::string, std::string> meta{};
};

/// A game in progress. One thread at a time may use it, with its Screen and Speaker. Worlds share nothing.
class World {
public:
    /// Starts a new game. Fails only if the file in `options.record` cannot be created.
    static Result<World> start(const Game& game, const WorldOptions& options = {});

    /// Continues a saved game. The file contains its own Game.
    static Result<World> restore(const std::string& path, const WorldOptions& options = {});

    /// A moved-from World can only be assigned to or destroyed.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;

    /// Calls `finish`.
    ~World();

    /// Tells whether a command would be accepted now, without applying it. Ignores queued commands.
    Quote quote(const Command& command) const;

    /// Queues a command for the next tick. Fails only if it is not a valid command of this game. If the
    /// rules later refuse it, it changes nothing, and a `refused` event says why.
    Result<> send(const Command& command);

    /// Applies a command at once, ahead of queued ones, and returns the result. Use it in a paused game.
    Quote apply(const Command& command);

    /// Plays one tick, and then applies the queued commands. Does nothing once `is_finished` is true.
    void step();

    /// Plays as many ticks as fit in `elapsed`, and returns how many. The remainder carries over to the next
    /// call. `elapsed` is capped at a quarter of a second, so the game does not race after a stall.
    int advance(std::chrono::nanoseconds elapsed);

    /// How far the `smooth_at` positions are from the tick before to this one, from 0 to 1. It is that
    /// remainder of `advance`. It is 1 before the first tick, after `step`, and once `is_finished` is true.
    double tick_fraction() const;

    /// Whether the game has ended or `finish` was called. Nothing changes after that.
    bool is_finished() const;

    const Game& game() const;
    WorldStatus status() const;
    Hero hero() const;

    /// Each list is sorted by id.
    std::vector<Enemy> enemies() const;
    std::vector<Tower> towers() const;
    std::vector<Bullet> bullets() const;
    std::vector<Drop> drops() const;

    /// The stats of a tower that is built now, or after more upgrades. Returns nullopt if there is no such
    /// kind or level.
    std::optional<TowerStats> tower_stats(std::string_view kind, int more_upgrades = 0) const;

    /// The events of the latest `step` or `advance`, and of any `apply` just before it, oldest first. Read
    /// them after each such call to see every event once. The span is valid until the next such call.
    std::span<const Event> events() const;

    /// The hash of the state, the same as the `redoubt` command prints.
    std::string hash() const;

    /// Writes a saved game of this tick, without the queued commands. The file is written atomically.
    Result<> save(const std::string& path) const;

    /// Writes a complete replay up to this tick, for example for a bug report. Play can continue.
    Result<> save_replay(const std::string& path) const;

    /// Ends the game and its recording here. Fails if the recording could not be written in full.
    Result<> finish();

private:
    friend class Screen;
    friend class Speaker;
    struct Parts;

    explicit World(std::shared_ptr<Parts> parts);

    std::shared_ptr<Parts> parts_;
};

}  // namespace redoubt::api
