#include "sim/tools/fuzz/fuzz.hpp"

#include "cli/play_options.hpp"
#include "cli/pool_options.hpp"
#include "report/results.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kGameToFuzz{"GAME", "", "A game folder, a built-in game or a saved game"};
constexpr Option kFuzzRuns{"--runs", "N", "How many games to play (default 200, or no limit with --time)"};
constexpr Option kFuzzTime{"--time", "SECONDS", "Start no new game after this much real time"};
constexpr Option kFirstFuzzSeed{"--seed", "N",
                                "The seed of the first game; later games count up (default 0)"};
constexpr Option kFuzzTicks{"--ticks", "TIME",
                            "Stop each game at this time if it has not ended (default 3:00)"};
constexpr Option kPlayersOnly{"--no-cheats", "", "Use only the commands that a player has"};

Result<ExitCode> fuzz(Invocation& call) {
    constexpr int kMostGames = 1'000'000'000;
    const Arguments& arguments = call.arguments();
    FuzzOptions options{.allows_cheats = !arguments.has(kPlayersOnly)};
    REDOUBT_TRY_ASSIGN(options.limits, parse_limits(arguments));
    arguments.spell(std::array{kTimeout, kMemoryLimit}, options.limit_words);
    arguments.spell(std::array{kSim}, options.sim_words);
    REDOUBT_TRY_ASSIGN(const std::optional<int> runs,
                       arguments.parsed(kFuzzRuns, parse_whole<1, kMostGames>));
    REDOUBT_TRY_ASSIGN(options.time_ms, arguments.parsed(kFuzzTime, parse_wall_time));
    if (runs || options.time_ms) options.runs = runs.value_or(kMostGames);
    REDOUBT_TRY_ASSIGN(options.folder, call.output_folder());
    REDOUBT_TRY_ASSIGN(options.play, parse_play_options(call, kGameToFuzz));

    REDOUBT_TRY_ASSIGN(const FuzzResult result, fuzz_game(options, call.context()));
    const ExitCode verdict = exit_code_for(result.findings.empty());
    return call.answer(result.interrupted ? ExitCode::interrupted : verdict, report::forms_of(result));
}

}  // namespace

Subcommand fuzz_command() {
    return {"fuzz",
            "Play random input to find failures, and save a minimal replay of each",
            "redoubt fuzz meadow --time 60 --no-cheats --expect 'always coins < 2000' -o findings",
            {{"Options",
              {kGameToFuzz, kFuzzRuns, kFuzzTime, kFirstFuzzSeed, kFuzzTicks, kPlayersOnly, kExpect, kJobs,
               kTimeout, kMemoryLimit}},
             override_options()},
            fuzz,
            report::reopen<FuzzResult, report::forms_of>,
            {kFolderFormat}};
}

}  // namespace redoubt::cli
