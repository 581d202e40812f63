#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include <redoubt/world.hpp>

#include "core/io/growing_file.hpp"
#include "sim/api/motion.hpp"
#include "sim/replay/playthrough.hpp"
#include "sim/replay/recorder.hpp"
#include "sim/village/content/numbers.hpp"
#include "sim/village/rules/apply.hpp"
#include "sim/village/simulation/simulation.hpp"

// What lies behind the installed classes. A plain name is the installed type, and `redoubt::` the inner one.
namespace redoubt::api {

struct Game::Parts {
    Parts(std::shared_ptr<const redoubt::Game> loaded, std::string called, IgnoredKeys left_out);

    /// A kind goes by every spelling that a command takes.
    std::optional<TowerKindId> find_tower(std::string_view kind) const;

    std::shared_ptr<const redoubt::Game> game;
    std::string name;
    IgnoredKeys ignored;
    std::vector<std::string> ignored_names{};
    std::vector<std::string> tower_kinds{};
    std::vector<std::string> enemy_kinds{};
    std::vector<Error> warnings{};
    std::vector<std::vector<std::string>> becomes{};  ///< By kind of tower.
};

struct World::Parts {
    struct SentCommand {
        GameCommand parsed;
        std::string text;
    };

    Parts(const Game& played, ReplayHeader header);

    static Result<World> begin(const Game& game, ReplayHeader header, const WorldOptions& options);

    const redoubt::World& world() const { return world_of(play.simulation()); }

    /// Plays a tick, and takes its events.
    void step();

    /// Why a command would be refused now, or Refusal::none.
    Refusal refusal_of(const redoubt::Command& command) const;

    /// Applies a command unless the play is finished, and takes its events.
    void give(const GameCommand& command);

    /// Gives the queued commands, and tells of each that is refused.
    void give_queued();

    /// Closes the play, if it is still open.
    void finish();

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
    std::vector<SentCommand> queue{};
    std::set<std::string> refused_texts{};  ///< What events point to, so that they can be kept.
    std::vector<Event> events{};
    std::vector<Event> pending_events{};
    std::size_t taken_of_tick = 0;  ///< How many of this tick's events have been taken.
    std::int64_t time_owed = 0;     ///< In billionths of a tick.
    Motion motion{};
};

Error to_error(const Diagnostic& diagnostic);
Result<> to_result(const redoubt::Result<>& result);

inline Point to_tiles(redoubt::Point point) { return {to_number(point.x), to_number(point.y)}; }

Facing to_facing(Direction direction);
TowerStats stats_of(const TowerKind& kind, std::int64_t level);
Event to_event(const redoubt::Game& game, const redoubt::Event& event);

}  // namespace redoubt::api
