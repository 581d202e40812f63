#include "cli/check/findings.hpp"
#include "cli/check/levels.hpp"
#include "cli/check/plays.hpp"
#include "cli/check/targets.hpp"
#include "cli/legacy/games.hpp"
#include "cli/legacy/skins.hpp"
#include "cli/play_options.hpp"
#include "core/io/json_lists.hpp"
#include "report/check_text.hpp"
#include "sim/village/content/search.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kCheckedPaths{"PATH", "",
                               "Folders to search, built-in games, game files, scripts, replays or skins",
                               Option::Count::at_least_one};
constexpr Option kStrict{"--strict", "", "Fail on warnings too"};
constexpr Option kHide{kAllow.names, kAllow.value, "Hide a warning, or several between commas", kAllow.count};
constexpr Option kOwnGame{kGame.names, kGame.value,
                          "The game that scripts, skins and single files belong to"};

void check_scripts(Invocation& call, std::span<const std::string> scripts, Findings& findings) {
    std::optional<std::string> loaded_from;
    LoadedGame loaded;
    for (const std::string& script : scripts) {
        const std::optional<std::string> game =
            call.arguments().has(kGame) ? call.arguments().text(kGame) : find_game_around(script);
        if (game != loaded_from) {
            loaded = game ? load_game(*game, overrides_of(call.arguments())) : LoadedGame{};
            loaded_from = game;
            for (const std::string& file : loaded.files) call.files().note_input(file);
            // The game's errors keep the script from playing, but its warnings are no concern of the script.
            std::erase_if(loaded.diagnostics,
                          [](const Diagnostic& problem) { return problem.severity == Severity::warning; });
            findings.add(loaded.diagnostics);
        }
        call.files().note_input(script);
        findings.add(check_script(script, loaded.game ? &*loaded.game : nullptr));
    }
}

void check_skins(const Arguments& arguments, std::span<const std::string> folders, SkinChecker& skins,
                 Findings& findings) {
    if (folders.empty()) return;
    const std::optional<std::string> game = arguments.text(kGame);
    const LoadedGame loaded = game ? load_game(*game, overrides_of(arguments)) : LoadedGame{};
    for (const std::string& folder : folders)
        findings.add(skins.check({folder}, loaded.game ? &*loaded.game : nullptr));
}

void write_problems(json::Writer& out, const Findings& findings, Severity severity) {
    out.array([&] {
        for (std::size_t i = 0; i < findings.listed().size(); ++i) {
            const Diagnostic& problem = findings.listed()[i];
            if (problem.severity != severity) continue;
            out.object([&] {
                write_diagnostic(out, problem);
                out.member("excerpt", problem.where.excerpt);
                out.member("excerpt_column", problem.where.excerpt_column);
                out.member("order", i);
            });
        }
    });
}

Result<ExitCode> check(Invocation& call) {
    const Arguments& arguments = call.arguments();
    REDOUBT_TRY_ASSIGN(AllowedCodes allowed, allowed_codes(arguments));
    Findings findings(std::move(allowed));
    REDOUBT_TRY_ASSIGN(const CheckTargets targets, find_targets(arguments.all(kCheckedPaths), arguments));
    if (targets.levels.empty() && !call.outputs(".png").empty())
        return usage_error("-o: a picture needs a level, and there is none among the paths");
    if (targets.levels.empty() && targets.scripts.empty() && targets.skins.empty() && targets.errors.empty())
        REDOUBT_TRY(arguments.refuse({kOwnGame, kMap, kLevel, kConfig, kSet},
                                     "on a replay, which holds its own game"));

    findings.add(targets.errors);
    SkinChecker skins(call);
    std::vector<LevelFacts> levels;
    for (const LevelTarget& level : targets.levels) {
        REDOUBT_TRY_ASSIGN(levels.emplace_back(), check_level(call, level, skins, findings));
    }
    check_skins(arguments, targets.skins, skins, findings);
    check_scripts(call, targets.scripts, findings);
    for (const std::string& replay : targets.replays) {
        call.files().note_input(replay);
        findings.add(check_replay(replay));
    }
    REDOUBT_TRY_ASSIGN(const std::vector<std::string> pictures, write_diagrams(call, levels));

    const bool failed =
        arguments.has(kStrict) ? !findings.listed().empty() : findings.count(Severity::error) > 0;
    return call.answer(failed ? ExitCode::check_failed : ExitCode::ok, [&](json::Writer& out) {
        write_problems(out.key("errors"), findings, Severity::error);
        write_problems(out.key("warnings"), findings, Severity::warning);
        out.member("allowed", findings.hidden());
        out.key("games").array([&] {
            for (const LevelFacts& level : levels) out.object([&] { write_level(out, level); });
        });
        write_values(out.key("scripts"), targets.scripts);
        write_values(out.key("replays"), targets.replays);
        write_values(out.key("skins"), targets.skins);
        write_values(out.key("pictures"), pictures);
    });
}

}  // namespace

Subcommand check_command() {
    return {"check",
            "List every error and warning in levels, scripts, replays and skins",
            "redoubt check levels/ --strict -o map.png",
            {{"Options", {kCheckedPaths, kStrict, kHide}},
             {"Overrides", {kOwnGame, kMap, kLevel, kConfig, kSet}}},
            check,
            report::untyped<report::describe_check>,
            {".png"}};
}

}  // namespace redoubt::cli
