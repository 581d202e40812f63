#include "sim/tools/console/console.hpp"

#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "core/debug/console/line_editor.hpp"
#include "core/debug/console/menu.hpp"
#include "core/debug/console/terminal.hpp"
#include "core/io/text.hpp"
#include "sim/tools/console/session.hpp"
#include "sim/tools/logs.hpp"
#include "sim/tools/play/moments.hpp"
#include "sim/tools/play/open.hpp"
#include "sim/tools/play/summary.hpp"

namespace redoubt::console {
namespace {

constexpr int kMaxNesting = 16;
constexpr std::size_t kMaxFileBytes = std::size_t{64} << 20;

/// A '#' needs a space after it to begin a comment within a line, since it also begins a colour.
std::string_view without_console_comment(std::string_view line) {
    line = trim(line);
    if (line.starts_with("//")) return {};
    for (const std::string_view opening : {" # ", "\t# ", " //", "\t//"})
        line = line.substr(0, line.find(opening));
    return line;
}

/// Puts an error at the line that caused it, unless it is at a line of some other file.
Diagnostic placed(Diagnostic error, Position line) {
    if (error.where.line > 0) return error;
    error.message = to_string(error);
    error.where = std::move(line);
    return error;
}

/// Joins the members of two JSON objects, of which the first has some.
std::string joined(std::string first, std::string_view second) {
    first.pop_back();
    return first.append(second == "{}" ? "" : ",").append(second.substr(1));
}

std::string members_of(std::string_view line, const Reply& replied) {
    return joined(reply({}, Member{"input", trim(line)}, Member{"text", replied.text}).members,
                  replied.members);
}

ConsoleResult result_of(const Timeline& timeline, std::optional<Diagnostic> error) {
    return {std::move(error), summary_of(timeline.play()), timeline.cheats(), timeline.branched_at(),
            verdict_of(timeline.failure())};
}

/// Reads lines, runs them and prints the answers.
class CommandLoop {
public:
    CommandLoop(Session& session, const ConsoleOptions& options) : session_(session), options_(options) {
        Registry& registry = session.registry;
        registry.add({"menu", "Console", "", "Change the settings with the arrow keys",
                      [this](std::string_view /*arguments*/) { return menu(); }});
        registry.add({"exec", "Console", "FILE", "Run the commands in a file, up to the first error",
                      [this](std::string_view path) { return exec(std::string(unquoted(path))); },
                      file_names()});
        registry.add({"quit", "Console", "", "Leave the console (or press Ctrl-D)",
                      [this](std::string_view /*arguments*/) { return quit(); }});
    }

    Result<ConsoleResult> run() {
        const LineReader read_line =
            line_reader(session_.registry, session_.is_interactive ? history_path("redoubt") : "");
        if (session_.is_interactive) REDOUBT_TRY(say(greeting()));
        for (int number = 1; !is_over_; ++number) {
            const std::optional<std::string> line = read_line(prompt());
            if (!line && !session_.is_interactive) break;
            REDOUBT_TRY(answer(line.value_or("quit"), number));
        }
        if (const Result<> judged = check_expectations_judged();
            !judged && !session_.is_interactive && !first_error_)
            kCliLog.report(first_error_.emplace(judged.error()));
        return result_of(session_.timeline, first_error_);
    }

private:
    /// The expectations of the command line and of the console must have come due. Those of a file need not.
    Result<> check_expectations_judged() const {
        const Timeline& timeline = session_.timeline;
        if (timeline.is_at_end()) return {};
        for (const Expectation& typed : std::span(timeline.header().expectations).subspan(first_typed_))
            REDOUBT_TRY(check_due(typed, timeline.tick(), "the console exited"));
        return check_due(options_.play.expectations, session_.game(), timeline.tick(), "the console exited");
    }

    std::string greeting() const {
        return fmt::format("{}: 'help' lists the commands, Tab completes them, and Ctrl-D leaves\n{}",
                           printable(session_.timeline.header().name), session_.status_line());
    }

    std::string prompt() const {
        if (!session_.is_interactive) return {};
        return session_.paint(Ink::green, fmt::format("{}{}>", session_.timeline.tick().raw,
                                                      session_.is_unsaved ? "*" : "")) +
               ' ';
    }

    Result<> say(const std::string& text) const {
        return text.empty() ? Result<>() : options_.print(text + '\n');
    }

    Result<Reply> execute(std::string_view line) const {
        return session_.registry.execute(without_console_comment(line));
    }

