#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/legacy/changes.hpp"
#include "cli/legacy/easel.hpp"
#include "sim/village/skin/files.hpp"

// What `profile` and `memory` measure, and how they play it.
namespace redoubt::cli {

inline constexpr Option kPlays{"PLAY", "", "Replays, saved games, game folders or built-in games' names",
                               Option::Count::any};
inline constexpr Option kRender{"--render", "", "Draw every tick as well"};

/// How a play is drawn while it is measured.
struct Rendering {
    Skin skin;
    Framing framing;
    Tick period;
    SkinFiles files;  ///< Where the skin came from, if it is not ours.
};

struct Subject {
    std::string name;  ///< As the command line gave it.
    RunSpec spec;
    std::optional<Rendering> rendering{};
    Changes::Outcomes outcomes = Changes::Outcomes::ignore;
};

/// The groups of options that say what a subject is, `kPlays` apart.
std::vector<OptionGroup> subject_options();

/// Each PLAY of the command line. `--load` needs none, and then there is one with no name.
Result<std::vector<std::optional<std::string>>> subject_names(const Arguments& arguments);

/// Reads one of them, and with `--render` its skin.
Result<Subject> open_subject(Invocation& call, const std::optional<std::string>& name);

/// One run through a subject, a tick at a time.
class Performance {
public:
    /// Both must outlive it. The spec may be one's own copy of the subject's, with fewer checks.
    Performance(const Subject& subject, const RunSpec& spec);

    /// Draws the start once, which makes the ground and most sprites.
    void warm_up();

    /// Plays the next tick, the spec's first at the first call, and draws it if that is due. The play must
    /// not be finished. Returns the picture, if there is one.
    const Image* next_tick();

    /// The same for all that are left, without stopping at those that are not drawn.
    void play_to_end();

    bool is_finished() const { return playback_.play().is_finished(); }
    const Playback& playback() const { return playback_; }
    const World& world() const { return playback_.play().world(); }

    /// The parts of the latest picture that may differ from the one before.
    std::span<const Rect> changes() const { return easel_->changes(); }

private:
    const Subject& subject_;
    Playback playback_;
    std::optional<Easel> easel_;
    Tick next_;
};

/// A hash of the game, the seed or the starting state, and the commands.
std::string play_id(const Play& ended);

/// Writes what a play that has ended is known by: `id`, `name`, `title`, `first_tick` and `render`, and the
/// keys of `run`.
void write_subject(json::Writer& out, const Subject& subject, const Playback& ended);

/// The shell command that opens the console on a subject at a tick.
std::string command_to_visit(const Arguments& arguments, const Subject& subject, Tick tick);

}  // namespace redoubt::cli
