#include "sim/analysis/fuzz.hpp"

#include <filesystem>
#include <map>

#include <fmt/core.h>

#include "cli/plans.hpp"
#include "cli/play_options.hpp"
#include "cli/pool/limits.hpp"
#include "cli/pool/worker.hpp"
#include "cli/progress.hpp"
#include "cli/shrink/shrinker.hpp"
#include "core/io/text.hpp"
#include "report/result.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kGameToFuzz{"GAME", "", "A game folder, a built-in game or a saved game"};
constexpr Option kRuns{"--runs", "N", "How many games to play (200, or as many as --time allows)"};
constexpr Option kTime{"--time", "SECONDS", "Start no game after this long"};
constexpr Option kFirstSeed{"--seed", "N", "The seed of the first game; the others count up from it (0)"};
constexpr Option kLongest{"--ticks", "TIME", "The length of each game, unless it ends before (3:00)"};
constexpr Option kPlayersOnly{"--no-cheats", "", "Give only the commands that a player has"};

constexpr int kDefaultRuns = 200;
constexpr int kMostRuns = 1'000'000'000;

struct Campaign {
    std::uint64_t first_seed = 0;
    std::int64_t runs = kDefaultRuns;
    std::optional<std::int64_t> time_ms{};
};

/// The failures of one cause.
struct Finding {
    std::int64_t first_run;
    Symptom symptom;
    std::int64_t count = 0;
    std::optional<Failing> shrunk{};
    std::string file{};
    bool is_new = true;
};

struct Harvest {
    std::int64_t runs = 0;
    std::int64_t ticks = 0;
    std::int64_t commands = 0;
    std::int64_t refused = 0;
    std::map<std::string, Finding> findings{};  ///< By cause.

    void add(std::int64_t run, Symptom symptom, Tick start) {
        const report::Parsed result = report::Parsed::ours(symptom.result);
        ++runs;
        ticks += (symptom.tick - start).raw;
        commands += result.root()["commands"].integer();
        refused += result.root()["refused"].integer();
        if (symptom.status == Status::passed) return;
        Finding& finding = findings.try_emplace(symptom.cause, Finding{run, symptom}).first->second;
        ++finding.count;
        if (run < finding.first_run) finding = {run, std::move(symptom), finding.count};
    }
};

Result<Harvest> play_games(const Arguments& arguments, Pool& pool, const Fuzzer& fuzzer,
                           const Campaign& campaign) {
    constexpr std::int64_t kRunsInRound = 4096;
    const Trial trial = own_trial({.invariants = true});
    const Repro sample = fuzzer.make(campaign.first_seed);
    const std::int64_t began_us = now_us();
    const auto elapsed_ms = [&] { return (now_us() - began_us) / 1000; };
    const auto is_late = [&] { return campaign.time_ms && elapsed_ms() >= *campaign.time_ms; };
    const bool counts_games = !campaign.time_ms;
    Progress progress(standard_error_screen(arguments), counts_games ? "games" : "seconds",
                      counts_games ? campaign.runs : *campaign.time_ms / 1000 + 1);

    Harvest harvest;
    std::int64_t shown_seconds = 0;
    for (std::int64_t first = 0;
         first < campaign.runs && (first == 0 || !is_late()) && !pool.is_interrupted();
         first += kRunsInRound) {
        const auto work = [&](std::size_t job) {
            // Games that have begun are left to finish, since one of them may be the hang.
            return is_late() && first + job > 0 ? "" : trial(fuzzer.make(campaign.first_seed + first + job));
        };
        REDOUBT_TRY(pool.run(
            std::min(kRunsInRound, campaign.runs - first), work, [&](std::size_t job, const JobEnd& end) {
                if (!end.text.empty())
                    harvest.add(first + static_cast<std::int64_t>(job), Symptom::of(end, sample.stop),
                                sample.header.start_tick());
                const std::int64_t seconds = elapsed_ms() / 1000;
                progress.advance(counts_games ? 1 : seconds - std::exchange(shown_seconds, seconds));
                return true;
            }));
    }
    return harvest;
}

/// The same cause in the same game gets the same name, so that a later campaign does not save it again.
std::string file_for(const std::string& folder, const Header& header, const Symptom& symptom) {
    const std::string id = to_hex(hash_input(0, {}, header.name + symptom.cause)).substr(0, 8);
    return std::filesystem::path(folder) / fmt::format("{}-{}.replay", to_string(symptom.status), id);
}

