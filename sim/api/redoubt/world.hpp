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
    std::uint64_t seed = 0;  ///< Of the coin drops. A saved game has its own.

    /// A file to write the replay to as it is played, or empty. It can be played however the process ends.
    std::string record{};

    /// Notes for the replay, such as the version of your game.
    std::map<std::string, std::string> meta{};
};

/// A game in progress. One thread at a time may use it, with its Screen and Speaker. Worlds share nothing.
class World {
public:
    /// Fails only if the recording cannot be begun.
    static Result<World> start(const Game& game, const WorldOptions& options = {});

    /// Goes on from a saved game, which holds its own Game.
    static Result<World> restore(const std::string& path, const WorldOptions& options = {});

    /// One that was moved from can only be assigned to or destroyed.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;

    /// Finishes it.
    ~World();

    /// Judges a command by the world as it is now, whatever is queued.
    Quote quote(const Command& command) const;

    /// Queues a command for the next tick. Fails only if it is no command of this game. One that the rules
    /// then refuse changes nothing, and is counted.
    Result<> send(const Command& command);

    /// Carries a command out at once, ahead of any that are queued, as a paused game needs. Tells what came
    /// of it.
    Quote apply(const Command& command);

    /// Plays one tick, and then the queued commands. Does nothing once it is finished.
    void step();

    /// Plays the ticks that real time has made due, and returns how many. The rest of the time carries over.
    /// More than a quarter of a second counts as that, so the game does not race on after a stall.
    int advance(std::chrono::nanoseconds elapsed);

    /// Whether the game has ended or `finish` was called. Nothing changes after that.
    bool is_finished() const;

    const Game& game() const;
    WorldStatus status() const;
    Hero hero() const;

    /// By id.
    std::vector<Enemy> enemies() const;
    std::vector<Tower> towers() const;
    std::vector<Bullet> bullets() const;
    std::vector<Drop> drops() const;

    /// Of a kind as it is now, or after more upgrades. None if there is no such kind or level.
    std::optional<TowerStats> tower_stats(std::string_view kind, int more_upgrades = 0) const;

    /// What happened in the latest `step` or `advance`, after what `apply` had done since the one before. So
    /// one look after each of those sees every event once, oldest first. The span lasts until the next.
    std::span<const Event> events() const;

    /// The hash of the state, as the command line gives it.
    std::string hash() const;

    /// Writes a saved game of this tick, without the queued commands. A file appears whole or not at all.
    Result<> save(const std::string& path) const;

    /// Writes a whole replay up to this tick, as for a bug report, and the play can go on.
    Result<> save_replay(const std::string& path) const;

    /// Ends the play and its recording here, as the end of the game does. Tells whether all of the recording
    /// was written.
    Result<> finish();

private:
    friend class Screen;
    friend class Speaker;
    struct Parts;

    explicit World(std::shared_ptr<Parts> parts);

    std::shared_ptr<Parts> parts_;
};

}  // namespace redoubt::api
