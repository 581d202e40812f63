#include <algorithm>
#include <array>
#include <utility>

#include <fmt/ranges.h>

#include "core/debug/console/terminal.hpp"
#include "core/io/text.hpp"
#include "sim/interface/inspector.hpp"
#include "sim/interface/time.hpp"
#include "sim/tools/console/session.hpp"
#include "sim/tools/logs.hpp"
#include "sim/tools/play/summary.hpp"

namespace redoubt::console {
namespace {

using Pair = std::array<double, 2>;

constexpr UnitScale kTiles{kTile.raw};
constexpr UnitScale kZoomFactor{kOneWhole.raw};

Pair pair_of(int x, int y) { return {static_cast<double>(x), static_cast<double>(y)}; }

Pair pair_of(Point at) { return {to_number(at.x.raw, kTiles), to_number(at.y.raw, kTiles)}; }

bool has_tiles(const Session& session) { return session.parts().graphics->has_tiles(); }

/// Where the camera and marks may be: on the field, or nearly anywhere if its size is unknown.
Box bounds_of(const Session& session) {
    return session.parts().graphics->field(session.game()).value_or(Box::around({}, kTile * 1'000'000'000));
}

bool may_have_hero(const Session& session) { return session.parts().graphics->may_have_hero(session.game()); }

bool follows_hero(const Session& session) { return session.followed && session.followed->id == kHeroPath; }

Point point_at(Pair tiles) {
    return {{to_nearest_units(tiles[0], kTiles)}, {to_nearest_units(tiles[1], kTiles)}};
}

Pair centre_of(const Session& session) {
    const auto [min, max] = bounds_of(session);
    return pair_of(session.view.centre.value_or(Point{(min.x + max.x) / 2, (min.y + max.y) / 2}));
}

double zoom_of(const View& view) { return to_number(view.zoom.value_or(Millionths{}).raw, kZoomFactor); }

std::optional<Point> followed_place(const Session& session) {
    if (!session.followed) return std::nullopt;
    return position_of(*session.parts().graphics, session.timeline.simulation(), *session.followed);
}

View current_view(const Session& session) {
    View view = session.view;
    if (const std::optional<Point> followed = followed_place(session)) view.centre = followed;
    return view;
}

Reply describe_camera(const Session& session) {
    const auto [x, y] = centre_of(session);
    std::string text = fmt::format("the camera is at {:g}, {:g}", x, y);
    if (follows_hero(session))
        text = "the camera follows the hero";
    else if (session.followed)
        text = fmt::format("the camera follows {}{}", printable(session.followed->text()),
                           followed_place(session) ? "" : ", which does not exist now");
    else if (!session.view.centre && !session.parts().graphics->field(session.game()))
        text = "the camera is in the middle";
    return {text + (session.view.zoom ? fmt::format(", at zoom {:g}", zoom_of(session.view))
                                      : ", zoomed to fit the whole map")};
}

Reply reset_camera(Session& session) {
    session.view.centre.reset();
    session.view.zoom.reset();
    session.followed.reset();
    return describe_camera(session);
}

/// Takes commas, as the flags do.
std::string with_spaces(std::string_view text) {
    std::string spaced = to_lower(text);
    std::ranges::replace(spaced, ',', ' ');
    return spaced;
}

Result<Reply> move_camera(Session& session, std::string_view text) {
    const std::string line = with_spaces(text);
    if (line == "reset") return reset_camera(session);
    const std::vector<std::string_view> words = split_words(line);
    if (words.size() > 3) return bad_arguments("the form is: camera X Y [ZOOM], camera ZOOM or camera reset");

    // Nothing changes until both values have been read.
    std::vector<std::function<void()>> changes;
    const auto read = [&](std::string_view path, std::string_view value) -> Result<> {
        REDOUBT_TRY_ASSIGN(changes.emplace_back(), parse_value(**session.registry.setting(path), value));
        return {};
    };
    if (words.size() >= 2) REDOUBT_TRY(read("camera.centre", fmt::format("{} {}", words[0], words[1])));
    if (words.size() % 2 == 1) REDOUBT_TRY(read("camera.zoom", words.back()));
    for (const auto& change : changes) change();
    if (words.size() >= 2) session.followed.reset();
    return describe_camera(session);
}

Result<Reply> follow(Session& session, std::string_view text) {
    if (to_lower(text) == "off") {
        session.followed.reset();
    } else if (!text.empty()) {
        const std::optional<EntityName> name = session.parts().graphics->parse_entity(text);
        if (!name) return bad_arguments(fmt::format("expected an id or hero, not {}", quote(text)));
        if (name->id == kHeroPath && !may_have_hero(session)) return bad_arguments("this game has no hero");
        session.followed = name;
        if (!session.view.zoom) session.view.zoom = kOneWhole * 2;
    }
    return describe_camera(session);
}

/// Offers the ids of the first list that has any, such as the enemies.
Strings complete_followed(const Session& session, Arguments /*before*/, std::string_view start) {
    Strings words = may_have_hero(session) ? Strings{"hero", "off"} : Strings{"off"};
    const GameState state = session.timeline.simulation().state();
    const auto list = std::ranges::find_if(state.lists, &EntityList::has_ids);
    if (list == state.lists.end()) return words;
    for (std::size_t row = 0; row < list->size() && words.size() < kMostIds; ++row) {
        if (std::string id = to_string(list->key(row)); id.starts_with(start)) words.push_back(std::move(id));
    }
    return words;
}

Result<Reply> switch_overlays(Session& session, std::string_view text) {
    const Graphics& graphics = *session.parts().graphics;
    const std::string line = with_spaces(text);
    std::vector<std::string_view> names = split_words(line);
    const bool is_off = !names.empty() && names.back() == "off";
    if (is_off || (!names.empty() && names.back() == "on")) names.pop_back();
    OverlaySet named = is_off && names.empty() ? ~OverlaySet{0} : 0;
    for (const std::string_view name : names) {
        REDOUBT_TRY_ASSIGN(const OverlaySet one, parse_overlays(graphics, name));
        named |= one;
    }
    session.overlays = is_off ? session.overlays & ~named : session.overlays | named;
    std::vector<std::string_view> shown;
    for (std::size_t i = 0; i < graphics.overlays().size(); ++i) {
        if ((session.overlays >> i & 1U) != 0) shown.push_back(graphics.overlays()[i]);
    }
    return Reply{shown.empty() ? "overlays: none" : fmt::format("overlays: {}", fmt::join(shown, ", "))};
}

Reply clear_marks(Session& session) {
    session.marks.clear();
    return {"removed all marks"};
}

Result<Reply> add_mark(Session& session, std::string_view text) {
    if (to_lower(text) == "clear") return clear_marks(session);
    if (split_words(text).size() < 2)
        return bad_arguments("the form is: mark X Y [for TIME] [LABEL], or mark clear");
    Words words(text);
    Mark mark{{}, {}, session.mark_colour, session.timeline.tick(), {}};
    REDOUBT_TRY_ASSIGN(mark.at.x.raw, parse_units(unquoted(words.next()), kTiles));
    REDOUBT_TRY_ASSIGN(mark.at.y.raw, parse_units(unquoted(words.next()), kTiles));
    if (const Box map = bounds_of(session); !map.contains(mark.at))
        return bad_arguments(fmt::format("that is off the map, which is {:g} x {:g}{}", pair_of(map.max)[0],
                                         pair_of(map.max)[1], has_tiles(session) ? " tiles" : ""));
    if (to_lower(words.peek()) == "for") {
        words.next();
        REDOUBT_TRY_ASSIGN(mark.lasting, parse_time(words.next(), session.rate()));
    }
    if (const std::string_view first = words.next(); !first.empty())
        mark.label = printable(text.substr(static_cast<std::size_t>(first.data() - text.data())));
    session.marks.push_back(mark);
    return Reply{"marked until " +
                 (mark.lasting ? describe_tick(mark.from + *mark.lasting, session.rate()) : "'mark clear'")};
}

void add_camera_settings(Session& session) {
    Registry& registry = session.registry;
    View& view = session.view;
    const Pair low = pair_of(bounds_of(session).min);
    const Pair high = pair_of(bounds_of(session).max);
    const Binding<Pair> centre([&] { return centre_of(session); },
                               [&](Pair at) { view.centre = point_at(at); });
    const auto set_zoom = [&](double factor) {
        view.zoom = Millionths{to_nearest_units(factor, kZoomFactor)};
        if (factor == 0) view.zoom.reset();
    };
    const auto follow_hero = [&](bool on) {
        if (follows_hero(session)) session.followed.reset();
        if (on && may_have_hero(session)) session.followed = EntityName{std::string(kHeroPath)};
    };
    const Binding<Pair> size(
        [&] { return pair_of(view.size.width, view.size.height); },
        [&](Pair sides) { view.size = {static_cast<int>(sides[0]), static_cast<int>(sides[1])}; });
    const Range side{1, kMaxPictureSide, 80, true};

    registry
        .add("camera.centre",
             has_tiles(session) ? "The middle of the picture, in tiles" : "The middle of the picture",
             Vector{centre, {low[0], high[0]}, {low[1], high[1]}})
        .saved = false;
    registry.add(
        "camera.zoom",
        has_tiles(session) ? "The zoom: 1 is 48 pixels per tile, and 0 fits the whole map"
                           : "The zoom: 0 and 1 fit the whole field",
        Number{{[&] { return zoom_of(view); }, set_zoom}, {0, to_number(kMaxZoom.raw, kZoomFactor), 0.25}});
    registry.add("camera.follow_hero", "Keep the hero in the middle",
                 Toggle{{[&] { return follows_hero(session); }, follow_hero}});
    registry.add("camera.size", "The size of a picture, in pixels", Vector{size, side, side});
    registry.add("camera.reset", "Show the whole map", Action{[&] { return reset_camera(session); }});
}

void add_overlay_settings(Session& session) {
    OverlaySet& overlays = session.overlays;
    OverlaySet bit = 1;
    for (const std::string_view name : session.parts().graphics->overlays()) {
        session.registry.add(
            fmt::format("overlay.{}", name), fmt::format("Draw the {} overlay on pictures", name),
            Toggle{{[&overlays, bit] { return (overlays & bit) != 0; },
                    [&overlays, bit](bool on) { overlays = on ? overlays | bit : overlays & ~bit; }}});
        bit <<= 1;
    }
    session.registry.add("mark.colour", "The colour of new marks", Tint{session.mark_colour});
    session.registry.add("mark.clear", "Remove all marks", Action{[&] { return clear_marks(session); }});
}

/// The room for a map on standard output.
Size view_cells(const Session& session) {
    if (!session.is_interactive) return {160, 64};
    const Size cells = terminal_size();
    // The status line and the prompt follow it.
    return {cells.width, std::max(1, cells.height - 2)};
}

}  // namespace

Result<const Image*> draw_picture(Session& session) {
    REDOUBT_TRY(graphics_of(session.context.rules));
    const Timeline& timeline = session.timeline;
    if (!session.painter) {
        session.painter.emplace(*session.assets, timeline.header().game, Framing{});
        log_warnings(*session.assets);
    }
    PlayPainter& painter = *session.painter;
    painter.framing = {current_view(session), session.overlays};

    // Time also runs backwards here, so the shapes are drawn afresh for each picture.
    painter.shapes = {};
    painter.shapes.turn(Painter::kMarks, true);
    const Extent radius = has_tiles(session) ? Extent(kHalfTile) : Extent(session.view.size.width / 60 + 3);
    const Length indent = has_tiles(session) ? kHalfTile : Length{};
    for (const Mark& mark : session.marks) {
        if (!mark.shows_at(timeline.tick())) continue;
        DebugDraw::Pen pen = painter.shapes.pen(Painter::kMarks);
        pen.until_cleared().in(mark.colour).wide(3).tinted(50).circle(mark.at, radius);
        if (!mark.label.empty())
            pen.wide(2).tinted(200).text({Point{mark.at.x + indent, mark.at.y}}, mark.label);
    }
    kViewLog(log::Level::info, "drew tick {} at {} x {}", timeline.tick().raw, session.view.size.width,
             session.view.size.height);
    if (const std::optional<Failure> failure = timeline.failure())
        return painter.draw(timeline.play(), failure_line(verdict_of(failure)));
    return painter.draw(timeline.play(), timeline.is_before_crash() ? failure_line(timeline.play()) : "");
}

Result<std::string> draw_view(Session& session, std::optional<Size> room) {
    const Size cells = room.value_or(view_cells(session));
    const Style style = session.registry.style();
    const Inspector* inspector = session.parts().inspector;
    const bool prefers_text = inspector != nullptr && (style.colours == Colours::none || !session.assets);
    if (session.view_style == "picture" || (session.view_style == "auto" && !prefers_text)) {
        REDOUBT_TRY_ASSIGN(const Image* image, draw_picture(session));
        return terminal_picture(*image, cells, style);
    }
    if (!inspector) return missing_part(session.context.rules, "an inspector");
    std::vector<Point> marks;
    for (const Mark& mark : session.marks) {
        if (mark.shows_at(session.timeline.tick())) marks.push_back(mark.at);
    }
    return inspector->map_text(session.timeline.simulation(), current_view(session).centre, marks, cells);
}

void add_camera_commands(Session& session) {
    const Graphics* graphics = session.parts().graphics;
    const auto add = [&](const char* name, const char* usage, const char* summary, auto run,
                         Completer complete) {
        const auto refuse = [](Session& self, std::string_view /*text*/) -> Result<Reply> {
            return graphics_of(self.context.rules).error();
        };
        session.add(name, "Looking", usage, summary, graphics ? run : +refuse, std::move(complete));
    };
    add("camera", "[X Y] [ZOOM]", "Move the camera; 'camera reset' shows the whole map", move_camera,
        one_of({"reset"}));
    add("follow", "ID|hero|off", "Keep an entity in the middle", follow,
        std::bind_front(complete_followed, std::cref(session)));
    add("overlay", "[NAME...] [off]", "Turn debug overlays on or off in pictures", switch_overlays,
        [graphics](Arguments /*before*/, std::string_view /*start*/) {
            return graphics ? strings_of(graphics->overlays(), {"all", "off"}) : Strings{};
        });
    add("mark", "X Y [for TIME] [LABEL]", "Circle a place in pictures, until 'mark clear'", add_mark,
        one_of({"clear"}));
    if (!graphics) return;
    add_camera_settings(session);
    add_overlay_settings(session);
}

}  // namespace redoubt::console