Result<> shrink_and_save(Invocation& call, Pool& pool, const std::string& folder, Repro repro,
                         Finding& finding) {
    finding.file = file_for(folder, repro.header, finding.symptom);
    Shrinker shrinker(pool, own_trial({.invariants = finding.symptom.status == Status::invariant}));
    REDOUBT_TRY_ASSIGN(const Failing shrunk, shrinker.shrink({std::move(repro), finding.symptom}));
    finding.shrunk = shrunk;
    std::error_code ignored;
    finding.is_new = !std::filesystem::exists(finding.file, ignored);
    if (!finding.is_new) return {};
    REDOUBT_TRY_ASSIGN(const std::string text, shrinker.replay_of(shrunk));
    return call.write_output(finding.file, text);
}

void write_finding(json::Writer& out, const Arguments& arguments, const Finding& finding,
                   std::uint64_t first_seed) {
    if (!finding.shrunk) return;
    const Failing& shrunk = *finding.shrunk;
    out.object([&] {
        out.member("file", finding.file);
        out.member("new", finding.is_new);
        out.member("count", finding.count);
        out.member("seed", std::to_string(first_seed + finding.first_run));
        shrunk.symptom.write(out);
        write_size(out, shrunk.repro);
        write_script(out.key("script"), shrunk.repro);
        out.member("rerun", shrunk.symptom.rerun_command(finding.file, arguments));
    });
}

void write_harvest(json::Writer& out, const Arguments& arguments, const Harvest& harvest,
                   std::uint64_t first_seed) {
    out.member("seed", std::to_string(first_seed));
    out.member("runs", harvest.runs);
    out.member("ticks", harvest.ticks);
    out.member("commands", harvest.commands);
    out.member("refused", harvest.refused);
    out.key("findings").array([&] {
        for (const auto& by_cause : harvest.findings)
            write_finding(out, arguments, by_cause.second, first_seed);
    });
}

Result<Campaign> parse_campaign(const Arguments& arguments) {
    Campaign campaign;
    REDOUBT_TRY_ASSIGN(const std::optional<int> runs, arguments.parsed(kRuns, parse_whole<1, kMostRuns>));
    REDOUBT_TRY_ASSIGN(campaign.time_ms, arguments.parsed(kTime, parse_wall_time));

    campaign.runs = runs.value_or(campaign.time_ms ? kMostRuns : kDefaultRuns);
    return campaign;
}

Result<ExitCode> fuzz(Invocation& call) {
    const Arguments& arguments = call.arguments();
    REDOUBT_TRY_ASSIGN(const std::string folder, call.output_folder());
    REDOUBT_TRY_ASSIGN(const PoolLimits limits, parse_limits(arguments));
    REDOUBT_TRY_ASSIGN(Campaign campaign, parse_campaign(arguments));
    REDOUBT_TRY_ASSIGN(const Plan plan, plan_play(call, kGameToFuzz));
    if (plan.recording)
        return usage_error(
            "fuzz takes a game, and that is a replay; 'redoubt info --extract' gives its game");
    campaign.first_seed = parse_unsigned(arguments.text(kFirstSeed).value_or("0")).value_or(0);
    Fuzzer::Options options{.cheats = !arguments.has(kPlayersOnly)};
    if (arguments.has(kLongest)) options.longest = plan.stop - plan.header.start_tick();
    for (const Expectation& one : plan.header.expectations) {
        if (one.when == Expectation::When::at_tick && one.tick > plan.header.start_tick() + options.longest)
            return usage_error(fmt::format("--expect: '{}' comes after the end of every game; raise --ticks",
                                           to_string(*plan.header.game, one)));
    }
    const Fuzzer fuzzer(plan.header, options);

    REDOUBT_TRY(call.reserve_outputs());
    Pool pool(limits);
    REDOUBT_TRY_ASSIGN(Harvest harvest, play_games(arguments, pool, fuzzer, campaign));
    for (auto& [cause, finding] : harvest.findings)
        REDOUBT_TRY(shrink_and_save(call, pool, folder, fuzzer.make(campaign.first_seed + finding.first_run),
                                    finding));

    const ExitCode verdict = harvest.findings.empty() ? ExitCode::ok : ExitCode::check_failed;
    return call.answer(pool.is_interrupted() ? ExitCode::interrupted : verdict, [&](json::Writer& out) {
        out.member("game", plan.header.name);
        write_harvest(out, arguments, harvest, campaign.first_seed);
        out.member("interrupted", pool.is_interrupted());
    });
}

}  // namespace

Subcommand fuzz_command() {
    return {"fuzz",
            "Play random games in search of failures, and save each one shrunk",
            "redoubt fuzz meadow --time 60 --no-cheats --expect 'always coins < 2000' -o findings",
            {{"Options",
              {kGameToFuzz, kRuns, kTime, kFirstSeed, kLongest, kPlayersOnly, kExpect, kJobs, kTimeout,
               kMemoryLimit}},
             override_options()},
            fuzz,
            {kFolderFormat}};
}

}  // namespace redoubt::cli
