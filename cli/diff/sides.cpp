#include "cli/diff/sides.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/diff/parting.hpp"
#include "cli/legacy/skins.hpp"
#include "core/gfx/contact_sheet.hpp"
#include "core/io/text.hpp"
#include "sim/interface/wording.hpp"
#include "sim/legacy/overlays.hpp"
#include "sim/village/rules/constants.hpp"
#include "sim/village/rules/flaws.hpp"
#include "sim/village/skin/load.hpp"
#include "sim/village/view/renderer.hpp"

namespace redoubt::cli {
namespace {

constexpr DebugDraw::Category kMarks = DebugDraw::kCategories - 1;
constexpr Colour kMarkColour = rgb(0xff4df0);
constexpr Colour kMarkShadow = rgb(0x14101a);
constexpr std::size_t kMostLines = 8;

/// Where the entity stands that a path such as "enemies[37].hp" leads into, if the state has it.
std::optional<Box> box_of(const State& state, std::string_view path) {
    if (path.starts_with("hero.")) return Box::around(state.hero.at, kHeroHalfSide);
    const std::size_t open = path.find('[');
    if (open == std::string_view::npos || path.starts_with("upgrades")) return std::nullopt;
    const Id id{parse_integer(path.substr(open + 1, path.find(']') - open - 1)).value_or(0)};
    const auto find = [&]<class Entity>(const std::vector<Entity>& list,
                                        auto position) -> std::optional<Box> {
        const auto found = std::ranges::lower_bound(list, id, {}, &Entity::id);
        if (found == list.end() || found->id != id) return std::nullopt;
        return Box::around(std::invoke(position, *found), kTile * 5 / 8);
    };
    if (path.starts_with("enemies")) return find(state.enemies, &Enemy::at);
    if (path.starts_with("towers")) return find(state.towers, &Tower::centre);
    return path.starts_with("bullets") ? find(state.bullets, &Bullet::at) : find(state.drops, &Drop::at);
}

/// Frames each entity in which `state` differs from `other`, and lists its own values in a corner. An entity
/// that it lacks is framed where the other has it.
void mark(DebugDraw& debug, const Camera& camera, const Game& game, const State& state, const State& other) {
    const std::vector<RawDifference> fields = differences(state, other, kMostFields);
    const int dot = camera.viewport().width() >= 800 ? 2 : 1;
    const int pitch = plate_size("", dot).height;
    const int lines = static_cast<int>(std::min(fields.size(), kMostLines));
    Spot corner{camera.viewport().left + 4, camera.viewport().bottom - 4 - lines * pitch};
    debug.turn(kMarks, true);
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const RawDifference& field = fields[i];
        if (const std::optional<Box> box = box_of(field.a ? state : other, field.path)) {
            debug.pen(kMarks).in(kMarkShadow).wide(3 * dot).box(*box);
            debug.pen(kMarks).in(kMarkColour).wide(dot + 1).box(*box);
        }
        if (i >= kMostLines) continue;
        std::string line = fmt::format("{}: {}", field.path, field.a ? to_string(game, *field.a) : "none");
        if (i + 1 == kMostLines && fields.size() > kMostLines) line = "and more";
        debug.pen(kMarks).in(kMarkColour).wide(dot).tinted(230).text(corner, std::move(line));
        corner.y += pitch;
    }
}

}  // namespace

void write_fields(json::Writer& out, const Game& game_a, const State& a, const Game& game_b, const State& b) {
    const std::vector<RawDifference> fields = differences(a, b, kMostFields + 1);
    out.key("fields").array([&] {
        for (const RawDifference& field : std::span(fields).first(std::min(fields.size(), kMostFields))) {
            out.object([&] {
                out.member("path", field.path);
                field.a ? write_readable(out.key("a"), game_a, *field.a) : out.key("a").null();
                field.b ? write_readable(out.key("b"), game_b, *field.b) : out.key("b").null();
            });
        }
    });
    out.member("more_fields", fields.size() > kMostFields);
}

void write_no_fields(json::Writer& out) {
    out.key("fields").array([] {});
    out.member("more_fields", false);
}

Result<Image> draw_sides(Invocation& call, const std::array<Side, 2>& sides, Framing framing) {
    for (const Side& side : sides) {
        if (const std::optional<std::string> flaw = find_flaw(*side.saved.game, side.saved.start->state))
            return Diagnostic{"cannot-draw", fmt::format("in {}, {}", printable(side.name), *flaw)};
    }
    View& view = framing.view;
    const SheetLayout layout = SheetLayout{view.size, 2, 2}.shrunk_to(kMaxPictureSide);
    view.size = layout.picture;
    if (framing.follower) {
        // Both look at one place, so that what has moved shows.
        REDOUBT_TRY_ASSIGN(view.centre, framing.follower->place_in(sides[0].saved.start->state));
    }
    REDOUBT_TRY_ASSIGN(SkinFiles skin, open_skin(call, call.arguments().text(kFirstPlay)));
    ContactSheet sheet(layout);
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const Game& game = *sides[i].saved.game;
        const SavedState& saved = *sides[i].saved.start;
        const Camera camera = camera_for(game.map, view);
        Play play(sides[i].saved);
        play.keep_events();
        DebugDraw debug;
        show_overlays(debug, framing.overlays);
        draw_play_overlays(debug, {play, saved.state}, camera);
        mark(debug, camera, game, saved.state, sides[1 - i].saved.start->state);
        Renderer renderer(game, load_skin(game, skin));
        if (i == 0) mention_warnings(skin);
        sheet.add(renderer.draw(saved.state, saved.events, view, &debug),
                  fmt::format("{} at {}: {}", "AB"[i], describe_tick(play.tick()), printable(sides[i].name)));
    }
    return sheet.image();
}

}  // namespace redoubt::cli
