#include "cli/profile/play_profile.hpp"

#include <cmath>

#include <fmt/format.h>

#include "cli/log_options.hpp"
#include "cli/measure/rehearsal.hpp"
#include "cli/profile/census.hpp"
#include "cli/profile/timing.hpp"
#include "cli/profile/zones_json.hpp"
#include "core/io/base64.hpp"
#include "report/amounts.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::cli {
namespace {

using profile::PlacedFrame;

void write_counts(json::Writer& out, const profile::Counts& counts) {
    out.key("counters").object([&] {
        for (const auto& [name, total] : counts) out.member(name, total);
    });
}

void write_times(json::Writer& out, const Timing& timing, int runs) {
    const ThreadProfile& main = timing.threads.front();
    const profile::Histogram& ticks = main.summary.frames();
    const double total_ns = main.summary.totals(main.recorder.tree()).front().total_ns;
    out.member("ticks", ticks.count());
    out.member("total_ns", std::llround(total_ns));
    out.member("raw_ns", std::llround(main.summary.raw_ns()));
    out.key("run_ns").array([&] {
        for (int run = 0; run < runs; ++run) out.value(rounded_ns(main.fastest.total_ns(run)));
    });
    out.key("yardstick_ns").array([&] {
        for (const double time_ns : timing.yardstick_ns) out.value(rounded_ns(time_ns));
    });
    out.key("tick_ns").object([&] {
        out.member("mean", rounded_ns(total_ns / static_cast<double>(ticks.count())));
        out.member("median", rounded_ns(ticks.quantile_ns(0.5)));
        out.member("p99", rounded_ns(ticks.quantile_ns(0.99)));
        out.member("max", rounded_ns(ticks.max_ns()));
    });
    out.member("over_budget", timing.ticks_over_budget);
    out.key("histogram").array([&] {
        for (const profile::Histogram::Bin& bin : ticks.bins(4)) {
            out.object([&] {
                out.member("from_ns", rounded_ns(bin.from_ns));
                out.member("to_ns", rounded_ns(bin.to_ns));
                out.member("ticks", bin.count);
            });
        }
    });
}

void write_sighting(json::Writer& out, const Sighting& sighting) {
    write_counts(out, sighting.counts);
    for (std::size_t kind = 0; kind < Population::kKinds.size(); ++kind)
        out.member(Population::kKinds[kind], sighting.population.counts[kind]);
    out.member("wave", sighting.wave);
    out.member("commands", sighting.commands);
    out.key("picture").object([&] {
        out.member("width", sighting.picture_size.width);
        out.member("height", sighting.picture_size.height);
        out.member("png", to_base64(sighting.png));
    });
}

/// Why the play fails the profile's own check, if it does.
std::optional<std::string> broken_budget(const Timing& timing, const ProfileOptions& options) {
    if (!options.tick_budget_ns || timing.ticks_over_budget == 0) return std::nullopt;
    const profile::Frame& worst = timing.threads.front().summary.slowest().front()->frame;
    return fmt::format("{} over the budget of {}; the slowest, {}, took {}",
                       counted(timing.ticks_over_budget, "tick"),
                       report::short_time(options.shown_budget_ns()), describe_tick({worst.number}),
                       report::short_time(worst.total_ns));
}

}  // namespace

Result<PlayProfile> profile_play(const Arguments& arguments, const Subject& subject,
                                 const ProfileOptions& options, const profile::ClockModel& clock) {
    const Rehearsal rehearsal(subject.spec, subject.outcomes);
    const RunSpec& spec = rehearsal.bare_plan();
    const Hash hash = hash_of(rehearsal.ended().play().world()).whole();

    Timing timing(spec, clock, options);
    Progress progress(standard_error_screen(arguments), "ticks",
                      ((spec.stop - spec.header.start_tick()).raw + 1) * options.runs);
    REDOUBT_TRY(time_runs(subject, spec, options, hash, timing, progress));
    const double bare_ns = time_bare_runs(subject, spec, options.runs);

    const ThreadProfile& main = timing.threads.front();
    std::vector<const PlacedFrame*> worst = main.summary.slowest();
    worst.resize(std::min<std::size_t>(worst.size(), options.worst_ticks));
    std::vector<Tick> worst_ticks(worst.size());
    std::ranges::transform(worst, worst_ticks.begin(),
                           [](const auto* each) { return Tick{each->frame.number}; });
    REDOUBT_TRY_ASSIGN(const Census census, take_census(subject, spec, worst_ticks, timing.series));

    const std::optional<std::string> problem = broken_budget(timing, options);
    PlayProfile result{{}, !problem && !rehearsal.ended().failure()};
    json::Writer out(result.json, 2);
    out.object([&] {
        write_subject(out, subject, rehearsal.ended());
        out.key("problems").array([&] {
            if (problem) out.value(*problem);
        });
        out.member("bare_ns", std::llround(bare_ns));
        write_times(out, timing, options.runs);
        write_counts(out, census.counts);
        write_zones(out, timing.threads, options.runs);
        timing.series.write(out, main.recorder.tree());
        out.key("worst").array([&] {
            for (const PlacedFrame* placed : worst) {
                const Tick tick{placed->frame.number};
                out.object([&] {
                    out.member("tick", tick.raw);
                    out.member("ns", rounded_ns(placed->frame.total_ns));
                    out.member("command", command_to_visit(arguments, subject, tick));
                    write_tick_zones(out.key("zones"), placed->frame, main.recorder.tree());
                    write_sighting(out, census.sightings.at(tick));
                });
            }
        });
    });
    return result;
}

}  // namespace redoubt::cli
