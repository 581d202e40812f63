#include "cli/picture_options.hpp"
#include "cli/play_options.hpp"
#include "report/escape.hpp"
#include "report/results.hpp"
#include "sim/tools/console/console.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kStartAt{"--at", "TIME", "Start at this time, such as 150, 1:23 or failure-5s"};
constexpr Option kNoCheats{"--no-cheats", "", "Refuse any cheat that is typed"};

Result<ExitCode> debug(Invocation& call) {
    const Arguments& arguments = call.arguments();
    console::ConsoleOptions options{.allows_cheats = !arguments.has(kNoCheats)};
    REDOUBT_TRY_ASSIGN(options.play, parse_play_options(call));
    REDOUBT_TRY_ASSIGN(options.picture, parse_picture_options(arguments, options.play));
    REDOUBT_TRY_ASSIGN(options.at, parse_one_moment(call, kStartAt));

    // Every answer repeats the header, so use the short one of an error.
    ResultHeader header = call.header(ExitCode::cannot_run);
    if (arguments.has(kJson)) options.json_header = header;
    const auto escape =
        options.json_header ? report::json_without_workflow_commands : report::without_workflow_commands;
    options.print = [escape](std::string_view lines) { return print(escape(lines)); };
    REDOUBT_TRY_ASSIGN(const console::ConsoleResult result, console::run_console(options, call.context()));

    const ExitCode code = result.error ? ExitCode::cannot_run : exit_code_for(result.verdict.passed());
    header.ok = code == ExitCode::ok;
    for (const std::string& path : call.outputs(".json"))
        REDOUBT_TRY(call.save_result(path, json_line(header, result), code));
    return code;
}

}  // namespace

Subcommand debug_command() {
    return {"debug",
            "Step, rewind, inspect and change a play in an interactive console",
            "redoubt debug meadow --bot greedy",
            {{"Options", {kPlay, kStartAt, kNoCheats, kAnswerTimeout, kSimMemoryLimit}},
             view_options(),
             game_options(),
             override_options()},
            debug,
            report::reopen<PlayResult, report::forms_of>};
}

}  // namespace redoubt::cli
