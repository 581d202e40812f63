#include <algorithm>

#include <fmt/format.h>

#include "cli/debug/paths.hpp"
#include "cli/debug/session.hpp"
#include "core/io/text.hpp"

namespace redoubt::cli {
namespace {

std::string describe_stop(const Stop& stop) { return fmt::format("{}: {}", stop.number, stop.text); }

Reply list_stops(const Session& session) {
    std::string text = session.stops.empty() ? "no breakpoints or watches" : "";
    for (const Stop& stop : session.stops) add_line(text, describe_stop(stop));
    return reply(text, [&](json::Writer& out) {
        out.key("stops").array([&] {
            for (const Stop& stop : session.stops) {
                out.object([&] {
                    out.member("number", stop.number);
                    out.member("text", stop.text);
                });
            }
        });
    });
}

Reply add_stop(Session& session, std::string text, Trigger trigger, std::string path = {}) {
    const Stop& stop = session.stops.emplace_back(
        Stop{++session.last_stop_number, std::move(text), std::move(trigger), std::move(path)});
    return reply(describe_stop(stop), [&](json::Writer& out) { out.member("number", stop.number); });
}

Result<Reply> add_breakpoint(Session& session, std::string_view text) {
    if (text.empty()) return list_stops(session);
    const std::size_t space = find_space(text);
    const bool is_event = to_lower(text.substr(0, space)) == "on";
    REDOUBT_TRY_ASSIGN(Trigger trigger, is_event ? trigger_on_event(trim(text.substr(space)))
                                                 : trigger_on_condition(session.game(), text));
    const bool holds_now = !is_event && Trigger(trigger)(session.timeline);
    std::string line = "break";
    for (const std::string_view word : split_words(text)) line += ' ' + printable(word);
    Reply answer = add_stop(session, std::move(line), std::move(trigger));
    if (holds_now) add_line(answer.text, "that is true now, so it stops only when it becomes true again");
    return answer;
}

Result<Reply> add_watch(Session& session, std::string_view text) {
    if (text.empty()) return list_stops(session);
    Words words(text);
    const std::string path = to_lower(words.next());
    const bool stops = to_lower(words.peek()) == "stop";
    if (stops) words.next();
    REDOUBT_TRY(words.expect_end("watch PATH [stop]"));
    REDOUBT_TRY_ASSIGN(const std::optional<Shown> shown, show_path(session.timeline, path, session.rows));
    Trigger trigger;
    if (stops) {
        Result<Trigger> on_change = trigger_on_change(session.game(), path);
        if (!on_change)
            return bad_arguments("'stop' needs one value of the world, such as coins or enemies[37].hp");
        trigger = *std::move(on_change);
    }
    std::erase_if(session.stops, [&](const Stop& stop) { return stop.path == path; });
    Reply answer =
        add_stop(session, fmt::format("watch {}{}", path, stops ? " stop" : ""), std::move(trigger), path);
    add_line(answer.text,
             fmt::format("  {} = {}", session.paint(Ink::cyan, path), shown ? shown->text : "none"));
    return answer;
}

Result<Reply> delete_stop(Session& session, std::string_view text) {
    const bool is_all = to_lower(text) == "all";
    const std::optional<std::int64_t> number = parse_integer(text);
    if (!is_all && !number) return bad_arguments("expected a number that 'break' lists, or all");
    if (std::erase_if(session.stops, [&](const Stop& stop) { return is_all || stop.number == number; }) ==
            0 &&
        !is_all)
        return bad_arguments(fmt::format("there is no breakpoint or watch {}; 'break' lists them", text));
    return list_stops(session);
}

}  // namespace

void add_stops(Session& session) {
    using Offers = std::vector<std::string>;
    session.add("break", "Time", "[CONDITION|on EVENT]",
                "Stop a run when something happens, or list the stops\n"
                "A condition stops it as it becomes true: break home_hp < 5, break enemies[37].hp <= 0.\n"
                "An event may name an id: break on leaked, break on hit 37. The events are built, upgraded,\n"
                "healed, leaked, struck, hit, died, fired, collected, flash, impact, refused and wave.",
                add_breakpoint, [&](console::Arguments before, std::string_view start) {
                    if (before.size() == 1 && before[0] == "on") return strings_of(trigger_events());
                    if (!before.empty()) return Offers{};
                    Offers words = complete_path(session.timeline, start);
                    words.emplace_back("on");
                    return words;
                });
    session.add("watch", "Time", "[PATH [stop]]",
                "Show a path after each move; with stop, stop as it changes", add_watch,
                [&](console::Arguments before, std::string_view start) {
                    if (before.empty()) return complete_path(session.timeline, start);
                    return before.size() == 1 ? Offers{"stop"} : Offers{};
                });
    session.add("delete", "Time", "N|all", "Remove a breakpoint or a watch", delete_stop,
                [&](console::Arguments /*before*/, std::string_view /*start*/) {
                    Offers words{"all"};
                    for (const Stop& stop : session.stops) words.push_back(std::to_string(stop.number));
                    return words;
                });
}

}  // namespace redoubt::cli
