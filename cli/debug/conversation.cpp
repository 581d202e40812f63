#include <utility>

#include <fmt/format.h>

#include "cli/debug/session.hpp"
#include "cli/legacy/plans.hpp"
#include "core/debug/console/line_editor.hpp"
#include "core/debug/console/menu.hpp"
#include "core/io/text.hpp"
#include "report/escape.hpp"
#include "sim/tools/logs.hpp"

namespace redoubt::cli {
namespace {

constexpr int kMaxNesting = 16;
constexpr std::size_t kMaxFileBytes = std::size_t{64} << 20;

/// A '#' needs a space after it to begin a comment within a line, since it also begins a colour.
std::string_view without_remark(std::string_view line) {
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

/// Joins the members of two JSON objects. The first may lack its closing brace.
std::string joined(std::string opening, std::string_view object) {
    if (object == "{}") return opening + '}';
    return opening.append(opening.size() > 1 ? "," : "").append(object.substr(1));
}

class Conversation {
public:
    explicit Conversation(Session& session)
        : session_(session), as_json_(session.call.arguments().has(kJson)) {
        console::Registry& registry = session.registry;
        registry.add({"menu", "Console", "", "Change the settings with the arrow keys",
                      [this](std::string_view /*arguments*/) { return menu(); }});
        registry.add({"exec", "Console", "FILE", "Run the commands in a file, up to the first error",
                      [this](std::string_view path) { return exec(std::string(console::unquoted(path))); },
                      console::file_names()});
        registry.add({"quit", "Console", "", "Leave; so does Ctrl-D",
                      [this](std::string_view /*arguments*/) { return quit(); }});
    }

    Result<ExitCode> run() {
        console::LineEditor editor(session_.registry,
                                   session_.is_interactive ? console::history_path("redoubt") : "");
        if (session_.is_interactive) REDOUBT_TRY(say(greeting()));
        for (int number = 1; !is_over_; ++number) {
            const std::optional<std::string> line = editor.read(prompt());
            if (!line && !session_.is_interactive) break;
            REDOUBT_TRY(answer(line.value_or("quit"), number));
        }
        if (const Result<> judged = check_expectations_judged();
            !judged && !session_.is_interactive && !first_error_)
            kCliLog.report(first_error_.emplace(judged.error()));
        const ExitCode verdict = session_.timeline.failure() ? ExitCode::check_failed : ExitCode::ok;
        const ExitCode code = first_error_ ? ExitCode::cannot_run : verdict;
        const std::string result =
            document(code == ExitCode::ok, first_error_ ? &*first_error_ : nullptr, "{}");
        for (const std::string& path : session_.call.outputs(".json"))
            REDOUBT_TRY(session_.call.save_result(path, result, code));
        return code;
    }

private:
    /// The expectations of the command line and of the console must have come due. Those of a file need not.
    Result<> check_expectations_judged() const {
        const Timeline& timeline = session_.timeline;
        if (timeline.is_at_end()) return {};
        for (const Expectation& typed : std::span(timeline.header().expectations).subspan(first_typed_))
            REDOUBT_TRY(check_due(session_.game(), typed, timeline.tick(), "the console is left"));
        return check_expectations_due(session_.call.arguments(), session_.game(), timeline.tick(),
                                      "the console is left");
    }

    std::string greeting() const {
        return fmt::format("{}: 'help' lists the commands, Tab completes them, and Ctrl-D leaves\n{}",
                           printable(session_.timeline.header().name),
                           status_line(session_.timeline, session_.registry.style()));
    }

    std::string prompt() const {
        if (!session_.is_interactive) return {};
        return session_.paint(Ink::green, fmt::format("{}{}>", session_.timeline.tick().raw,
                                                      session_.is_unsaved ? "*" : "")) +
               ' ';
    }

    static Result<> say(const std::string& text) {
        return text.empty() ? Result<>() : print(report::without_workflow_commands(text) + '\n');
    }

    Result<Reply> execute(std::string_view line) const {
        return session_.registry.execute(without_remark(line));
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
        if (!as_json_) return replied ? say(replied->text) : Result<>();
        return print(report::json_without_workflow_commands(
            document(!error, error ? &*error : nullptr, members_of(line, replied ? *replied : Reply{}))));
    }

    static std::string members_of(std::string_view line, const Reply& replied) {
        std::string opening = reply({}, [&](json::Writer& out) {
                                  out.member("input", trim(line));
                                  out.member("text", replied.text);
                              }).members;
        opening.pop_back();
        return joined(std::move(opening), replied.members);
    }

    /// A result on one line.
    std::string document(bool ok, const Diagnostic* error, std::string_view members) const {
        const Reply standing = reply({}, [&](json::Writer& out) {
            out.member("ok", ok);
            if (error) out.key("error").object([&] { write_diagnostic(out, *error); });
            write_standing(out, session_.timeline);
        });
        std::string opening = joined(session_.call.result_opening(), standing.members);
        opening.pop_back();
        return joined(std::move(opening), members) + '\n';
    }

    Result<Reply> exec(const std::string& path) {
        if (path.empty()) return bad_arguments("the file is missing; the form is: exec FILE");
        if (depth_ == kMaxNesting)
            return Diagnostic{"limit",
                              fmt::format("files run each other past the limit of {} deep", kMaxNesting)};
        REDOUBT_TRY_ASSIGN(const Source source, Source::read(path, kMaxFileBytes));
        ++depth_;
        Result<Reply> replied = run_lines(source);
        --depth_;
        return replied;
    }

    /// People see each answer as it comes. A program gets them all in one.
    Result<Reply> run_lines(const Source& source) {
        std::vector<std::string> answers;
        for (std::size_t i = 0; i < source.line_count() && !is_over_ && !session_.was_interrupted; ++i) {
            const std::string_view line = trim(source.line(i));
            const Result<Reply> replied = execute(line);
            if (!replied) return placed(replied.error(), source.position(line));
            if (!as_json_) REDOUBT_TRY(say(replied->text));
            if (as_json_ && !without_remark(line).empty() && !line.starts_with('#'))
                answers.push_back(members_of(line, *replied));
        }
        return reply({}, [&](json::Writer& out) {
            out.key("answers").array([&] {
                for (const std::string& one : answers) out.literal(one);
            });
        });
    }

    Reply menu() const {
        return console::run_menu(session_.registry, {},
                                 [this](Size cells) { return view_text(session_, cells); });
    }

    Reply quit() {
        has_warned_ = session_.is_interactive && session_.is_unsaved && !may_leave_;
        is_over_ = !has_warned_;
        if (is_over_) return {};
        return {session_.paint(
            Ink::yellow,
            "this branch is not saved: 'save FILE.replay' keeps it, and leaving again drops it")};
    }

    Session& session_;
    bool as_json_;
    std::size_t first_typed_ = session_.timeline.header().expectations.size();
    int depth_ = 0;
    bool is_over_ = false;
    bool has_warned_ = false;  ///< Of an unsaved branch, in answer to this line.
    bool may_leave_ = false;   ///< It did in answer to the line before.
    std::optional<Diagnostic> first_error_;
};

}  // namespace

Result<ExitCode> converse(Session& session) { return Conversation(session).run(); }

}  // namespace redoubt::cli
