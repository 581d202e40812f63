#include "sim/tools/diff/diff.hpp"

#include <algorithm>

#include "core/io/text.hpp"
#include "core/media/png.hpp"
#include "sim/interface/wording.hpp"
#include "sim/tools/diff/compare_plays.hpp"
#include "sim/tools/diff/side_by_side.hpp"
#include "sim/tools/logs.hpp"
#include "sim/tools/play/open.hpp"

namespace redoubt {
namespace {

/// A result, and both sides as saved games of its last tick, for the picture.
struct Compared {
    DiffResult result;
    ReplayHeader a;
    Result<ReplayHeader> b;
};

/// The spec stops short of a recorded crash, which playing would only repeat.
Result<RunSpec> open_side(const PlayOptions& options, ToolContext& context) {
    REDOUBT_TRY_ASSIGN(RunSpec spec, open_play(options, context));
    if (spec.recording && spec.recording->is_crash_repro())
        spec.stop = std::max(spec.header.start_tick(), *spec.crash_tick() - kOneTick);
    spec.compares_hashes = false;
    return spec;
}

/// Two machines can record one input differently, and this build would still play both files alike.
void warn_of_recorded_difference(const RunSpec& a, const RunSpec& b) {
    if (!a.recording || !b.recording) return;
    const std::vector<Checkpoint>& others = b.recording->checkpoints;
    for (const Checkpoint& one : a.recording->checkpoints) {
        const auto other = std::ranges::lower_bound(others, one.tick, {}, &Checkpoint::tick);
        if (other == others.end() || other->tick != one.tick || other->sections == one.sections) continue;
        kReplayLog(log::Level::warning,
                   "this build plays both alike, but their recorded hashes differ at {}; 'redoubt replay' "
                   "shows which it disagrees with, and --against finds where",
                   describe_tick(one.tick));
        return;
    }
}

Result<Compared> diff_plays(const RunSpec& spec_a, const DiffOptions& options, ToolContext& context) {
    PlayOptions options_b = options.a;
    options_b.play = options.b;
    REDOUBT_TRY_ASSIGN(const RunSpec spec_b, open_side(options_b, context));
    Playthrough a(spec_a);
    Playthrough b(spec_b);
    a.keep_events();
    b.keep_events();
    REDOUBT_TRY_ASSIGN(PlayComparison comparison, compare_plays(a, b));
    if (comparison.divergence.status != Status::desync) warn_of_recorded_difference(spec_a, spec_b);
    return Compared{
        {options.a.play.value_or(""), options.b, std::move(comparison)}, a.saved_game(), b.saved_game()};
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
    const TickHashes ours = hash_every_tick(spec);
    REDOUBT_TRY_ASSIGN(const BuildDivergence theirs,
                       interruptibly(build, &OtherBuild::find_divergence, *spec.header.game, ours));
    PlayComparison comparison{.from = ours.start,
                              .to = theirs.divergence.tick.value_or(ours.last()),
                              .divergence = theirs.divergence};
    Playthrough play(spec);
    play.advance_with_events(comparison.to);

    Result<ReplayHeader> saved = play.saved_game();
    if (theirs.state) {
        comparison.state = StateDiff::between(play.simulation().state(), *theirs.state);
        if (comparison.state.differences.empty()) comparison.divergence.message = kUnexplainedHash;
        if (!options.pictures.empty())
            saved = interruptibly(build, &OtherBuild::saved_at, comparison.to, rules);
        if (!saved && saved.error().code == kDiffInterruptedCode) return saved.error();
    } else if (theirs.divergence.tick) {
        saved = Diagnostic{"cannot-draw", "the other build gave no state for that tick"};
    }
    return Compared{
        {"this build", build.program, std::move(comparison)}, play.saved_game(), std::move(saved)};
}

/// Drawing relies on the invariants.
Result<> check_drawable(std::string_view name, const Result<ReplayHeader>& saved) {
    REDOUBT_TRY(saved);
    const std::optional<std::string> flaw = saved->start->simulation->clone()->check();
    if (flaw) return Diagnostic{"cannot-draw", fmt::format("in {}, {}", printable(name), *flaw)};
    return {};
}

/// Returns the files that it wrote. A side that cannot be drawn must not hide the difference.
Result<std::vector<std::string>> write_pictures(const Compared& compared, const Framing& framing,
                                                const DiffOptions& options, ToolContext& context) {
    const auto& [result, a, b] = compared;
    for (const Result<>& drawable : {check_drawable(result.a, a), check_drawable(result.b, b)}) {
        if (drawable) continue;
        kViewLog(log::Level::warning, "there is no picture: {}", drawable.error().message);
        return std::vector<std::string>();
    }
    REDOUBT_TRY_ASSIGN(const std::unique_ptr<Assets> assets, open_assets(options.picture, context));
    REDOUBT_TRY_ASSIGN(const Image image, draw_side_by_side({{{result.a, a}, {result.b, *b}}}, framing,
                                                            *context.rules.parts.graphics, *assets));
    const std::array notes{PngText{"tick", std::to_string(result.comparison.to.raw)}};
    REDOUBT_TRY_ASSIGN(const std::string png, encode_png(image, notes));
    for (const std::string& path : options.pictures) REDOUBT_TRY(context.files.write(path, png));
    return options.pictures;
}

}  // namespace

Result<DiffResult> diff(const DiffOptions& options, ToolContext& context) {
    REDOUBT_TRY_ASSIGN(const RunSpec spec, open_side(options.a, context));
    std::optional<Framing> framing;
    if (!options.pictures.empty()) {
        REDOUBT_TRY_ASSIGN(framing, frame_play(spec, options.picture, context.rules));
    }
    REDOUBT_TRY_ASSIGN(Compared compared, options.against ? diff_builds(spec, options, context.rules)
                                                          : diff_plays(spec, options, context));
    if (framing) {
        REDOUBT_TRY_ASSIGN(compared.result.pictures, write_pictures(compared, *framing, options, context));
    }
    return std::move(compared.result);
}

}  // namespace redoubt
