#include "sim/tools/diff/diff.hpp"

#include "cli/picture_options.hpp"
#include "cli/play_options.hpp"
#include "cli/pool_options.hpp"
#include "report/results.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kFirstPlay{"A", "", kPlay.help};
constexpr Option kSecondPlay{"B", "",
                             "The play to compare it with; leave it out with --against or --against-sim"};
constexpr Option kAgainstTimeout{
    "--timeout", "SECONDS",
    "How long the other build may take to answer (default 60), or your own game (default 10)"};

Result<ExitCode> run_diff(Invocation& call) {
    const Arguments& arguments = call.arguments();
    DiffOptions options{.b = arguments.text(kSecondPlay).value_or(""), .pictures = call.outputs(".png")};
    if (std::ranges::count_if(std::array{kSecondPlay, kAgainst, kAgainstSim},
                              std::bind_front(&Arguments::has, &arguments)) != 1)
        return usage_error("give two plays, or one play and --against EXE or --against-sim SIM");
    REDOUBT_TRY(arguments.refuse_if(!arguments.has(kAgainst) && !arguments.has(kSim), {kAgainstTimeout},
                                    "has no effect without --against or --sim"));
    REDOUBT_TRY(arguments.refuse_if(options.pictures.empty(), view_options().options,
                                    "has no effect without -o FILE.png"));
    REDOUBT_TRY_ASSIGN(options.a, parse_play_options(call, kFirstPlay));
    REDOUBT_TRY_ASSIGN(options.picture, parse_picture_options(arguments, options.a));
    REDOUBT_TRY_ASSIGN(const auto timeout_ms, arguments.parsed(kAgainstTimeout, parse_wall_time));
    if (const std::optional<std::string> program = arguments.text(kAgainst))
        options.against = {
            *program, spell_play(arguments, kFirstPlay), {timeout_ms.value_or(PoolLimits{}.timeout_ms)}};
    REDOUBT_TRY_ASSIGN(const std::unique_ptr<Ruleset> other_build, attach_rules(arguments, kAgainstSim));
    if (other_build) {
        options.against_rules = other_build.get();
        options.a_name = *arguments.text(kSim);
        options.b = *arguments.text(kAgainstSim);
    }

    const Result<DiffResult> result = diff(options, call.context());
    if (!result && result.error().code == kDiffInterruptedCode) return ExitCode::interrupted;
    REDOUBT_TRY(result);
    return call.answer(report::forms_of(*result));
}

}  // namespace

Subcommand diff_command() {
    return {"diff",
            "Find the first tick, entity and field where two plays, or two builds, differ",
            "redoubt diff win.replay --against old/redoubt -o difference.png",
            {{"Options", {kFirstPlay, kSecondPlay, kAgainst, kAgainstSim, kAgainstTimeout, kSimMemoryLimit}},
             view_options(),
             {game_options().title, {kScript, kBot, kSeed, kTicks, kLoad}},
             override_options()},
            run_diff,
            report::reopen<DiffResult, report::forms_of>,
            {".png"},
            {{"--expect", "to check expectations, use 'redoubt replay' or 'redoubt run'"}}};
}

}  // namespace redoubt::cli
