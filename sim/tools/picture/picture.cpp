#include "sim/tools/picture/picture.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "core/memory/tag.hpp"
#include "sim/tools/logs.hpp"
#include "sim/tools/play/summary.hpp"

namespace redoubt {
namespace {

/// Refuses a centre that no Camera can map, and warns of one that misses the field.
Result<> check_centre(const Graphics& graphics, const GameDefinition& game, const View& view, bool is_used) {
    constexpr Length kFurthest = kTile * 2048;
    if (graphics.has_tiles() && !Box::around({}, kFurthest).contains(*view.centre))
        return usage_error("--camera: that centre is far outside any map");
    const std::optional<Box> field = graphics.field(game);
    if (!field || !is_used) return {};
    const std::string size = fmt::format("{:g} x {:g}", to_number(field->max.x.raw, {kTile.raw}),
                                         to_number(field->max.y.raw, {kTile.raw}));
    if (!graphics.has_tiles()) {
        if (!field->contains(*view.centre))
            kViewLog(log::Level::warning, "--camera: that centre is outside the field, which is {}", size);
    } else if (const Camera camera = graphics.camera(game, view);
               camera.to_picture(*field).clipped(camera.viewport()).empty()) {
        kViewLog(log::Level::warning, "--camera: the map, which is {} tiles, is out of view", size);
    }
    return {};
}

}  // namespace

Result<const Graphics*> graphics_of(const Ruleset& rules) {
    if (rules.parts.graphics == nullptr) return missing_part(rules, "graphics");
    return rules.parts.graphics;
}

Result<OverlaySet> parse_overlays(const Graphics& graphics, std::string_view list) {
    const std::span<const std::string_view> names = graphics.overlays();
    OverlaySet overlays = 0;
    for (const std::string_view part : split(list, ',')) {
        const std::string name = to_lower(trim(part));
        if (name != "all" && std::ranges::count(names, name) == 0) {
            std::vector<std::string_view> choices(names.begin(), names.end());
            choices.emplace_back("all");
            return usage_error("there is no overlay {}{}", quote(name), suggest(name, choices));
        }
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (names[i] == name || (name == "all" && names[i] != "failure")) overlays |= 1U << i;
        }
    }
    return overlays;
}

Result<std::unique_ptr<Assets>> open_assets(const PictureOptions& options, ToolContext& context) {
    REDOUBT_TRY_ASSIGN(const Graphics* graphics, graphics_of(context.rules));
    Result<std::unique_ptr<Assets>> assets =
        graphics->open_assets({options.skin, options.resources_of, options.allowed});
    if (!assets) return about_flag("--skin", assets.error());
    for (std::string& path : (*assets)->files()) context.files.note_input(std::move(path));
    return assets;
}

void log_warnings(const Assets& assets) {
    for (const Diagnostic& warning : assets.warnings()) kViewLog.report(warning);
}

std::optional<Point> position_of(const Graphics& graphics, const Simulation& simulation,
                                 const EntityName& name) {
    const std::optional<Box> box = graphics.locate(simulation, name);
    if (!box) return std::nullopt;
    return Point{(box->min.x + box->max.x) / 2, (box->min.y + box->max.y) / 2};
}

Result<Point> FollowCamera::place_in(const Simulation& simulation) {
    if (const std::optional<Point> at = position_of(graphics_, simulation, followed_)) return *at;
    if (!first_) find_sightings();
    if (!first_)
        return usage_error("--follow: no entity in this play has the id {}; '--overlay ids' shows the ids",
                           printable(followed_.text()));

    const bool is_gone = simulation.tick() > first_->tick;
    Sighting& seen = is_gone ? *last_ : *first_;
    if (!std::exchange(seen.is_mentioned, true))
        kViewLog(log::Level::warning,
                 "--follow: entity {} is {} seen at tick {}, so the camera stays at that place {} that tick",
                 printable(followed_.text()), is_gone ? "last" : "first", seen.tick.raw,
                 is_gone ? "after" : "before");
    return seen.at;
}

void FollowCamera::find_sightings() {
    const Tick crash = spec_.crash_tick().value_or(kNever);
    Playthrough play(spec_);
    for (Tick tick = play.tick(); !play.is_finished() && tick < crash; tick += kOneTick) {
        play.advance_to(tick);
        const std::optional<Point> at = position_of(graphics_, play.simulation(), followed_);
        if (!at && first_) return;
        if (at) last_ = Sighting{tick, *at};
        if (!first_) first_ = last_;
    }
}

Result<Framing> frame_play(const RunSpec& spec, const PictureOptions& options, const Ruleset& rules) {
    REDOUBT_TRY_ASSIGN(const Graphics* graphics, graphics_of(rules));
    const GameDefinition& game = *spec.header.game;
    Framing framing{{options.size.value_or(graphics->default_size(game)), options.centre, options.zoom}};
    framing.view.has_status_bar = options.has_status_bar;
    if (options.centre) REDOUBT_TRY(check_centre(*graphics, game, framing.view, !options.follow));
    if (options.follow) {
        const std::optional<EntityName> followed = graphics->parse_entity(*options.follow);
        if (!followed)
            return usage_error("--follow: expected an id that 'redoubt state' lists, or 'hero', not {}",
                               quote(*options.follow));
        if (followed->id == kHeroPath && !graphics->may_have_hero(game))
            return usage_error("--follow: this game has no hero; '--overlay ids' shows the ids to follow");
        framing.follower = std::make_shared<FollowCamera>(*graphics, spec, *followed);
        if (!options.zoom) framing.view.zoom = kOneWhole * 2;
    }
    for (const std::string& list : options.overlays) {
        const Result<OverlaySet> overlays = parse_overlays(*graphics, list);
        if (!overlays) return about_flag("--overlay", overlays.error());
        framing.overlays |= *overlays;
    }
    return framing;
}

std::optional<Box> steady_field(const RunSpec& spec, std::span<const Tick> ticks, const Ruleset& rules) {
    const Graphics& graphics = *rules.parts.graphics;
    if (graphics.field(*spec.header.game)) return std::nullopt;
    std::optional<Box> all;
    Playthrough play(spec);
    for (const Tick tick : ticks) {
        play.advance_to(tick);
        const std::optional<CrashScope> scope = play.crash_scope();
        const std::optional<Box> now = graphics.fitted_field(play.simulation());
        if (!now) continue;
        const Box before = all.value_or(*now);
        all = {Box::spanning(before.min, now->min).min, Box::spanning(before.max, now->max).max};
    }
    return all;
}

Result<const Image*> PlayPainter::draw(const Playthrough& play) { return draw(play, failure_line(play)); }

Result<const Image*> PlayPainter::draw(const Playthrough& play, std::string failure) {
    const std::optional<CrashScope> scope = play.crash_scope();
    const memory::Tag tag("renderer");
    View view = framing.view;
    if (framing.follower) {
        REDOUBT_TRY_ASSIGN(view.centre, framing.follower->place_in(play.simulation()));
    }
    return &painter_->draw({play.simulation(), play.recent_commands(), play.refused(), std::move(failure)},
                           view, framing.overlays, shapes);
}

}  // namespace redoubt
