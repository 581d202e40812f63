#include "sim/tools/profile/profile.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/io/shell.hpp"
#include "core/media/png.hpp"
#include "core/memory/tracker/tracker.hpp"
#include "core/process/clock.hpp"
#include "sim/interface/instrumentation.hpp"
#include "sim/interface/wording.hpp"
#include "sim/tools/measure/wording.hpp"
#include "sim/tools/profile/thread_profile.hpp"
#include "sim/tools/video/video.hpp"

namespace redoubt::measure {
namespace {

/// Those that have grown, by how much.
ByName<std::int64_t> growth(const profile::Counts& before, profile::Counts after) {
    for (const auto& [name, total] : before) after[name] -= total;
    std::erase_if(after, [](const auto& counter) { return counter.second == 0; });
    return {after.begin(), after.end()};
}

/// Plays once more with counters on, and adds what is the same in every run.
void count_work(ProfiledPlay& play, const std::map<Tick, SlowTick*>& worst, const BarePlay& bare,
                const Ruleset& rules) {
    profile::Recorder recorder({}, {});
    BareRun run(bare);
    const Simulation& simulation = run.play().simulation();
    ChartAxis axis(bare);
    for (Tick tick = play.first_tick; !run.play().is_finished(); tick += kOneTick) {
        const auto slow = worst.find(tick);
        const profile::Counts before = slow == worst.end() ? profile::Counts{} : recorder.counts();
        {
            const profile::Recorder::Scope scope(recorder, profile::Recorder::Wants::counters);
            run.next_tick();
        }
        axis.note(simulation);
        if (slow == worst.end()) continue;
        slow->second->counters = growth(before, recorder.counts());
        slow->second->wave = simulation.score().value_or(Score{}).wave;
        slow->second->commands = std::ranges::count(bare.commands, tick, &ScheduledCommand::tick);
        for (const auto& [kind, count] : simulation.entity_counts())
            slow->second->entity_counts.emplace_back(kind, count);
    }
    play.detail->series.entity_counts = std::move(axis.entity_counts);
    play.detail->wave_starts = std::move(axis.wave_starts);

    profile::Counts counts = recorder.counts();
    if (const Instrumentation* instrumentation = rules.parts.instrumentation) {
        for (const std::string_view name : instrumentation->counters()) counts.try_emplace(name);
    }
    if (memory::tracker_sees_heap()) counts.try_emplace("allocations");
    play.counters.assign(counts.begin(), counts.end());
}

/// A simulation without graphics gets none.
Result<> take_pictures(const std::map<Tick, SlowTick*>& worst, const BarePlay& bare,
                       const Graphics* graphics) {
    if (worst.empty() || !graphics) return {};
    REDOUBT_TRY_ASSIGN(const std::unique_ptr<Assets> own_assets, graphics->open_assets({}));
    const Result<OverlaySet> input = parse_overlays(*graphics, "input");
    PlayPainter painter(bare.drawing ? *bare.drawing->assets : *own_assets, bare.header.game,
                        {graphics->compact_view(*bare.header.game), input ? *input : 0});
    Playthrough play(bare);
    for (const auto& [tick, slow] : worst) {
        play.advance_with_events(tick);
        REDOUBT_TRY_ASSIGN(const Image* picture, painter.draw(play));
        REDOUBT_TRY_ASSIGN(const std::string png, encode_png(*picture));
        slow->picture = {picture->size().width, picture->size().height, to_base64(png)};
    }
    return {};
}

std::string console_command(const PlayOptions& play, std::span<const std::string> arguments, Tick tick) {
    std::vector<std::string> words{"redoubt", "debug"};
    if (play.play) words.push_back(as_operand(*play.play));
    words.insert(words.end(), arguments.begin(), arguments.end());
    words.insert(words.end(), {"--at", std::to_string(tick.raw)});
    return shell_line(words);
}

std::string describe_broken_budget(const ProfiledPlay& play, double budget_ns) {
    const TimeSeries& series = play.detail->series;
    const auto slowest = std::ranges::max_element(series.max_ns);
    return fmt::format("{} over the budget of {}; the slowest, {}, took {}",
                       counted(play.over_budget, "tick"), short_time(budget_ns),
                       describe_tick({series.max_tick[slowest - series.max_ns.begin()]}),
                       short_time(*slowest));
}

Result<ProfiledPlay> profile_play(const OpenedPlay& opened, const PlayOptions& input,
                                  const ProfileOptions& options, const profile::ClockModel& clock,
                                  const ToolContext& context) {
    ProfiledPlay play;
    const BarePlay bare = check_play(opened, play);
    REDOUBT_TRY(time_play(play, bare, options, clock, context.progress));
    if (options.tick_budget_ns && play.over_budget > 0)
        play.problems.push_back(describe_broken_budget(play, options.shown_budget_ns()));

    std::map<Tick, SlowTick*> worst;
    for (SlowTick& slow : play.worst) {
        slow.command = console_command(input, options.console_arguments, slow.tick);
        worst[slow.tick] = &slow;
    }
    count_work(play, worst, bare, context.rules);
    REDOUBT_TRY(take_pictures(worst, bare, context.rules.parts.graphics));
    return play;
}

}  // namespace

Result<ProfileResult> profile_plays(const ProfileOptions& options, ToolContext& context) {
    REDOUBT_TRY_ASSIGN(const std::vector<OpenedPlay> plays, open_plays(options.measure, context));
    REDOUBT_TRY_ASSIGN(const Gate gate, Gate::open("profile", options.measure.gate, context));

    profile::ClockModel clock = profile::measure_clock(options.runs);
    clock.cpu_time_ns = thread_time_ns;
    ProfileResult result{.method = {.runs = options.runs,
                                    .tick_budget_ns = options.shown_budget_ns(),
                                    .clock = {rounded_ns(clock.zone_ns), rounded_ns(clock.inside_ns)}}};
    if (options.encoding)
        result.method.encode = kVideoExtensions[static_cast<std::size_t>(*options.encoding)].substr(1);
    for (std::size_t at = 0; at < plays.size(); ++at) {
        REDOUBT_TRY_ASSIGN(result.plays.emplace_back(),
                           profile_play(plays[at], options.measure.inputs[at].play, options, clock, context));
    }
    result.measurement = gate.judge(figures_of(result), context);
    return result;
}

}  // namespace redoubt::measure
