#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/debug/answer.hpp"
#include "cli/debug/studio.hpp"
#include "cli/debug/trigger.hpp"

namespace redoubt::cli {

/// A breakpoint, a watch, or a watch that also stops.
struct Stop {
    int number;
    std::string text;    ///< The command that made it.
    Trigger trigger{};   ///< Null if it never stops a run.
    std::string path{};  ///< What it shows after each move, if anything.
};

/// All that the console's commands work on.
struct Session {
    Invocation& call;
    Timeline& timeline;
    console::Registry& registry;
    Studio studio;
    Lens lens;
    bool is_interactive;
    bool allows_cheats;

    std::vector<Stop> stops{};
    int last_stop_number = 0;
    bool is_unsaved = false;
    bool was_interrupted = false;  ///< A key stopped the latest move, and so also any file that made it.

    // Settings.
    double time_scale = 0;  ///< Zero is flat out.
    std::string future = "keep";
    std::string view_style = "auto";
    bool views_each_move = false;
    std::size_t rows = 20;
    Colour mark_colour = rgb(0xff40c0);

    const Game& game() const { return *timeline.header().game; }
    std::string paint(Ink ink, std::string_view text) const { return registry.style().paint(ink, text); }

    /// Registers a command that works on this session.
    void add(std::string name, std::string group, std::string usage, std::string summary,
             Result<Reply> (*run)(Session& session, std::string_view arguments),
             console::Completer complete = {}) {
        registry.add({std::move(name), std::move(group), std::move(usage), std::move(summary),
                      [this, run](std::string_view arguments) { return run(*this, arguments); },
                      std::move(complete)});
    }

    /// Writes a file, unless it is an input or the result. Unlike a subcommand's, it may be written again.
    Result<> write(const std::string& path, std::string_view bytes) const {
        return CommandFiles(call.files()).write(path, bytes);
    }
};

// Each registers the commands and settings of the file of its name.
void add_moves(Session& session);
void add_stops(Session& session);
void add_looks(Session& session);
void add_camera(Session& session);
void add_changes(Session& session);

/// The map as the settings ask, in at most so many cells.
std::string view_text(Session& session, Size cells);

/// The room for a map on standard output.
Size view_cells(const Session& session);

/// Talks with the user, or with whatever is on standard input, until that ends.
Result<ExitCode> converse(Session& session);

}  // namespace redoubt::cli
