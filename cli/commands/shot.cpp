#include "sim/tools/shot/shot.hpp"

#include "cli/picture_options.hpp"
#include "cli/play_options.hpp"
#include "report/results.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kTimes{"--at", "TIME,...",
                        "When to draw (default: end); several times are saved as FILE-TICK.png",
                        Option::Count::any};
constexpr Option kEvery{"--every", "TIME", "Draw this often between --from and --to, as FILE-TICK.png"};
constexpr Option kSheet{"--sheet", "",
                        "Put all the pictures on one contact sheet; --size is the size of each"};
constexpr Option kColumns{"--columns", "N", "How many pictures a row of the contact sheet has"};

Result<ExitCode> shot(Invocation& call) {
    const Arguments& arguments = call.arguments();
    ShotOptions options{.outputs = call.outputs(".png"), .sheet = arguments.has(kSheet)};
    if (options.outputs.empty()) return usage_error("the picture needs a name: -o FILE.png");
    if (arguments.has(kColumns) && !options.sheet) return usage_error("--columns needs --sheet");
    REDOUBT_TRY_ASSIGN(options.play, parse_play_options(call));
    REDOUBT_TRY_ASSIGN(options.picture, parse_picture_options(arguments, options.play));
    REDOUBT_TRY_ASSIGN(options.at, parse_moments(call, kTimes));
    REDOUBT_TRY_ASSIGN(options.every, arguments.parsed(kEvery, call.time_parser()));
    REDOUBT_TRY_ASSIGN(options.from, parse_one_moment(call, kFrom));
    REDOUBT_TRY_ASSIGN(options.to, parse_one_moment(call, kTo));
    REDOUBT_TRY_ASSIGN(options.columns, arguments.parsed(kColumns, parse_whole<1, kMaxOnSheet>));

    options.command_start = {"redoubt", "shot"};
    arguments.spell(std::array{kPlay}, options.command_start);
    arguments.spell(std::array{kSheet, kColumns}, options.command_rest);
    for (const OptionGroup& group : {view_options(), game_options(), override_options()})
        arguments.spell(group.options, options.command_rest);

    REDOUBT_TRY_ASSIGN(const ShotResult result, take_shots(options, call.context()));
    return call.answer(report::forms_of(result));
}

}  // namespace

Subcommand shot_command() {
    return {
        "shot",
        "Take screenshots of a play, as PNG files or one contact sheet",
        "redoubt shot win.replay --at 1:10 --overlay ranges,ids -o win.png",
        {{"Options", {kPlay, kTimes, kEvery, kFrom, kTo, kSheet, kColumns, kAnswerTimeout, kSimMemoryLimit}},
         view_options(),
         game_options(),
         override_options()},
        shot,
        report::reopen<ShotResult, report::forms_of>,
        {".png"}};
}

}  // namespace redoubt::cli
