#include <algorithm>

#include <fmt/format.h>

#include "cli/debug/paths.hpp"
#include "cli/debug/session.hpp"
#include "core/io/text.hpp"
#include "sim/interface/time.hpp"
#include "sim/interface/wording.hpp"
#include "sim/legacy/language/command_text.hpp"
#include "sim/village/content/names.hpp"

namespace redoubt::cli {
namespace {

std::vector<std::string> complete_argument(const Game& game, const CommandSpec& spec, std::size_t index) {
    if (index >= kMaxArguments) return {};
    switch (spec.arguments[index]) {
        case ArgumentType::tower_kind: return strings_of(names_of(game.towers));
        case ArgumentType::enemy_kind: return strings_of(names_of(game.enemies));
        case ArgumentType::on_off: return {"on", "off"};
        case ArgumentType::sign: return {"-1", "0", "1"};
        default: break;
    }
    std::vector<std::string> points;
    if (spec.name == "spawn" && index == 1) {
        for (const SpawnPoint& spawn : game.routes.spawns) points.push_back(std::to_string(spawn.number));
    }
    return points;
}

std::string reason_for(const World& world, const Command& command, Refusal refusal) {
    std::string reason(describe(refusal));
    if (refusal == Refusal::too_few_coins)
        reason += fmt::format(" ({} of {})", world.globals.coins.raw, price(world, command).raw);
    return reason;
}

std::string describe_branch(const Session& session) {
    if (session.future == "drop") return "you take over here: the input that was to come is dropped";
    return "the play branches here, and its later input still comes; 'takeover on' would drop that";
}

Result<Reply> give(Session& session, const CommandSpec& spec, std::string_view arguments) {
    Timeline& timeline = session.timeline;
    const std::string line = fmt::format("{} {}", spec.name, arguments);
    REDOUBT_TRY_ASSIGN(const Command command, parse_command(session.game(), Words(line)));
    if (spec.cheat && !session.allows_cheats)
        return Diagnostic{"no-cheats",
                          fmt::format("{} is a cheat, and --no-cheats refuses those", quote(spec.name))};

    const bool had_input = timeline.has_input_to_come();
    const bool was_unsaved = session.is_unsaved;
    const bool was_failing = timeline.failure_here().has_value();
    const Refusal refusal = timeline.give(command, session.future == "drop" ? Future::drop : Future::keep);
    session.is_unsaved = session.is_unsaved || refusal == Refusal::none;

    const std::string reason = refusal == Refusal::none ? "" : reason_for(timeline.world(), command, refusal);
    std::string text;
    if (refusal != Refusal::none)
        text = fmt::format("{} {}", session.paint(Ink::yellow, "refused:"), reason);
    else if (had_input && (!was_unsaved || !timeline.has_input_to_come()))
        text = session.paint(Ink::dim, describe_branch(session));
    if (const std::optional<Failure> failure = timeline.failure_here(); failure && !was_failing)
        add_line(text, session.paint(Ink::red, "FAILED, ") + describe(*failure));
    if (refusal == Refusal::none) add_line(text, status_line(timeline, session.registry.style()));
    return reply(text, [&](json::Writer& out) {
        out.member("applied", refusal == Refusal::none);
        reason.empty() ? out.key("reason").null() : out.member("reason", reason);
    });
}

Result<Reply> expect(Session& session, std::string_view text) {
    Timeline& timeline = session.timeline;
    const std::string first = to_lower(Words(text).next());
    const bool has_time =
        first == "always" || first == "end" || (!first.empty() && first[0] >= '0' && first[0] <= '9');
    const std::string line = has_time ? std::string(text) : fmt::format("{} {}", timeline.tick().raw, text);
    const Result<Expectation> expectation = parse_expectation(session.game(), Words(line));
    if (!expectation) return with_form(expectation.error(), "expect [TIME|always|end] KEY OP VALUE");
    timeline.expect(*expectation);
    session.is_unsaved = true;

    const std::string added = to_string(session.game(), *expectation);
    const std::optional<Failure>& failure = timeline.verdicts().back();
    const bool has_failed = failure && failure->tick <= timeline.tick();
    std::string answer = "added: " + added;
    if (has_failed) add_line(answer, session.paint(Ink::red, "FAILED, ") + describe(*failure));
    return reply(answer, [&](json::Writer& out) {
        out.member("expectation", added);
        out.member("holds", !has_failed);
    });
}

Result<std::string> save_replay(Session& session, const std::string& path) {
    const Timeline& timeline = session.timeline;
    const Repro repro = timeline.so_far();
    REDOUBT_TRY(session.write(path, record(repro)));
    std::string text = fmt::format("wrote {}: {} up to {}", printable(path),
                                   counted(std::ssize(repro.commands), "command"), describe(repro.stop));
    if (const auto left_out =
            std::ssize(timeline.header().expectations) - std::ssize(repro.header.expectations);
        left_out > 0)
        text += fmt::format(", without {} not yet due", counted(left_out, "expectation"));
    if (const std::optional<Failure> failure = timeline.failure();
        failure && failure->status == Status::expectation)
        add_line(text, "it fails as this play does, with an " + describe(*failure));
    return text;
}

Result<Reply> save(Session& session, std::string_view arguments) {
    const std::string path(console::unquoted(arguments));
    const Timeline& timeline = session.timeline;
    std::string text;
    if (extension_of(path) == ".replay") {
        REDOUBT_TRY_ASSIGN(text, save_replay(session, path));
    } else if (extension_of(path) == ".save") {
        REDOUBT_TRY(session.write(path, header_line(timeline.saved_game())));
        text = fmt::format("wrote {}: a saved game at {}", printable(path), describe(timeline.tick()));
    } else {
        return bad_arguments("the name must end in .replay, or in .save for a saved game");
    }
    if (timeline.branched_at() <= timeline.tick()) session.is_unsaved = false;
    return reply(text, [&](json::Writer& out) { out.member("file", path); });
}

Result<Reply> take_over(Session& session, std::string_view text) {
    const std::string word = to_lower(text);
    if (word != "on" && word != "off" && !word.empty())
        return bad_arguments("expected on or off, not " + quote(text));
    session.future = word == "off" ? "keep" : "drop";
    return Reply{word == "off" ? "a command now keeps the input that is to come"
                               : "your next command drops the input that is to come"};
}

}  // namespace

void add_changes(Session& session) {
    for (const CommandSpec& spec : kCommands) {
        session.registry.add({std::string(spec.name), spec.cheat ? "Cheats" : "Playing",
                              std::string(spec.usage), std::string(spec.summary),
                              [&](std::string_view arguments) { return give(session, spec, arguments); },
                              [&](console::Arguments before, std::string_view /*start*/) {
                                  return complete_argument(session.game(), spec, before.size());
                              }});
    }
    session.add(
        "expect", "Branching", "[WHEN] KEY OP VALUE",
        "Add an expectation: for now, a TIME, always or end\nAs in a script, it is judged after all the "
        "commands of its tick.",
        expect, [&](console::Arguments before, std::string_view start) {
            std::vector<std::string> words;
            if (before.empty() || (before.size() == 1 &&
                                   (before[0] == "always" || before[0] == "end" || parse_time(before[0]))))
                words = complete_path(session.timeline, start);
            if (before.empty()) words.insert(words.end(), {"always", "end"});
            return words;
        });
    session.add("takeover", "Branching", "[on|off]", "Have a command drop the input that is to come",
                take_over, console::one_of({"on", "off"}));
    session.add("save", "Branching", "FILE", "Write the play up to now as a .replay, or a .save", save,
                console::file_names());
    session.registry.add("branch.future", "What a command does with the input that is to come",
                         console::Choice{session.future, {"keep", "drop"}});
}

}  // namespace redoubt::cli
