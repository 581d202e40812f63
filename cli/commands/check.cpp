#include "sim/village/check/check.hpp"

#include "cli/play_options.hpp"
#include "report/results.hpp"
#include "sim/attach/check/check.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kCheckedPaths{"PATH", "",
                               "Folders to search, built-in games, game files, scripts, replays or skins",
                               Option::Count::any};
constexpr Option kSimToCheck{kSim.names, kSim.value,
                             "Try the adapter of your own game, with PATH as its files"};
constexpr Option kTrialScript{kScript.names, kScript.value, "With --sim, the commands to try it with"};
constexpr Option kStrict{"--strict", "", "Fail on warnings too"};
constexpr Option kCheckAllow{kAllow.names, kAllow.value,
                             "Hide the warnings with this code; separate several with commas", kAllow.count};
constexpr Option kOwnGame{kGame.names, kGame.value,
                          "The game that scripts, skins and single files belong to"};

Result<CheckResult> check_simulation(Invocation& call) {
    const Arguments& arguments = call.arguments();
    REDOUBT_TRY(
        arguments.refuse_if(true, {kMap, kLevel, kConfig, kSet, kAllow}, "cannot be used with --sim"));
    if (arguments.all(kCheckedPaths).size() + arguments.all(kGame).size() > 1 ||
        !call.outputs(".png").empty())
        return usage_error("with --sim, check takes one game at most, and draws no picture");
    REDOUBT_TRY_ASSIGN(attach::AdapterOptions adapter, parse_adapter_options(arguments));
    const std::string game = arguments.text(arguments.has(kGame) ? kGame : kCheckedPaths).value_or("");
    return attach::check_adapter({std::move(adapter), game, arguments.text(kScript)}, call.context());
}

Result<CheckResult> check_files(Invocation& call) {
    const Arguments& arguments = call.arguments();
    if (!arguments.has(kCheckedPaths)) return usage_error("PATH is required; see 'redoubt check --help'");
    REDOUBT_TRY(
        arguments.refuse_if(true, {kScript, kAnswerTimeout, kSimMemoryLimit}, "has no effect without --sim"));
    CheckOptions options{.paths = arguments.texts(kCheckedPaths),
                         .game = arguments.text(kGame),
                         .overrides = {arguments.text(kMap), arguments.text(kLevel), arguments.text(kConfig),
                                       arguments.texts(kSet)},
                         .pictures = call.outputs(".png")};
    REDOUBT_TRY_ASSIGN(options.allowed, parse_allowed(call));
    return check(options, call.context());
}

Result<ExitCode> run_check(Invocation& call) {
    const Arguments& arguments = call.arguments();
    const Result<CheckResult> checked = arguments.has(kSim) ? check_simulation(call) : check_files(call);
    if (!checked && checked.error().code == attach::kCheckInterruptedCode) return ExitCode::interrupted;
    REDOUBT_TRY(checked);
    const CheckResult& result = *checked;
    const bool failed = !result.errors.empty() || (arguments.has(kStrict) && !result.warnings.empty());
    return call.answer(exit_code_for(!failed), report::forms_of(result));
}

}  // namespace

Subcommand check_command() {
    return {"check",
            "List every error and warning in levels, scripts, replays, skins or an adapter",
            "redoubt check levels/ --strict -o map.png",
            {{"Options", {kCheckedPaths, kStrict, kCheckAllow}},
             {"Checking your own game", {kSimToCheck, kTrialScript, kAnswerTimeout, kSimMemoryLimit}},
             {"Changing the game", {kOwnGame, kMap, kLevel, kConfig, kSet}}},
            run_check,
            report::reopen<CheckResult, report::forms_of>,
            {".png"}};
}

}  // namespace redoubt::cli
