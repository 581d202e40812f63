#include "sim/village/check/check.hpp"

#include "cli/play_options.hpp"
#include "report/results.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kCheckedPaths{"PATH", "",
                               "Folders to search, built-in games, game files, scripts, replays or skins",
                               Option::Count::at_least_one};
constexpr Option kStrict{"--strict", "", "Fail on warnings too"};
constexpr Option kCheckAllow{kAllow.names, kAllow.value,
                             "Hide the warnings with this code; separate several with commas", kAllow.count};
constexpr Option kOwnGame{kGame.names, kGame.value,
                          "The game that scripts, skins and single files belong to"};

Result<ExitCode> run_check(Invocation& call) {
    const Arguments& arguments = call.arguments();
    CheckOptions options{.paths = arguments.texts(kCheckedPaths),
                         .game = arguments.text(kGame),
                         .overrides = {arguments.text(kMap), arguments.text(kLevel), arguments.text(kConfig),
                                       arguments.texts(kSet)},
                         .pictures = call.outputs(".png")};
    REDOUBT_TRY_ASSIGN(options.allowed, parse_allowed(call));
    REDOUBT_TRY_ASSIGN(const CheckResult result, check(options, call.context()));
    const bool failed = !result.errors.empty() || (arguments.has(kStrict) && !result.warnings.empty());
    return call.answer(exit_code_for(!failed), report::forms_of(result));
}

}  // namespace

Subcommand check_command() {
    return {"check",
            "List every error and warning in levels, scripts, replays and skins",
            "redoubt check levels/ --strict -o map.png",
            {{"Options", {kCheckedPaths, kStrict, kCheckAllow}},
             {"Changing the game", {kOwnGame, kMap, kLevel, kConfig, kSet}}},
            run_check,
            report::reopen<CheckResult, report::forms_of>,
            {".png"}};
}

}  // namespace redoubt::cli
