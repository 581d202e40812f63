#pragma once

#include "core/debug/console/registry.hpp"
#include "sim/tools/console/timeline.hpp"
#include "sim/tools/picture/picture.hpp"

namespace redoubt::console {

/// Looks at the current tick, and says what has happened if that is a reason to stop. It compares with the
/// tick that it saw last, so a run shows it the tick that it starts from and ignores that answer.
using Trigger = std::function<std::optional<std::string>()>;

/// A breakpoint, a watch, or a watch that also stops.
struct Stop {
    int number;
    std::string text;    ///< The command that made it.
    Trigger trigger{};   ///< Null if it never stops a run.
    std::string path{};  ///< What it shows after each move, if anything.

    static void fields(auto& self, auto&& field) {
        field("number", self.number);
        field("text", self.text);
    }
};

/// A note that the user has put on the map.
struct Mark {
    Point at;
    std::string label;
    Colour colour;
    Tick from;
    std::optional<Tick> lasting;  ///< Without it, it shows at every tick.

    bool shows_at(Tick tick) const { return !lasting || (tick >= from && tick < from + *lasting); }
};

/// All that the console's commands work on.
struct Session {
    ToolContext& context;
    Timeline& timeline;
    Registry& registry;
    bool is_interactive;
    bool allows_cheats;

    std::vector<Stop> stops{};
    int last_stop_number = 0;
    bool is_unsaved = false;
    bool was_interrupted = false;  ///< A key stopped the latest move, and so also any file that made it.

    // Pictures.
    View view{};
    std::optional<EntityName> followed{};  ///< It takes the place of the view's centre while it exists.
    OverlaySet overlays = 0;
    std::vector<Mark> marks{};
    std::unique_ptr<Assets> assets{};      ///< Null if the simulation has no graphics.
    std::optional<PlayPainter> painter{};  ///< Made for the first picture, which many sessions never take.

    // Settings.
    double time_scale = 0;  ///< Zero is flat out.
    std::string future = "keep";
    std::string view_style = "auto";
    bool views_each_move = false;
    std::size_t rows = 20;
    Colour mark_colour = rgb(0xff40c0);

    const GameDefinition& game() const { return *timeline.header().game; }
    TickRate rate() const { return game().tick_rate(); }
    const OptionalParts& parts() const { return context.rules.parts; }
    std::string paint(Ink ink, std::string_view text) const { return registry.style().paint(ink, text); }

    /// Registers a command that works on this session.
    void add(std::string name, std::string group, std::string usage, std::string summary,
             std::function<Result<Reply>(Session& session, std::string_view arguments)> run,
             Completer complete = {});

    /// Writes a file, unless it is an input or the result. Unlike a subcommand's, it may be written again.
    Result<Reply> write(const std::string& path, std::string_view bytes, std::string_view contents) const;

    /// Where the play stands, in one line.
    std::string status_line() const;

    /// "FAILED, expectation at tick 60 (0:01): expected ...".
    std::string describe(const Failure& failure) const;

    std::string describe(const GameEvent& event) const;
};

/// "place archer 2 0", with the reason if it was refused.
std::string describe_command(const LoggedCommand& given);

/// Arguments that a command cannot use.
inline Diagnostic bad_arguments(std::string message) { return {"bad-command", std::move(message)}; }

/// Some words, and more after them.
Strings strings_of(std::span<const std::string_view> words, const Strings& more = {});

// Each registers the commands and settings of the file of its name.
void add_time_commands(Session& session);
void add_break_commands(Session& session);
void add_inspect_commands(Session& session);
void add_camera_commands(Session& session);
void add_branch_commands(Session& session);

/// The picture of this tick, which lasts until the next one.
Result<const Image*> draw_picture(Session& session);

/// The map as the settings ask, in at most so many cells, or else in the room on standard output.
Result<std::string> draw_view(Session& session, std::optional<Size> room = {});

/// What a path leads to. Besides the paths of expectations, there are whole entities and lists.
struct PathValue {
    std::string path;           ///< In the letter case in which the state has it.
    std::string text = "none";  ///< A list takes several lines.
    JsonText json{"null"};
    bool exists = false;  ///< It is false for an entity that is not there now.

    /// "coins = 35".
    std::string line(const Session& session) const { return session.paint(Ink::cyan, path) + " = " + text; }
};

Result<PathValue> show_path(const Session& session, std::string_view path);

/// The paths that go one part further than `start`, with the ids of now, and then `others`.
Strings complete_path(const Session& session, std::string_view start, const Strings& others = {});

/// The most ids that Tab offers.
inline constexpr std::size_t kMostIds = 200;

}  // namespace redoubt::console
