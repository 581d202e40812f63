#include <algorithm>

#include <fmt/format.h>

#include "core/gfx/contact_sheet.hpp"
#include "core/io/text.hpp"
#include "core/media/png.hpp"
#include "sim/interface/wording.hpp"
#include "sim/tools/diff/diff.hpp"
#include "sim/tools/logs.hpp"

namespace redoubt {
namespace {

/// The id of the entity that a path such as "enemies[37].hp" leads into, if it leads into one.
std::optional<std::int64_t> entity_of(const StatePath& path, const GameState& state) {
    if (path.owner == "hero") return Graphics::kHero;
    const EntityList* list = state.find_list(path.owner);
    return path.key && list != nullptr && list->has_ids() ? parse_integer(*path.key) : std::nullopt;
}

/// Frames each entity in which `own` differs from `other`, and lists its own values in a corner. An entity
/// that it lacks is framed where the other has it.
void mark_differences(DebugDraw& shapes, const Graphics& graphics, const Rect& viewport,
                      const Simulation& own, const Simulation& other) {
    constexpr Colour kColour = rgb(0xff4df0);
    constexpr Colour kShadow = rgb(0x14101a);
    constexpr std::size_t kMostLines = 8;
    const GameState state = own.state();
    const std::vector<Difference> found = differences(state, other.state(), StateDiff::kMostDifferences);
    const int dot = viewport.width() >= 800 ? 2 : 1;
    const int pitch = plate_size("", dot).height;
    const int lines = static_cast<int>(std::min(found.size(), kMostLines));
    Spot corner{viewport.left + 4, viewport.bottom - 4 - lines * pitch};

    shapes.turn(Painter::kMarks, true);
    // Drawing moves the shapes on to the play's tick, which would end any others.
    const auto pen = [&] { return shapes.pen(Painter::kMarks).until_cleared(); };
    for (std::size_t i = 0; i < found.size(); ++i) {
        const auto& [path, value, other_value] = found[i];
        const std::optional<std::int64_t> id = entity_of(StatePath(path), state);
        if (const std::optional<Box> box =
                id ? graphics.locate(value.is_null() ? other : own, *id) : std::nullopt) {
            pen().in(kShadow).wide(3 * dot).box(*box);
            pen().in(kColour).wide(dot + 1).box(*box);
        }
        if (i >= kMostLines) continue;
        std::string line = fmt::format("{}: {}", path, to_string(value));
        if (i + 1 == kMostLines && found.size() > kMostLines) line = "and more";
        pen().in(kColour).wide(dot).tinted(230).text(corner, std::move(line));
        corner.y += pitch;
    }
}

Result<Image> draw_side_by_side(const std::array<DiffSide, 2>& sides, Framing framing,
                                const Graphics& graphics, Assets& assets) {
    const ContactSheetLayout layout = ContactSheetLayout{framing.view.size, 2, 2}.shrunk_to(kMaxPictureSide);
    framing.view.size = layout.picture;
    if (framing.follower) {
        // Both look at one place, so that what has moved shows.
        REDOUBT_TRY_ASSIGN(framing.view.centre,
                           framing.follower->place_in(*sides[0].saved->start->simulation));
        framing.follower.reset();
    }

    ContactSheet sheet(layout);
    for (std::size_t i = 0; i < sides.size(); ++i) {
        Playthrough play({*sides[i].saved}, Playthrough::Journal::off);
        play.keep_events();
        PlayPainter painter(assets, play.header().game, framing);
        if (i == 0) log_warnings(assets);
        mark_differences(painter.shapes, graphics, graphics.camera(play.game(), framing.view).viewport(),
                         play.simulation(), *sides[1 - i].saved->start->simulation);
        REDOUBT_TRY_ASSIGN(const Image* picture, painter.draw(play));
        sheet.add(*picture,
                  fmt::format("{} at {}: {}", "AB"[i], describe_tick(play.tick()), printable(sides[i].name)));
    }
    return sheet.image();
}

/// Drawing relies on the invariants.
Result<> check_drawable(const DiffSide& side) {
    REDOUBT_TRY(side.saved);
    const std::optional<std::string> flaw = side.saved->start->simulation->clone()->check();
    if (flaw) return Diagnostic{"cannot-draw", fmt::format("in {}, {}", printable(side.name), *flaw)};
    return {};
}

}  // namespace

Result<std::vector<std::string>> write_diff_pictures(const std::array<DiffSide, 2>& sides,
                                                     const Framing& framing, const DiffOptions& options,
                                                     ToolContext& context) {
    for (const DiffSide& side : sides) {
        const Result<> drawable = check_drawable(side);
        if (drawable) continue;
        kViewLog(log::Level::warning, "there is no picture: {}", drawable.error().message);
        return std::vector<std::string>();
    }
    REDOUBT_TRY_ASSIGN(const std::unique_ptr<Assets> assets, open_assets(options.picture, context));
    REDOUBT_TRY_ASSIGN(const Image image,
                       draw_side_by_side(sides, framing, *context.rules.parts.graphics, *assets));
    const std::array notes{PngText{"tick", std::to_string(sides[0].saved->start_tick().raw)}};
    REDOUBT_TRY_ASSIGN(const std::string png, encode_png(image, notes));
    for (const std::string& path : options.pictures) REDOUBT_TRY(context.files.write(path, png));
    return options.pictures;
}

}  // namespace redoubt
