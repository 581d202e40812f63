#include <algorithm>
#include <cmath>

#include "cli/gate/gate.hpp"
#include "cli/profile/play_profile.hpp"
#include "cli/reports.hpp"
#include "core/debug/thread_time.hpp"
#include "report/gate/forms.hpp"
#include "sim/tools/video/formats.hpp"

namespace redoubt::cli {
namespace {

std::vector<OptionGroup> profiling_groups() {
    std::vector<OptionGroup> groups{{"Options", {kPlays}}, profile_options()};
    std::ranges::copy(subject_options(), std::back_inserter(groups));
    return groups;
}

void write_method(json::Writer& out, const ProfileOptions& options, const profile::ClockModel& clock) {
    out.member("runs", options.runs);
    out.member("tick_budget_ns", options.shown_budget_ns());
    if (options.encoding)
        out.member("encode", name_of(*options.encoding));
    else
        out.key("encode").null();
    out.key("clock").object([&] {
        out.member("zone_ns", std::round(clock.zone_ns * 10) / 10);
        out.member("inside_ns", std::round(clock.inside_ns * 10) / 10);
    });
}

Result<Measurement> measure(const Arguments& arguments, std::span<const Subject> subjects,
                            const ProfileOptions& options) {
    profile::ClockModel clock = profile::measure_clock(options.runs);
    clock.cpu_time_ns = thread_time_ns;
    std::vector<PlayProfile> plays;
    for (const Subject& subject : subjects) {
        REDOUBT_TRY_ASSIGN(plays.emplace_back(), profile_play(arguments, subject, options, clock));
    }
    const bool is_ok = std::ranges::all_of(plays, &PlayProfile::is_ok);
    return Measurement{is_ok, [options, clock, plays = std::move(plays)](json::Writer& out) {
                           write_method(out, options, clock);
                           out.key("plays").array([&] {
                               for (const PlayProfile& play : plays) out.literal(play.json);
                           });
                       }};
}

Result<ExitCode> run_profile(Invocation& call) {
    const Arguments& arguments = call.arguments();
    REDOUBT_TRY_ASSIGN(const ProfileOptions options, parse_profile_options(call));
    REDOUBT_TRY_ASSIGN(const auto names, subject_names(arguments));
    std::vector<Subject> subjects;
    for (const std::optional<std::string>& name : names) {
        REDOUBT_TRY_ASSIGN(subjects.emplace_back(), open_subject(call, name));
    }
    return measure_and_judge(call,
                             {profiling_groups(), [&] { return measure(arguments, subjects, options); }});
}

}  // namespace

Subcommand profile_command() {
    std::vector<OptionGroup> groups = profiling_groups();
    groups.insert(groups.begin() + 2, {{"Exports", {kTrace, kFolded}}, gate_options(Figures::with_times)});
    return {"profile",
            "Show where the time of a play goes, or compare it with a baseline",
            "redoubt profile meadow --bot greedy -o out/profile.html",
            std::move(groups),
            run_profile,
            report::reopen_measurement,
            {".html", ".md"}};
}

}  // namespace redoubt::cli
