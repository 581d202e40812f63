#include "sim/tools/diff/diff.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/gfx/contact_sheet.hpp"
#include "core/io/text.hpp"
#include "core/media/png.hpp"
#include "core/process/pool.hpp"
#include "sim/interface/time.hpp"
#include "sim/tools/logs.hpp"
#include "sim/tools/picture/picture.hpp"
#include "sim/tools/play/open.hpp"

namespace redoubt {
namespace {

constexpr std::string_view kUnlistedDifference =
    "the states have the same values; look for a nested array in another order, or a key that only one has";

/// One of two games, saved at the last tick that was compared.
struct DiffSide {
    std::string name;
    Result<ReplayHeader> saved;
};

/// A result, and both sides for its picture.
struct Compared {
    DiffResult result;
    std::array<DiffSide, 2> sides;
};

/// The commands of this tick, of a play that keeps its events.
std::span<const GivenCommand> new_commands(const Playthrough& play) {
    return std::ranges::equal_range(play.recent_commands(), play.tick(), {}, &GivenCommand::tick);
}

/// Order matters within a tick, so only what both lists begin and end with is common to them.
void note_unmatched(std::span<const GivenCommand> a, std::span<const GivenCommand> b, DiffResult& result) {
    while (!a.empty() && !b.empty() && a.front().text == b.front().text) {
        a = a.subspan(1);
        b = b.subspan(1);
    }
    while (!a.empty() && !b.empty() && a.back().text == b.back().text) {
        a = a.first(a.size() - 1);
        b = b.first(b.size() - 1);
    }
    result.differing_commands += std::ssize(a) + std::ssize(b);
    std::vector<UnmatchedCommand>& latest = result.commands;
    for (const GivenCommand& command : a) latest.push_back({"a", command});
    for (const GivenCommand& command : b) latest.push_back({"b", command});
    if (latest.size() > DiffResult::kMostCommands)
        latest.erase(latest.begin(), latest.end() - DiffResult::kMostCommands);
}

/// A saved game already holds the commands of its tick, and cannot say what they were.
Tick first_known_input(const Playthrough& play) {
    return play.header().start ? play.header().start_tick() + kOneTick : Tick{};
}

Result<RunSpec> open_side(const PlayOptions& options, ToolContext& context) {
    REDOUBT_TRY_ASSIGN(RunSpec spec, open_play(options, context));
    spec.stop = spec.last_safe_tick();
    spec.compares_hashes = false;
    return spec;
}

/// Two machines can record one input differently, and this build would still play both files alike.
void warn_of_recorded_difference(const RunSpec& a, const RunSpec& b) {
    if (!a.recording || !b.recording) return;
    const RecordedLines<Checkpoint>& others = b.recording->checkpoints;
    for (std::size_t i = 0, other = 0; i < a.recording->checkpoints.size(); ++i) {
        const Checkpoint one = a.recording->checkpoints[i];
        while (others[other].tick < one.tick) ++other;
        if (others[other].tick != one.tick || others[other].sections == one.sections) continue;
        kReplayLog(
            log::Level::warning,
            "both replays play the same on this build, but their recorded hashes differ at {}; run 'redoubt "
            "replay' on each to see which fails, then diff it --against the build that recorded it",
            describe_tick(one.tick, a.header.game->tick_rate()));
        return;
    }
}

Result<Compared> diff_plays(const RunSpec& spec_a, const DiffOptions& options, ToolContext& context) {
    const auto& [map, level, config, settings] = options.a.game.parts;
    for (const std::optional<std::string>& path : {options.a.script, options.a.load, map, level, config}) {
        if (path) REDOUBT_TRY(check_can_read_again({&*path, 1}, "the second play"));
    }
    PlayOptions options_b = options.a;
    options_b.play = options.b;
    REDOUBT_TRY_ASSIGN(const RunSpec spec_b, open_side(options_b, context));
    Playthrough a(spec_a);
    Playthrough b(spec_b);
    REDOUBT_TRY_ASSIGN(DiffResult result, compare_plays(a, b));
    if (result.divergence.status != Status::desync) warn_of_recorded_difference(spec_a, spec_b);
    return Compared{std::move(result),
                    {{{options.a.play.value_or(""), a.saved_game()}, {options.b, b.saved_game()}}}};
}

Result<Compared> diff_simulations(const RunSpec& spec, const DiffOptions& options) {
    REDOUBT_TRY_ASSIGN(RunSpec other, under_rules(spec, *options.against_rules));
    Playthrough a(spec);
    Playthrough b(std::move(other));
    REDOUBT_TRY_ASSIGN(DiffResult result, compare_plays(a, b));
    return Compared{std::move(result), {{{options.a_name, a.saved_game()}, {options.b, b.saved_game()}}}};
}

TickHashes hash_every_tick(const RunSpec& spec) {
    Playthrough play(spec);
    TickHashes all{play.tick()};
    while (!play.is_finished()) {
        play.advance_to(all.last() + kOneTick);
        all.hashes.push_back(play.hash());
    }
    return all;
}

/// Calls a member of the other build so that an interrupt reaches it, which the terminal's does not.
template <class Member>
auto interruptibly(OtherBuild build, Member member, const auto&... arguments) {
    Interrupts interrupts;
    build.options.interrupts = &interrupts;
    auto answer = (build.*member)(arguments...);
    if (interrupts.happened()) answer = Diagnostic{std::string(kDiffInterruptedCode), "interrupted"};
    return answer;
}

Result<Compared> diff_builds(const RunSpec& spec, const DiffOptions& options, const Ruleset& rules) {
    const OtherBuild& build = *options.against;
    REDOUBT_TRY(check_can_read_again(build.play, "--against"));
    const TickHashes ours = hash_every_tick(spec);
    REDOUBT_TRY_ASSIGN(const BuildDivergence theirs,
                       interruptibly(build, &OtherBuild::find_divergence, *spec.header.game, ours));
    DiffResult result{.from = ours.start,
                      .to = theirs.divergence.tick.value_or(ours.last()),
                      .divergence = theirs.divergence};
    Playthrough play(spec);
    play.advance_with_events(result.to);

    Result<ReplayHeader> saved = play.saved_game();
    if (theirs.state) {
        result.state = StateDiff::between(play.simulation().state(), *theirs.state);
        if (result.state.differences.empty()) result.divergence.message = kUnexplainedHash;
        if (!options.pictures.empty()) saved = interruptibly(build, &OtherBuild::saved_at, result.to, rules);
        if (!saved && saved.error().code == kDiffInterruptedCode) return saved.error();
    } else if (theirs.divergence.tick) {
        saved = Diagnostic{"cannot-draw", "the other build gave no state for that tick"};
    }
    return Compared{std::move(result), {{{"this build", play.saved_game()}, {build.program, saved}}}};
}

/// The entity that a path such as "enemies[37].hp" or "hero.x" leads into, if it leads into one.
std::optional<EntityName> entity_of(const StatePath& path, const GameState& state) {
    if (!path.key) return EntityName{path.owner};
    const EntityList* list = state.find_list(path.owner);
    if (list == nullptr || !list->has_ids()) return std::nullopt;
    return EntityName{*path.key, path.owner};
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
        const std::optional<EntityName> id = entity_of(StatePath(path), state);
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
        mark_differences(painter.shapes, graphics, graphics.viewport(play.game(), framing.view),
                         play.simulation(), *sides[1 - i].saved->start->simulation);
        REDOUBT_TRY_ASSIGN(const Image* picture, painter.draw(play));
        sheet.add(*picture, fmt::format("{} at {}: {}", "AB"[i], describe_tick(play.tick(), play.tick_rate()),
                                        printable(sides[i].name)));
    }
    return sheet.image();
}

/// Drawing our own game relies on its invariants.
Result<> check_drawable(const DiffSide& side, const Ruleset& rules) {
    REDOUBT_TRY(side.saved);
    if (rules.attached_name()) return {};
    const std::optional<std::string> flaw = side.saved->start->simulation->clone()->check();
    if (flaw) return Diagnostic{"cannot-draw", fmt::format("in {}, {}", printable(side.name), *flaw)};
    return {};
}

/// Draws both side by side into the files of the options, and marks the entities that differ. Returns the
/// files that it wrote: none if a side cannot be drawn, which must not hide the difference.
Result<std::vector<std::string>> write_diff_pictures(const std::array<DiffSide, 2>& sides,
                                                     const Framing& framing, const DiffOptions& options,
                                                     ToolContext& context) {
    for (const DiffSide& side : sides) {
        const Result<> drawable = check_drawable(side, context.rules);
        if (drawable) continue;
        kViewLog(log::Level::warning, "no picture was written: {}", drawable.error().message);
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

}  // namespace

Result<DiffResult> compare_plays(Playthrough& a, Playthrough& b) {
    const Tick first_input = std::max(first_known_input(a), first_known_input(b));
    const Tick from = std::max(a.tick(), b.tick());
    a.keep_events();
    b.keep_events();

    DiffResult result{.from = from, .to = from, .same_game = a.game().equals(b.game())};
    for (Tick& tick = result.to;; tick += kOneTick) {
        if (tick % kSecond == Tick{}) restart_timeout();
        a.advance_to(tick);
        b.advance_to(tick);
        if (a.tick() != b.tick())
            return Diagnostic{
                "nothing-to-compare",
                fmt::format("the plays have no tick in common: one ends at {}, and the other starts at {}",
                            describe_tick(std::min(a.tick(), b.tick()), a.tick_rate()),
                            describe_tick(from, a.tick_rate()))};
        if (tick >= first_input) note_unmatched(new_commands(a), new_commands(b), result);

        const bool ends_otherwise = a.outcome() != b.outcome();
        if (a.hash() != b.hash() || ends_otherwise) {
            result.divergence = {Status::desync, tick};
            result.state = StateDiff::between(a.simulation().state(), b.simulation().state());
            if (ends_otherwise && result.state.differences.empty())
                result.state.differences.push_back({"outcome", Value(std::string(to_string(a.outcome()))),
                                                    Value(std::string(to_string(b.outcome())))});
            if (result.state.differences.empty()) result.divergence.message = kUnlistedDifference;
            return result;
        }
        if (a.is_finished() != b.is_finished())
            result.divergence = {
                Status::truncated, tick + kOneTick,
                a.is_finished() ? "A has ended, and B goes on" : "B has ended, and A goes on"};
        if (a.is_finished() || b.is_finished()) return result;
    }
}

Result<RunSpec> under_rules(RunSpec spec, const Ruleset& rules) {
    const GameDefinition& game = *spec.header.game;
    REDOUBT_TRY(game.check_recordable());
    REDOUBT_TRY_ASSIGN(SharedDefinition moved,
                       json::read_text("the game", json::written([&](json::Writer& out) { game.write(out); }),
                                       "bad-replay", std::bind_front(&Ruleset::read_game, &rules)));
    REDOUBT_TRY(change_game(spec, std::move(moved)));
    return spec;
}

Result<DiffResult> diff(const DiffOptions& options, ToolContext& context) {
    REDOUBT_TRY_ASSIGN(const RunSpec spec, open_side(options.a, context));
    std::optional<Framing> framing;
    if (!options.pictures.empty()) {
        REDOUBT_TRY_ASSIGN(framing, frame_play(spec, options.picture, context.rules));
    }
    REDOUBT_TRY_ASSIGN(Compared compared, options.against ? diff_builds(spec, options, context.rules)
                                          : options.against_rules != nullptr
                                              ? diff_simulations(spec, options)
                                              : diff_plays(spec, options, context));
    auto& [result, sides] = compared;
    result.a = sides[0].name;
    result.b = sides[1].name;
    if (framing) {
        REDOUBT_TRY_ASSIGN(result.pictures, write_diff_pictures(sides, *framing, options, context));
    }
    return std::move(result);
}

}  // namespace redoubt
