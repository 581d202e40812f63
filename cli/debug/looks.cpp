#include <algorithm>

#include <fmt/format.h>
#include <unistd.h>

#include "cli/debug/events.hpp"
#include "cli/debug/map_text.hpp"
#include "cli/debug/paths.hpp"
#include "cli/debug/session.hpp"
#include "core/debug/console/terminal_picture.hpp"
#include "core/debug/log_levels.hpp"
#include "core/io/text.hpp"
#include "core/media/png.hpp"
#include "sim/legacy/language/command_text.hpp"
#include "sim/tools/logs.hpp"

namespace redoubt::cli {
namespace {

Result<Reply> print_path(Session& session, std::string_view text) {
    Words words(text);
    const std::string path = text.empty() ? "state" : to_lower(words.next());
    REDOUBT_TRY(words.expect_end("print [PATH]"));
    REDOUBT_TRY_ASSIGN(const std::optional<Shown> shown, show_path(session.timeline, path, session.rows));
    if (!shown)
        return Diagnostic{"no-such-entity",
                          fmt::format("{} does not exist at {}; 'print {}' lists those that do",
                                      path.substr(0, path.find(']') + 1), describe(session.timeline.tick()),
                                      path.substr(0, path.find('[')))};
    return reply(fmt::format("{} = {}", session.paint(Ink::cyan, path), shown->text), [&](json::Writer& out) {
        out.member("path", path);
        out.key("value").literal(shown->json);
    });
}

Result<Reply> view(Session& session, std::string_view /*text*/) {
    std::string text = view_text(session, view_cells(session));
    add_line(text, status_line(session.timeline, session.registry.style()));
    return Reply{text};
}

Result<Reply> shot(Session& session, std::string_view text) {
    const std::string path(console::unquoted(text));
    if (extension_of(path) != ".png") return bad_arguments("the picture needs a name that ends in .png");
    const Timeline& timeline = session.timeline;
    const Image& image = session.studio.draw(timeline, session.lens);
    const std::vector<PngText> notes{{"tick", std::to_string(timeline.tick().raw)},
                                     {"hash", to_hex(hash_of(timeline.world()).whole())}};
    REDOUBT_TRY_ASSIGN(const std::string png, encode_png(image, notes));
    REDOUBT_TRY(session.write(path, png));
    return reply(fmt::format("wrote {}: {}, {} x {}", printable(path), describe(timeline.tick()),
                             image.width(), image.height()),
                 [&](json::Writer& out) { out.member("file", path); });
}

/// The last of some things that each have a tick: `text` many, or else as many as a list has rows.
template <class Item>
Result<Reply> list_latest(const Session& session, std::string_view text, std::span<const Item> items,
                          std::string_view key, auto write) {
    constexpr int kMost = 1'000'000;
    REDOUBT_TRY_ASSIGN(const int count,
                       text.empty() ? static_cast<int>(session.rows) : parse_between(text, 1, kMost));
    items = items.last(std::min<std::size_t>(items.size(), count));
    std::string lines = items.empty() ? "none" : "";
    for (const Item& item : items)
        add_line(lines, fmt::format("{}  {}", session.paint(Ink::dim, fmt::format("{:>7}", item.tick.raw)),
                                    describe(session.game(), item)));
    return reply(lines, [&](json::Writer& out) {
        out.key(key).array([&] {
            for (const Item& item : items) write(out, session.game(), item);
        });
    });
}

void write_entry(json::Writer& out, const Game& game, const Timeline::Entry& entry) {
    out.object([&] {
        out.member("tick", entry.tick.raw);
        out.member("do", to_string(game, entry.command));
        entry.refusal == Refusal::none ? out.key("reason").null()
                                       : out.member("reason", describe(entry.refusal));
    });
}

Result<Reply> events(Session& session, std::string_view text) {
    return list_latest(session, text, session.timeline.world().history.recent(), "events", write_event);
}

Result<Reply> commands(Session& session, std::string_view text) {
    return list_latest(session, text, session.timeline.commands(), "given", write_entry);
}

Result<Reply> set_log(Session& session, std::string_view text) {
    std::string line = to_lower(text);
    std::ranges::replace(line, '=', ' ');
    const std::vector<std::string_view> words = split_words(line);
    if (words.size() > 2) return bad_arguments("the form is: log [MODULE] LEVEL");
    if (words.size() == 2 && std::ranges::count(kLogModules, words[0]) == 0)
        return bad_arguments(
            fmt::format("unknown log module {}{}", quote(words[0]), suggest(words[0], kLogModules)));
    std::string levels;
    for (const std::string_view module : kLogModules) {
        if (words.size() == 1 || (words.size() == 2 && words[0] == module))
            REDOUBT_TRY(session.registry.execute(fmt::format("set log.{} {}", module, words.back())));
        levels += fmt::format("{}{} {}", levels.empty() ? "" : ", ", module, log::shown_level(module));
    }
    return Reply{levels};
}

void add_log_levels(Session& session) {
    session.add("log", "Looking", "[[MODULE] LEVEL]",
                "Set how much is logged; 'log play debug' shows commands", set_log,
                [](console::Arguments before, std::string_view /*start*/) {
                    std::vector<std::string> words = strings_of(log::level_names());
                    if (before.empty()) words.insert(words.end(), kLogModules.begin(), kLogModules.end());
                    return words;
                });
    for (const std::string_view module : kLogModules) {
        session.registry.add(
            fmt::format("log.{}", module), fmt::format("The least level that '{}' logs", module),
            console::Choice{{[module] { return std::string(log::shown_level(module)); },
                             [module](const std::string& level) { log::show_level(module, level); }},
                            strings_of(log::level_names())});
    }
}

}  // namespace

Size view_cells(const Session& session) {
    if (!session.is_interactive) return {160, 64};
    const Size cells = console::terminal_size(STDOUT_FILENO);
    // The status line and the prompt follow it.
    return {cells.width, std::max(1, cells.height - 2)};
}

std::string view_text(Session& session, Size cells) {
    const console::Style style = session.registry.style();
    if (session.view_style == "text" ||
        (session.view_style == "auto" && style.colours == console::Colours::none))
        return map_text(session.game(), state_of(session.timeline.world()), session.lens, cells);
    return console::terminal_picture(session.studio.draw(session.timeline, session.lens), cells, style);
}

void add_looks(Session& session) {
    session.add("print", "Looking", "[PATH]",
                "Show a value, an entity or a list\nFor example: coins, hero, hero.mana, enemies, "
                "enemies.count, enemies[37], enemies[37].hp.",
                print_path, [&](console::Arguments before, std::string_view start) {
                    return before.empty() ? complete_path(session.timeline, start)
                                          : std::vector<std::string>{};
                });
    session.add("events", "Looking", "[N]", "List the latest events of the last two seconds", events);
    session.add("commands", "Looking", "[N]", "List the latest commands that the play has had", commands);
    session.add("view", "Looking", "", "Draw the map here", view);
    session.add("shot", "Looking", "FILE.png", "Write a screenshot", shot, console::file_names());

    console::Registry& registry = session.registry;
    registry.add("view.style", "How 'view' draws; auto is a picture where there is colour",
                 console::Choice{session.view_style, {"auto", "picture", "text"}});
    registry.add("view.each_move", "Draw the map after every move", console::Toggle{session.views_each_move});
    registry.add("print.rows", "How many rows of a list are shown",
                 console::Number{session.rows, {1, 1'000'000, 5, true}});
    add_log_levels(session);
}

}  // namespace redoubt::cli
