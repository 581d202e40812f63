#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/io/file.hpp"
#include "core/io/text.hpp"
#include "sim/interface/inspector.hpp"
#include "sim/interface/time.hpp"
#include "sim/replay/recorder.hpp"
#include "sim/tools/console/session.hpp"

namespace redoubt::console {
namespace {

std::string describe_branch(const Session& session) {
    if (session.future == "drop") return "you take over here: the play's later commands are dropped";
    return "the play branches here, and its later commands will still run; 'takeover on' drops them";
}

Result<Reply> give(std::string_view name, Session& session, std::string_view arguments) {
    Timeline& timeline = session.timeline;
    const std::string line = fmt::format("{} {}", name, arguments);
    REDOUBT_TRY_ASSIGN(const GameCommand command, session.game().parse_command(Words(line)));
    if (command.is_cheat && !session.allows_cheats)
        return Diagnostic{"no-cheats", fmt::format("{} is a cheat, and --no-cheats is on", quote(name))};

    const bool had_input = timeline.has_input_to_come();
    const bool was_failing = timeline.failure(timeline.tick()).has_value();
    std::optional<std::string> reason;
    std::string text;
    if (const auto refusal =
            timeline.give(command, session.future == "drop" ? LaterInput::drop : LaterInput::keep)) {
        reason = std::string(refusal->reason) + (refusal->detail.empty() ? "" : " (" + refusal->detail + ')');
        text = fmt::format("{} {}", session.paint(Ink::yellow, "refused:"), *reason);
    } else {
        if (had_input && (!session.is_unsaved || !timeline.has_input_to_come()))
            text = session.paint(Ink::dim, describe_branch(session));
        session.is_unsaved = true;
    }
    if (const std::optional<Failure> failure = timeline.failure(timeline.tick()); failure && !was_failing)
        add_line(text, session.describe(*failure));
    if (!reason) add_line(text, session.status_line());
    return reply(text, Member{"applied", !reason}, Member{"reason", reason});
}

Result<Reply> expect(Session& session, std::string_view text) {
    Timeline& timeline = session.timeline;
    const std::string first = to_lower(Words(text).next());
    const bool has_time =
        first == "always" || first == "end" || (!first.empty() && first[0] >= '0' && first[0] <= '9');
    const std::string line = has_time ? std::string(text) : fmt::format("{} {}", timeline.tick().raw, text);
    REDOUBT_TRY_ASSIGN(
        const Expectation expectation,
        parse_expectation(session.game(), Words(line), "expect [TIME|always|end] KEY OP VALUE"));
    timeline.expect(expectation);
    session.is_unsaved = true;

    const std::string added = to_string(expectation);
    const std::span<const Failure> failures = timeline.play().expectations().failures();
    const auto failure = std::ranges::find(failures, added, &Failure::expectation);
    std::string answer = "added: " + added;
    if (failure != failures.end()) add_line(answer, session.describe(*failure));
    return reply(answer, Member{"expectation", added}, Member{"holds", failure == failures.end()});
}

Result<Reply> save_replay(const Session& session, const std::string& path) {
    const Timeline& timeline = session.timeline;
    const RunSpec spec = timeline.so_far();
    std::string text = fmt::format("{} up to {}", counted(std::ssize(spec.commands), "command"),
                                   describe_tick(spec.stop, session.rate()));
    const auto left_out = std::ssize(timeline.header().expectations) - std::ssize(spec.header.expectations);
    if (left_out > 0)
        text += fmt::format(", leaving out {} for later ticks", counted(left_out, "expectation"));
    if (const auto failure = timeline.failure(); failure && failure->status == Status::expectation)
        text += fmt::format("\nthe saved replay also fails an expectation at {}: {}",
                            describe_tick(failure->tick, session.rate()), failure->message);
    return session.write(path, record(spec), text);
}

Result<Reply> save_game(const Session& session, const std::string& path) {
    if (!session.game().can_save()) return missing_part(session.context.rules, kSavingPart);
    const Playthrough& play = session.timeline.play();
    return session.write(path, header_line(play.saved_game()),
                         "a saved game at " + describe_tick(play.tick(), session.rate()));
}

Result<Reply> save(Session& session, std::string_view arguments) {
    const std::string path(unquoted(arguments));
    const bool is_replay = extension_of(path) == ".replay";
    if (!is_replay && extension_of(path) != ".save")
        return bad_arguments("the name must end in .replay, or in .save for a saved game");
    REDOUBT_TRY(session.game().check_recordable());
    Result<Reply> saved = is_replay ? save_replay(session, path) : save_game(session, path);
    if (saved && session.timeline.branched_at() <= session.timeline.tick()) session.is_unsaved = false;
    return saved;
}

Result<Reply> take_over(Session& session, std::string_view text) {
    const std::string word = to_lower(text);
    if (word != "on" && word != "off" && !word.empty())
        return bad_arguments("expected on or off, not " + quote(text));
    session.future = word == "off" ? "keep" : "drop";
    return Reply{word == "off" ? "your commands now keep the play's later commands"
                               : "your next command drops the play's later commands"};
}

/// An attached game may have commands that it does not list, or whose names the console has taken.
void add_game_commands(Session& session) {
    if (session.context.rules.attached_name())
        session.add("apply", "Playing", "COMMAND", "Give any command to the game", std::bind_front(give, ""));
    std::set<std::string, std::less<>> taken{"expect", "save", "takeover"};
    for (const Command& command : session.registry.commands()) taken.emplace(Words(command.name).next());
    for (const CommandHelp& help : session.game().commands()) {
        // A game may describe several forms of one command.
        if (help.name != to_lower(help.name) || taken.contains(Words(help.name).next()) ||
            std::ranges::count(session.registry.commands(), help.name, &Command::name) > 0)
            continue;
        const auto complete = [&session, help](Arguments before, std::string_view /*start*/) {
            if (const Inspector* inspector = session.parts().inspector)
                return inspector->argument_words(session.game(), help.name, before.size());
            if (before.size() >= help.choices.size()) return Strings{};
            return Strings(help.choices[before.size()].begin(), help.choices[before.size()].end());
        };
        session.add(std::string(help.name), help.is_cheat ? "Cheats" : "Playing", std::string(help.usage),
                    std::string(help.summary), std::bind_front(give, help.name), complete);
    }
}

}  // namespace

void add_branch_commands(Session& session) {
    add_game_commands(session);
    session.add("expect", "Branching", "[WHEN] KEY OP VALUE",
                "Check a value at this tick, or at WHEN: a time, always or end\n"
                "As in a script, it is checked after all the commands of its tick.",
                expect, [&](Arguments before, std::string_view start) {
                    if (before.empty()) return complete_path(session, start, {"always", "end"});
                    const bool is_time =
                        before[0] == "always" || before[0] == "end" || parse_time(before[0], session.rate());
                    return before.size() == 1 && is_time ? complete_path(session, start) : Strings{};
                });
    session.add("takeover", "Branching", "[on|off]", "Make your next game command drop the play's later ones",
                take_over, one_of({"on", "off"}));
    session.add("save", "Branching", "FILE", "Save the play so far (.replay) or this state (.save)", save,
                file_names());
    session.registry.add("branch.future", "Whether your commands keep or drop the play's later ones",
                         Choice{session.future, {"keep", "drop"}});
}

}  // namespace redoubt::console
