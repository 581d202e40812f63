#pragma once

#include <optional>
#include <string>
#include <vector>

#include <redoubt/world.hpp>

#include "core/io/growing_file.hpp"
#include "sim/replay/playthrough.hpp"
#include "sim/replay/recorder.hpp"
#include "sim/village/content/numbers.hpp"
#include "sim/village/simulation/simulation.hpp"

// What lies behind the installed classes. A plain name is the installed type, and `redoubt::` the inner one.
namespace redoubt::api {

struct Game::Parts {
    Parts(std::shared_ptr<const redoubt::Game> loaded, std::string called, IgnoredKeys left_out);

    std::shared_ptr<const redoubt::Game> game;
    std::string name;
    IgnoredKeys ignored;
    std::vector<std::string> ignored_names{};
    std::vector<std::string> tower_kinds{};
    std::vector<std::string> enemy_kinds{};
    std::vector<Error> warnings{};
};

struct World::Parts {
    Parts(const Game& played, ReplayHeader header);

    static Result<World> begin(const Game& game, ReplayHeader header, const WorldOptions& options);

    const redoubt::World& world() const { return world_of(play.simulation()); }

    /// Plays a tick, and takes its events.
    void step();

    /// Adds to `pending_events` those events of this tick that it has not yet.
    void take_events();

    /// Makes `pending_events` what the game sees, in place of what it saw.
    void publish_events();

    /// Writes any file but the recording.
    Result<> write(const std::string& path, std::string_view text) const;

    Game game;
    Playthrough play;
    std::string replay;  ///< All that has been recorded.
    ReplayRecorder recorder;
    std::string recording_path{};
    std::optional<GrowingFile> file{};
    redoubt::Result<> written{};
    std::vector<GameCommand> queue{};
    std::vector<Event> events{};
    std::vector<Event> pending_events{};
    std::size_t taken_of_tick = 0;  ///< How many of this tick's events have been taken.
    std::int64_t time_owed = 0;     ///< In billionths of a tick.
};

Error to_error(const Diagnostic& diagnostic);
Result<> to_result(const redoubt::Result<>& result);

inline Point to_tiles(redoubt::Point point) { return {to_number(point.x), to_number(point.y)}; }

Facing to_facing(Direction direction);
Event to_event(const redoubt::Game& game, const redoubt::Event& event);

}  // namespace redoubt::api
