#include <fmt/format.h>

#include "cli/fuzz/campaign.hpp"
#include "cli/legacy/plans.hpp"
#include "cli/play_options.hpp"
#include "cli/pool_options.hpp"
#include "core/io/text.hpp"
#include "report/shrink_text.hpp"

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

Result<Campaign> parse_campaign(const Arguments& arguments) {
    Campaign campaign;
    REDOUBT_TRY_ASSIGN(const std::optional<int> runs, arguments.parsed(kRuns, parse_whole<1, kMostRuns>));
    REDOUBT_TRY_ASSIGN(campaign.time_ms, arguments.parsed(kTime, parse_wall_time));
    campaign.runs = runs.value_or(campaign.time_ms ? kMostRuns : kDefaultRuns);
    return campaign;
}

Result<ExitCode> fuzz(Invocation& call) {
    const Arguments& arguments = call.arguments();
    REDOUBT_TRY_ASSIGN(const PoolLimits limits, parse_limits(arguments));
    REDOUBT_TRY_ASSIGN(Campaign campaign, parse_campaign(arguments));
    REDOUBT_TRY_ASSIGN(campaign.folder, call.output_folder());
    REDOUBT_TRY_ASSIGN(const RunSpec spec, plan_play(call, kGameToFuzz));
    if (spec.recording)
        return usage_error(
            "fuzz takes a game, and that is a replay; 'redoubt info --extract' gives its game");
    campaign.first_seed = parse_unsigned(arguments.text(kFirstSeed).value_or("0")).value_or(0);
    Fuzzer::Options options{.cheats = !arguments.has(kPlayersOnly)};
    if (arguments.has(kLongest)) options.longest = spec.stop - spec.header.start_tick();
    for (const Expectation& one : spec.header.expectations) {
        if (one.when == Expectation::When::at_tick && one.tick > spec.header.start_tick() + options.longest)
            return usage_error(fmt::format("--expect: '{}' comes after the end of every game; raise --ticks",
                                           to_string(*spec.header.game, one)));
    }
    const Fuzzer fuzzer(spec.header, options);

    REDOUBT_TRY(call.reserve_outputs());
    Pool pool(limits);
    REDOUBT_TRY_ASSIGN(const Harvest harvest, play_games(call, pool, fuzzer, campaign));

    const ExitCode verdict = harvest.findings.empty() ? ExitCode::ok : ExitCode::check_failed;
    return call.answer(pool.is_interrupted() ? ExitCode::interrupted : verdict, [&](json::Writer& out) {
        out.member("game", spec.header.name);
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
            report::untyped<report::describe_fuzz>,
            {kFolderFormat}};
}

}  // namespace redoubt::cli
