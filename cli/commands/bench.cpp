#include <algorithm>
#include <array>
#include <memory>

#include <fmt/format.h>
#include <regex.h>

#include "cli/bench/sibling.hpp"
#include "cli/gate/gate.hpp"
#include "cli/gate/yardstick.hpp"
#include "cli/legacy/plans.hpp"
#include "cli/legacy/play_result.hpp"
#include "cli/log_options.hpp"
#include "cli/measure/rehearsal.hpp"
#include "cli/measure/subject.hpp"
#include "cli/play_options.hpp"
#include "cli/subcommands.hpp"
#include "core/io/text.hpp"
#include "report/bench/standing.hpp"
#include "report/gate/forms.hpp"
#include "sim/analysis/repro.hpp"
#include "sim/tools/progress.hpp"

namespace redoubt::cli {
namespace {

using report::Node;
using report::StoredResult;

constexpr Option kSuite{"SUITE", "", "alloc, collision, sim, render, tools or all",
                        Option::Count::at_least_one};
constexpr Option kQuick{"--quick", "", "Fewer cases and repetitions, in under 30 s a suite"};
constexpr Option kFilter{"--filter", "REGEX", "Only the cases whose SUITE/WORKLOAD/SIZE matches"};
constexpr Option kOwnPlay{"--play", "PLAY", "Add the workload 'play', made of that play's entities"};

std::vector<OptionGroup> bench_options() {
    // The play only supplies a workload, so no expectation of it could fail a benchmark.
    OptionGroup game = game_options();
    std::erase_if(game.options, [](const Option& option) { return option.names == kExpect.names; });
    return {{"Options", {kSuite, kQuick, kFilter, kOwnPlay}}, game, override_options()};
}

/// In their own order, each once.
Result<std::vector<std::string_view>> chosen_suites(const Arguments& arguments) {
    const std::span<const std::string> named = arguments.all(kSuite);
    for (const std::string& name : named) {
        if (name != "all" && std::ranges::count(kBenchSuites, name) == 0)
            return usage_error(
                fmt::format("there is no suite {}{}", quote(name), suggest(name, kBenchSuites)));
    }
    std::vector<std::string_view> suites;
    std::ranges::copy_if(kBenchSuites, std::back_inserter(suites), [&](std::string_view suite) {
        return std::ranges::count(named, suite) + std::ranges::count(named, "all") > 0;
    });
    return suites;
}

/// What `--play` names, as a replay for the suites to read.
struct OwnPlay {
    std::string replay;
    std::string id;
};

Result<std::optional<OwnPlay>> record_own_play(Invocation& call) {
    const Arguments& arguments = call.arguments();
    if (!arguments.has(kOwnPlay) && !arguments.has(kLoad)) {
        for (const OptionGroup& group : {game_options(), override_options()}) {
            for (const Option& option : group.options) {
                if (arguments.has(option))
                    return usage_error(fmt::format("{} goes with --play", option.name()));
            }
        }
        return std::optional<OwnPlay>();
    }
    REDOUBT_TRY_ASSIGN(const RunSpec spec, plan_play(call, kOwnPlay));
    const Rehearsal rehearsal(spec, Changes::Outcomes::ignore);
    warn_of_failure(rehearsal.ended());
    const RunSpec& bare = rehearsal.bare_plan();
    return std::optional(
        OwnPlay{record(Repro{bare.header, bare.commands, bare.stop}), play_id(rehearsal.ended().play())});
}

Result<std::vector<StoredResult>> chosen_cases(const Arguments& arguments, const BenchProgram& program,
                                               std::span<const std::string_view> suites) {
    const std::string filter = arguments.text(kFilter).value_or("");
    regex_t pattern;
    if (const int error = regcomp(&pattern, filter.c_str(), REG_EXTENDED | REG_NOSUB); error != 0) {
        std::array<char, 100> why{};
        regerror(error, &pattern, why.data(), why.size());
        return usage_error(
            fmt::format("--filter: {} is not a regular expression: {}", quote(filter), to_lower(why.data())));
    }
    const std::unique_ptr<regex_t, void (*)(regex_t*)> owner(&pattern, regfree);
    std::vector<StoredResult> chosen;
    std::string example;
    for (const std::string_view suite : suites) {
        REDOUBT_TRY_ASSIGN(std::vector<StoredResult> cases, program.list(suite));
        for (StoredResult& contest : cases) {
            example = report::name_of_case(contest.root());
            if (regexec(&pattern, example.c_str(), 0, nullptr, 0) == 0) chosen.push_back(std::move(contest));
        }
    }
    if (!chosen.empty()) return chosen;
    return Diagnostic{
        "nothing-to-check",
        fmt::format("--filter: {} matches no case{}; their names are like {}, and 'play' needs --play",
                    quote(filter), arguments.has(kQuick) ? " that --quick keeps" : "", example)};
}

struct Heat {
    StoredResult answer;
    double yardstick_ns;
};

void write_heats(json::Writer& out, std::span<const Heat> heats) {
    out.key("cases").array([&] {
        for (const Heat& heat : heats) {
            const Node contest = heat.answer.root();
            out.object([&] {
                for (const char* key : {"suite", "workload", "size", "item", "about"})
                    contest[key].write(out.key(key));
                out.member("yardstick_ns", heat.yardstick_ns);
                write_standing(out, contest, rows_of_case(contest["results"], contest));
            });
        }
    });
    for (const char* key : {"results", "skipped"}) {
        out.key(key).array([&] {
            for (const Heat& heat : heats)
                heat.answer.root()[key].for_each_item([&](Node row) { row.write(out); });
        });
    }
}

Result<Measurement> measure(const Arguments& arguments, const BenchProgram& program,
                            std::span<const StoredResult> cases, const std::optional<OwnPlay>& own) {
    const auto heats = std::make_shared<std::vector<Heat>>();
    Progress progress(standard_error_screen(arguments), "cases", std::ssize(cases));
    bool is_ok = true;
    for (const StoredResult& contest : cases) {
        const double before_ns = time_yardstick_ns();
        REDOUBT_TRY_ASSIGN(StoredResult answer, program.run(contest.root()));
        answer.root()["skipped"].for_each_item([&](Node row) { is_ok = is_ok && !row["wrong"]; });
        heats->push_back({std::move(answer), std::min(before_ns, time_yardstick_ns())});
        progress.advance();
    }
    return Measurement{
        is_ok, [heats, &arguments, &own](json::Writer& out) {
            out.member("quick", arguments.has(kQuick));
            if (own) {
                out.key("play").object([&] {
                    out.member("name", arguments.text(arguments.has(kOwnPlay) ? kOwnPlay : kLoad).value());
                    out.member("id", own->id);
                });
            } else {
                out.key("play").null();
            }
            write_heats(out, *heats);
        }};
}

Result<ExitCode> bench(Invocation& call) {
    const Arguments& arguments = call.arguments();
    REDOUBT_TRY_ASSIGN(const std::vector<std::string_view> suites, chosen_suites(arguments));
    REDOUBT_TRY_ASSIGN(const std::optional<OwnPlay> own, record_own_play(call));
    REDOUBT_TRY_ASSIGN(const BenchProgram program,
                       BenchProgram::find({arguments.has(kQuick), own ? own->replay : ""}));
    REDOUBT_TRY_ASSIGN(const std::vector<StoredResult> cases, chosen_cases(arguments, program, suites));
    if (own && std::ranges::none_of(cases, report::uses_own_play, &StoredResult::root))
        return usage_error(
            "--play: none of the chosen cases uses the play; those that do have the workload 'play' "
            "in alloc, collision and sim, or 'balance_play' in tools");
    return measure_and_judge(call,
                             {bench_options(), [&] { return measure(arguments, program, cases, own); }});
}

}  // namespace

Subcommand bench_command() {
    std::vector<OptionGroup> groups = bench_options();
    groups.insert(groups.begin() + 1, gate_options(Figures::with_times));
    return {"bench",
            "Race allocators, broad phases, the step and the renderer against other libraries",
            "redoubt bench alloc collision --quick --play bug.replay -o out/bench.html",
            std::move(groups),
            bench,
            report::reopen_measurement,
            {".html", ".md"}};
}

}  // namespace redoubt::cli
