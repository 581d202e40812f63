#include "cli/diff/parting.hpp"
#include "cli/play_options.hpp"
#include "core/io/json_lists.hpp"
#include "core/media/png.hpp"
#include "report/diff_text.hpp"
#include "sim/tools/logs.hpp"

namespace redoubt::cli {
namespace {

/// Returns the files that it wrote. A picture that cannot be drawn must not hide the difference.
Result<std::vector<std::string>> write_pictures(Invocation& call, const Parting& parting,
                                                const Framing& framing) {
    const std::vector<std::string> paths = call.outputs(".png");
    if (paths.empty()) return paths;
    const Result<Image> image =
        parting.has_both_states ? draw_sides(call, parting.sides, framing)
                                : Diagnostic{"cannot-draw", "the other build gave no state for that tick"};
    if (!image && image.error().code != "cannot-draw") return image.error();
    if (!image) {
        kViewLog(log::Level::warning, "there is no picture: {}", image.error().message);
        return std::vector<std::string>();
    }
    const std::array notes{PngText{"tick", std::to_string(parting.compared.to.raw)}};
    REDOUBT_TRY_ASSIGN(const std::string png, encode_png(*image, notes));
    for (const std::string& path : paths) REDOUBT_TRY(call.files().write(path, png));
    return paths;
}

Result<ExitCode> diff(Invocation& call) {
    const Arguments& arguments = call.arguments();
    if (arguments.has(kSecondPlay) == arguments.has(kAgainst))
        return usage_error("give two plays, or one play and --against EXE");
    if (!arguments.has(kAgainst)) REDOUBT_TRY(arguments.refuse({kPatience}, "without --against"));
    if (call.outputs(".png").empty())
        REDOUBT_TRY(arguments.refuse(view_options().options, "without -o FILE.png"));
    REDOUBT_TRY_ASSIGN(const RunSpec spec, plan_side(call, kFirstPlay));
    REDOUBT_TRY_ASSIGN(const Framing framing, parse_framing(arguments, spec));
    const Result<Parting> parting =
        arguments.has(kAgainst) ? diff_builds(arguments, spec) : diff_two(call, spec);
    if (!parting && parting.error().code == kInterruptedCode) return ExitCode::interrupted;
    REDOUBT_TRY(parting);
    REDOUBT_TRY_ASSIGN(const std::vector<std::string> pictures, write_pictures(call, *parting, framing));
    return call.answer(parting->departure ? ExitCode::check_failed : ExitCode::ok, [&](json::Writer& out) {
        write_parting(out, *parting);
        write_values(out.key("pictures"), pictures);
    });
}

}  // namespace

Subcommand diff_command() {
    return {"diff",
            "Find the first tick, entity and field where two plays, or two builds, part",
            "redoubt diff win.replay --against old/redoubt -o parted.png",
            {{"Options", {kFirstPlay, kSecondPlay, kAgainst, kPatience}},
             view_options(),
             {game_options().title, {kScript, kBot, kSeed, kTicks, kLoad}},
             override_options()},
            diff,
            report::untyped<report::describe_diff>,
            {".png"},
            {{"--expect", "it compares states, and 'redoubt replay' or 'redoubt run' judges expectations"}}};
}

}  // namespace redoubt::cli
