#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "cli/debug/session.hpp"
#include "cli/legacy/follower.hpp"
#include "core/io/text.hpp"
#include "sim/interface/time.hpp"
#include "sim/legacy/language/value_text.hpp"

namespace redoubt::cli {
namespace {

using Before = std::span<const std::string_view>;
using Pair = std::array<double, 2>;

Pair in_tiles(Point point) {
    return {to_number(point.x.raw, kScale<Length>), to_number(point.y.raw, kScale<Length>)};
}

Point centre_of(const Session& session) {
    return session.lens.view.centre.value_or(
        Point{session.game().map.bounds().max.x / 2, session.game().map.bounds().max.y / 2});
}

double zoom_of(const View& view) {
    return to_number(view.zoom.value_or(Millionths{}).raw, kScale<Millionths>);
}

Reply describe_camera(const Session& session) {
    const Lens& lens = session.lens;
    const auto [x, y] = in_tiles(centre_of(session));
    std::string text = fmt::format("the camera is at {:g}, {:g}", x, y);
    if (lens.followed == Id::none) {
        text = "the camera follows the hero";
    } else if (lens.followed) {
        const bool exists = position_of(state_of(session.timeline.world()), *lens.followed).has_value();
        text = fmt::format("the camera follows {}{}", to_raw(*lens.followed),
                           exists ? "" : ", which does not exist now");
    }
    return {text + (lens.view.zoom ? fmt::format(", at zoom {:g}", zoom_of(lens.view))
                                   : ", with the whole map's zoom")};
}

Reply reset_camera(Session& session) {
    session.lens.view = {session.lens.view.size};
    session.lens.followed.reset();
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
    const Lens before = session.lens;
    if (words.size() >= 2)
        REDOUBT_TRY(session.registry.execute(fmt::format("set camera.centre {} {}", words[0], words[1])));
    if (words.size() % 2 == 1) {
        if (const Result<Reply> zoomed =
                session.registry.execute(fmt::format("set camera.zoom {}", words.back()));
            !zoomed) {
            session.lens = before;
            return zoomed.error();
        }
    }
    if (words.size() >= 2) session.lens.followed.reset();
    return describe_camera(session);
}

Result<Id> parse_subject(std::string_view word) {
    if (to_lower(word) == "hero") return Id::none;
    const std::int64_t id = parse_integer(word).value_or(0);
    if (id < 1) return bad_arguments(fmt::format("expected an id or hero, not {}", quote(word)));
    return Id{id};
}

Result<Reply> follow(Session& session, std::string_view text) {
    Lens& lens = session.lens;
    if (to_lower(text) == "off") {
        lens.followed.reset();
    } else if (!text.empty()) {
        REDOUBT_TRY_ASSIGN(lens.followed, parse_subject(text));
        if (!lens.view.zoom) lens.view.zoom = kOneWhole * 2;
    }
    return describe_camera(session);
}

std::vector<std::string> complete_subject(const Session& session, std::string_view start) {
    constexpr std::size_t kMostIds = 200;
    std::vector<std::string> words{"hero", "off"};
    session.timeline.world().for_each_enemy([&](const Enemy& enemy) {
        std::string id = std::to_string(to_raw(enemy.id));
        if (words.size() < kMostIds && id.starts_with(start)) words.push_back(std::move(id));
    });
    return words;
}

Result<Reply> switch_overlays(Session& session, std::string_view text) {
    const std::string line = with_spaces(text);
    std::vector<std::string_view> names = split_words(line);
    const bool is_off = !names.empty() && names.back() == "off";
    if (is_off || (!names.empty() && names.back() == "on")) names.pop_back();
    OverlaySet named = is_off && names.empty() ? ~OverlaySet{0} : 0;
    for (const std::string_view name : names) {
        REDOUBT_TRY_ASSIGN(const OverlaySet one, parse_overlays(name));
        named |= one;
    }
    OverlaySet& overlays = session.lens.overlays;
    overlays = is_off ? overlays & ~named : overlays | named;
    std::string shown;
    for (std::size_t i = 0; i < overlay_names().size(); ++i) {
        if ((overlays >> i & 1U) != 0)
            shown += fmt::format("{}{}", shown.empty() ? "" : ", ", overlay_names()[i]);
    }
    return Reply{"overlays: " + (shown.empty() ? "none" : shown)};
}

Reply clear_marks(Session& session) {
    session.lens.marks.clear();
    return {"the marks are gone"};
}

Result<Reply> add_mark(Session& session, std::string_view text) {
    if (to_lower(text) == "clear") return clear_marks(session);
    if (split_words(text).size() < 2)
        return bad_arguments("the form is: mark X Y [for TIME] [LABEL], or mark clear");
    Words words(text);
    Mark mark{{}, {}, session.mark_colour, session.timeline.tick(), {}};
    REDOUBT_TRY_ASSIGN(mark.at.x.raw, parse_value(session.game(), kNotation<Length>, words.next()));
    REDOUBT_TRY_ASSIGN(mark.at.y.raw, parse_value(session.game(), kNotation<Length>, words.next()));
    const Map& map = session.game().map;
    if (!map.bounds().contains(mark.at))
        return bad_arguments(
            fmt::format("that is off the map, which is {} x {} tiles", map.width, map.height));
    if (to_lower(words.peek()) == "for") {
        words.next();
        REDOUBT_TRY_ASSIGN(mark.lasting, parse_time(words.next()));
    }
    if (const std::string_view first = words.next(); !first.empty())
        mark.label = printable(text.substr(static_cast<std::size_t>(first.data() - text.data())));
    session.lens.marks.push_back(mark);
    return Reply{mark.lasting ? "marked until " + describe(mark.from + *mark.lasting)
                              : "marked until 'mark clear'"};
}

void add_camera_settings(Session& session) {
    console::Registry& registry = session.registry;
    Lens& lens = session.lens;
    const Map& map = session.game().map;
    const auto length = [](double tiles) { return Length{to_nearest_units(tiles, kScale<Length>)}; };
    registry
        .add("camera.centre", "The middle of the picture, in tiles",
             console::Vector{
                 {[&] { return in_tiles(centre_of(session)); },
                  [&lens, length](Pair at) { lens.view.centre = Point{length(at[0]), length(at[1])}; }},
                 {0, static_cast<double>(map.width)},
                 {0, static_cast<double>(map.height)}})
        .saved = false;
    registry.add("camera.zoom", "1 is 48 pixels a tile, and 0 fits the whole map",
                 console::Number{{[&] { return zoom_of(lens.view); },
                                  [&](double zoom) {
                                      lens.view.zoom = Millionths{to_nearest_units(zoom, kScale<Millionths>)};
                                      if (zoom == 0) lens.view.zoom.reset();
                                  }},
                                 {0, static_cast<double>(kMaxZoom / kOneWhole), 0.25}});
    registry.add("camera.follow_hero", "Keep the hero in the middle",
                 console::Toggle{{[&] { return lens.followed == Id::none; },
                                  [&](bool on) {
                                      if (on) lens.followed = Id::none;
                                      if (!on && lens.followed == Id::none) lens.followed.reset();
                                  }}});
    const console::Range side{1, kMaxPictureSide, 80, true};
    registry.add("camera.size", "The size of a picture, in pixels",
                 console::Vector{{[&] {
                                      return Pair{static_cast<double>(lens.view.size.width),
                                                  static_cast<double>(lens.view.size.height)};
                                  },
                                  [&](Pair size) {
                                      lens.view.size = {static_cast<int>(size[0]), static_cast<int>(size[1])};
                                  }},
                                 side,
                                 side});
    registry.add("camera.reset", "Show the whole map",
                 console::Action{[&] { return reset_camera(session); }});
}

void add_overlay_settings(Session& session) {
    OverlaySet& overlays = session.lens.overlays;
    OverlaySet bit = 1;
    for (const std::string_view name : overlay_names()) {
        session.registry.add(
            fmt::format("overlay.{}", name), fmt::format("Draw the {} overlay on pictures", name),
            console::Toggle{
                {[&overlays, bit] { return (overlays & bit) != 0; },
                 [&overlays, bit](bool on) { overlays = on ? overlays | bit : overlays & ~bit; }}});
        bit <<= 1;
    }
    session.registry.add("mark.colour", "The colour of new marks", console::Tint{session.mark_colour});
    session.registry.add("mark.clear", "Remove all marks",
                         console::Action{[&] { return clear_marks(session); }});
}

}  // namespace

void add_camera(Session& session) {
    session.add("camera", "Looking", "[X Y] [ZOOM]", "Move the camera; 'camera reset' shows the whole map",
                move_camera, console::one_of({"reset"}));
    session.add("follow", "Looking", "ID|hero|off", "Keep an entity in the middle", follow,
                [&](console::Arguments /*before*/, std::string_view start) {
                    return complete_subject(session, start);
                });
    session.add("overlay", "Looking", "[NAME...] [off]", "Turn overlays on, or off", switch_overlays,
                [](console::Arguments /*before*/, std::string_view /*start*/) {
                    std::vector<std::string> words = strings_of(overlay_names());
                    words.insert(words.end(), {"all", "off"});
                    return words;
                });
    session.add("mark", "Looking", "X Y [for TIME] [LABEL]", "Ring a place in pictures, until 'mark clear'",
                add_mark, console::one_of({"clear"}));
    add_camera_settings(session);
    add_overlay_settings(session);
}

}  // namespace redoubt::cli
