#include "cli/debug/answer.hpp"

#include <fmt/format.h>

#include "cli/legacy/play_result.hpp"
#include "sim/interface/wording.hpp"
#include "sim/legacy/language/command_text.hpp"

namespace redoubt::cli {

Reply reply(std::string text, const ResultWriter& write) {
    Reply made{std::move(text), {}};
    json::Writer out(made.members);
    out.object([&] { write(out); });
    return made;
}

void add_line(std::string& text, std::string_view line) {
    if (!text.empty() && !line.empty()) text += '\n';
    text += line;
}

Diagnostic bad_arguments(std::string message) { return {"bad-command", std::move(message)}; }

Diagnostic with_form(Diagnostic error, std::string_view form) {
    constexpr std::string_view kLead = "the form is: ";
    if (const std::size_t lead = error.message.rfind(kLead); lead != std::string::npos)
        error.message.replace(lead + kLead.size(), std::string::npos, form);
    return error;
}

std::string describe(Tick tick) { return describe_tick(tick); }

std::string describe(const Failure& failure) {
    return fmt::format("{} at {}: {}", to_string(failure.status), describe(failure.tick), failure.message);
}

std::string describe(const Game& game, const Timeline::Entry& entry) {
    std::string text = to_string(game, entry.command);
    if (entry.refusal == Refusal::none) return text;
    return fmt::format("'{}' is refused: {}", text, describe(entry.refusal));
}

std::string status_line(const Timeline& timeline, console::Style style) {
    const World& world = timeline.world();
    const Globals& globals = world.globals;
    std::string line = fmt::format(
        "{}: wave {} of {}, home hp {}, coins {}, enemies {}", style.paint(Ink::bold, describe(globals.tick)),
        globals.wave, world.game->waves.size(), to_string(*world.game, FieldValue::of(globals.home_hp)),
        globals.coins.raw, world.enemies.size());
    if (globals.outcome != Outcome::running)
        line += ", " + style.paint(globals.outcome == Outcome::won ? Ink::green : Ink::red,
                                   to_string(globals.outcome));
    if (timeline.cheats() > 0) line += ", " + style.paint(Ink::yellow, counted(timeline.cheats(), "cheat"));
    return line;
}

void write_standing(json::Writer& out, const Timeline& timeline) {
    const Header& header = timeline.header();
    out.member("game", header.name);
    out.member("seed", std::to_string(header.seed));
    Globals::fields(timeline.world().globals, [&](std::string_view name, auto field) {
        if (is_key_of_every_play(name)) write_readable(out.key(name), *header.game, FieldValue::of(field));
    });
    out.member("cheats", timeline.cheats());
    out.member("waves", header.game->waves.size());
    out.member("refused", timeline.refused());
    out.member("hash", to_hex(hash_of(timeline.world()).whole()));
    const std::optional<Tick> branch = timeline.branched_at();
    branch ? out.member("branched_at", branch->raw) : out.key("branched_at").null();

    const std::optional<Failure> failure = timeline.failure();
    out.member("status", to_string(failure ? failure->status : Status::passed));
    if (!failure) {
        out.key("failure").null();
        return;
    }
    out.key("failure").object([&] {
        out.member("tick", failure->tick.raw);
        out.member("message", failure->message);
    });
}

}  // namespace redoubt::cli