    /// Fails only if the answer cannot be written.
    Result<> answer(const std::string& line, int number) {
        session_.was_interrupted = false;
        may_leave_ = std::exchange(has_warned_, false);
        const Result<Reply> replied = execute(line);
        std::optional<Diagnostic> error;
        if (!replied) {
            error = session_.is_interactive ? replied.error() : placed(replied.error(), {"<stdin>", number});
            if (!session_.is_interactive && !first_error_) first_error_ = error;
            kCliLog.report(*error);
        }
        if (!options_.json_header) return replied ? say(replied->text) : Result<>();
        ResultHeader header = *options_.json_header;
        header.ok = !error;
        return options_.print(json_line(header, result_of(session_.timeline, error),
                                        members_of(line, replied ? *replied : Reply{})));
    }

    Result<Reply> exec(const std::string& path) {
        if (path.empty()) return bad_arguments("the file is missing; the form is: exec FILE");
        if (depth_ == kMaxNesting)
            return Diagnostic{"limit",
                              fmt::format("exec is nested deeper than the limit of {} files", kMaxNesting)};
        REDOUBT_TRY_ASSIGN(const Source source, Source::read(path, kMaxFileBytes));
        ++depth_;
        Result<Reply> replied = run_lines(source);
        --depth_;
        return replied;
    }

    /// People see each answer as it comes. A program gets them all in one.
    Result<Reply> run_lines(const Source& source) {
        std::vector<JsonText> answers;
        for (std::size_t i = 0; i < source.line_count() && !is_over_ && !session_.was_interrupted; ++i) {
            const std::string_view line = trim(source.line(i));
            const Result<Reply> replied = execute(line);
            if (!replied) return placed(replied.error(), source.position(line));
            if (!options_.json_header)
                REDOUBT_TRY(say(replied->text));
            else if (!without_console_comment(line).empty() && !line.starts_with('#'))
                answers.push_back({members_of(line, *replied)});
        }
        return reply({}, Member{"answers", answers});
    }

    Reply menu() const {
        return run_menu(session_.registry, [this](Size cells) {
            const Result<std::string> view = draw_view(session_, cells);
            return view ? *view : "";
        });
    }

    Reply quit() {
        has_warned_ = session_.is_interactive && session_.is_unsaved && !may_leave_;
        is_over_ = !has_warned_;
        if (is_over_) return {};
        return {session_.paint(
            Ink::yellow,
            "this branch is not saved: 'save FILE.replay' keeps it, and quitting again discards it")};
    }

    Session& session_;
    const ConsoleOptions& options_;
    std::size_t first_typed_ = session_.timeline.header().expectations.size();
    int depth_ = 0;
    bool is_over_ = false;
    bool has_warned_ = false;  ///< Of an unsaved branch, in answer to this line.
    bool may_leave_ = false;   ///< It did in answer to the line before.
    std::optional<Diagnostic> first_error_;
};

/// A simulation with no graphics gets by, unless the options ask for some.
Result<> set_up_pictures(Session& session, const PictureOptions& options) {
    const bool is_asked =
        options.size || options.zoom || options.follow || !options.overlays.empty() || options.skin;
    if (!session.parts().graphics && !is_asked) return {};
    REDOUBT_TRY_ASSIGN(const Framing framing,
                       frame_play(session.timeline.play().spec(), options, session.context.rules));
    session.view = framing.view;
    session.overlays = framing.overlays;
    if (framing.follower) session.followed = framing.follower->followed();
    REDOUBT_TRY_ASSIGN(session.assets, open_assets(options, session.context));
    return {};
}

}  // namespace

Result<ConsoleResult> run_console(const ConsoleOptions& options, ToolContext& context) {
    REDOUBT_TRY_ASSIGN(const RunSpec spec, open_play(options.play, context));
    Timeline timeline(spec);
    Registry registry(options.json_header ? Style{} : Style::of(STDOUT_FILENO));
    Session session{context, timeline, registry, !options.json_header && is_interactive(),
                    options.allows_cheats};
    REDOUBT_TRY(set_up_pictures(session, options.picture));
    if (options.at) {
        REDOUBT_TRY_ASSIGN(const Tick start, find_moment(spec, options.at, "--at"));
        timeline.go_to(start);
        REDOUBT_TRY(check_reached(timeline.play(), start, "--at"));
    }
    REDOUBT_TRY(context.reserve_outputs());
    for (const auto add : {add_time_commands, add_break_commands, add_inspect_commands, add_camera_commands,
                           add_branch_commands})
        add(session);
    return CommandLoop(session, options).run();
}

std::string json_line(const ResultHeader& header, const ConsoleResult& result, std::string_view more) {
    return joined(joined(json::to_text(header), json::to_text(result)), more) + '\n';
}

}  // namespace redoubt::console
