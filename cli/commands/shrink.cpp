#include "sim/tools/shrink/shrink.hpp"

#include "cli/play_options.hpp"
#include "cli/pool_options.hpp"
#include "report/results.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kFailingFile{"FILE", "", "The replay that fails", Option::Count::required};
constexpr Option kShellTest{
    "--test", "COMMAND",
    "Keep this shell command's exit code the same; {} or its last argument is the replay"};
constexpr Option kInvariantsFirst{"--invariants", "",
                                  "Shrink a broken invariant, even if the replay also fails in another way"};

Result<ExitCode> shrink(Invocation& call) {
    const Arguments& arguments = call.arguments();
    ShrinkOptions options{.file = arguments.all(kFailingFile).front(),
                          .outputs = call.outputs(".replay"),
                          .expectations = arguments.texts(kExpect),
                          .invariants_first = arguments.has(kInvariantsFirst),
                          .against = arguments.text(kAgainst),
                          .test = arguments.text(kShellTest)};
    if (options.outputs.empty()) return usage_error("the result needs a name: -o FILE.replay");
    if (options.against && options.test) return usage_error("give either --against or --test");
    REDOUBT_TRY(arguments.refuse_if(options.against.has_value(), {kExpect, kInvariantsFirst},
                                    "has no effect with --against"));
    REDOUBT_TRY(arguments.refuse_if(arguments.has(kAgainstSim),
                                    {kExpect, kInvariantsFirst, kAgainst, kShellTest},
                                    "cannot be used with --against-sim"));
    REDOUBT_TRY(
        arguments.refuse_if(arguments.has(kSim), {kAgainst},
                            "names a build of redoubt; name another build of your game with --against-sim"));
    REDOUBT_TRY(
        arguments.refuse_if(options.test.has_value(), {kInvariantsFirst}, "has no effect with --test"));
    REDOUBT_TRY_ASSIGN(options.limits, parse_limits(arguments));
    // Another program would inherit the limit, and one with AddressSanitizer could not start under it.
    if ((options.against || options.test) && !arguments.has(kMemoryLimit))
        options.limits.memory_bytes = PoolLimits::kAnyMemory;
    arguments.spell(std::array{kTimeout, kMemoryLimit}, options.limit_words);
    REDOUBT_TRY_ASSIGN(options.game, parse_game_options(call));
    REDOUBT_TRY_ASSIGN(const std::unique_ptr<Ruleset> other_build, attach_rules(arguments, kAgainstSim));
    options.against_rules = other_build.get();
    arguments.spell(std::array{kSim, kAgainstSim}, options.sim_words);

    const Result<ShrinkResult> result = shrink_replay(options, call.context());
    if (result)
        return call.answer(result->interrupted ? ExitCode::interrupted : ExitCode::ok,
                           report::forms_of(*result));
    if (result.error().code != kShrinkInterrupted) return result.error();
    call.fail(result.error());
    return ExitCode::interrupted;
}

}  // namespace

Subcommand shrink_command() {
    return {"shrink",
            "Reduce a failing replay to the smallest one that still fails",
            "redoubt shrink bug.replay --expect 'always home_hp >= 5' -o small.replay",
            {{"Options",
              {kFailingFile, kExpect, kInvariantsFirst, kAgainst, kAgainstSim, kShellTest, kJobs, kTimeout,
               kMemoryLimit}},
             override_options()},
            shrink,
            report::reopen<ShrinkResult, report::forms_of>,
            {".replay"}};
}

}  // namespace redoubt::cli
