#include <algorithm>
#include <filesystem>
#include <map>

#include <fmt/core.h>

#include "cli/check_findings.hpp"
#include "cli/check_plays.hpp"
#include "cli/check_targets.hpp"
#include "cli/games.hpp"
#include "cli/play_options.hpp"
#include "cli/skins.hpp"
#include "core/io/utf8.hpp"
#include "core/media/png.hpp"
#include "sim/content/codes.hpp"
#include "sim/content/numbers.hpp"
#include "sim/content/search.hpp"
#include "sim/skin/folders.hpp"
#include "sim/view/diagram.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kCheckedPaths{"PATH", "",
                               "Folders to search, built-in games, game files, scripts, replays or skins",
                               Option::Count::at_least_one};
constexpr Option kStrict{"--strict", "", "Fail on warnings too"};
constexpr Option kAllow{"--allow", "CODE", "Hide a warning, or several between commas", Option::Count::any};
constexpr Option kOwnGame{kGame.names, kGame.value,
                          "The game that scripts, skins and single files belong to"};

/// What is kept of a level once it is checked, so that only one is in memory at a time.
struct LevelFacts {
    std::string path;
    std::string name;
    bool is_playable = false;
    Size size{};
    std::size_t waves = 0;
    std::size_t spawns = 0;
    Millionths gap_factor{};
    std::int64_t length_ticks = 0;
    std::int64_t unscaled_length_ticks = 0;
    std::vector<std::string> files{};
    std::string png{};
};

/// The time that the countdowns and spawn lists take with a gap factor.
std::int64_t length_in_ticks(const std::vector<Wave>& waves, Millionths gap_factor) {
    const Game timing{.settings = {.spawn_gap_factor = gap_factor}};
    std::int64_t ticks = 0;
    for (const Wave& wave : waves) {
        ticks += wave.countdown.raw;
        for (std::size_t i = 0; i < wave.entries.size(); ++i) ticks += timing.wait_before(wave, i).raw;
    }
    return ticks;
}

LevelFacts facts_of(const LevelTarget& level, const LoadedGame& loaded) {
    const Game& game = loaded.as_read();
    LevelFacts facts{.path = level.path,
                     .name = name_of_game(level.game),
                     .is_playable = loaded.game.has_value(),
                     .size = {game.map.width, game.map.height},
                     .waves = game.waves.size(),
                     .gap_factor = game.settings.spawn_gap_factor,
                     .files = loaded.files};
    if (level.path != level.game) facts.name += '-' + std::filesystem::path(level.path).stem().string();
    for (const Wave& wave : game.waves) facts.spawns += wave.entries.size();
    facts.length_ticks = length_in_ticks(game.waves, facts.gap_factor);
    facts.unscaled_length_ticks = length_in_ticks(game.waves, kOneWhole);
    return facts;
}

Result<std::string> draw(std::string_view title, const LoadedGame& loaded, const Findings& findings) {
    std::vector<DiagramMark> marks;
    const auto add = [&](std::span<const std::string_view> codes, Severity severity) {
        for (const std::string_view code : codes) {
            const auto found = loaded.marks.find(code);
            if (found != loaded.marks.end() && !findings.hides(code))
                marks.push_back({code, severity, found->second});
        }
    };
    add(kErrorCodes, Severity::error);
    add(kWarningCodes, Severity::warning);
    // The font has only ASCII, and a row of empty boxes is worse than no title.
    if (utf8::find_non_ascii(title) != std::string_view::npos) title = "map";
    return encode_png(draw_diagram(title, loaded.as_read().map, loaded.as_read().routes, marks));
}

Result<LevelFacts> check_level(Invocation& call, const LevelTarget& level, SkinChecker& skins,
                               Findings& findings) {
    const LoadedGame loaded = load_game(level.game, level.overrides);
    for (const std::string& file : loaded.files) call.note_input(file);
    const auto bad_setting = std::ranges::find(loaded.diagnostics, "bad-setting", &Diagnostic::code);
    if (bad_setting != loaded.diagnostics.end()) return *bad_setting;
    std::vector<Diagnostic> problems = loaded.diagnostics;
    problems.insert(problems.end(), loaded.advice.begin(), loaded.advice.end());
    LevelFacts facts = facts_of(level, loaded);
    if (facts.is_playable && facts.length_ticks > kMaxTick.raw)
        problems.push_back(
            {"too-long",
             "its countdowns and spawn lists alone pass the limit of 24 hours, so it can never be won",
             {level.path},
             Severity::warning});
    findings.add(std::move(problems));
    if (loaded.game) findings.add(skins.check(find_resource_folders(level.game), &*loaded.game));
    if (!call.outputs(".png").empty()) {
        REDOUBT_TRY_ASSIGN(facts.png, draw(facts.name, loaded, findings));
    }
    return facts;
}

void check_scripts(Invocation& call, std::span<const std::string> scripts, Findings& findings) {
    std::optional<std::string> loaded_from;
    LoadedGame loaded;
    for (const std::string& script : scripts) {
        const std::optional<std::string> game =
            call.arguments().has(kGame) ? call.arguments().text(kGame) : find_game_around(script);
        if (game != loaded_from) {
            loaded = game ? load_game(*game, overrides_of(call.arguments())) : LoadedGame{};
            loaded_from = game;
            for (const std::string& file : loaded.files) call.note_input(file);
            // The game's errors keep the script from playing, but its warnings are no concern of the script.
            std::erase_if(loaded.diagnostics,
                          [](const Diagnostic& problem) { return problem.severity == Severity::warning; });
            findings.add(loaded.diagnostics);
        }
        call.note_input(script);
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

/// With several levels, map.png becomes map-NAME.png for each. Returns the paths that it wrote.
Result<std::vector<std::string>> write_diagrams(Invocation& call, std::span<const LevelFacts> levels) {
    std::vector<std::string> written;
    for (const std::string& output : call.outputs(".png")) {
        std::map<std::string, int> uses;
        for (const LevelFacts& level : levels) {
            const int use = ++uses[level.name];
            std::filesystem::path path = output;
            if (levels.size() > 1)
                path.replace_filename(fmt::format("{}-{}{}{}", path.stem().string(), level.name,
                                                  use > 1 ? fmt::format("~{}", use) : "",
                                                  path.extension().string()));
            REDOUBT_TRY(call.write_output(written.emplace_back(path), level.png));
        }
    }
    return written;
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

void write_paths(json::Writer& out, std::span<const std::string> paths) {
    out.array([&] {
        for (const std::string& path : paths) out.value(path);
    });
}

void write_level(json::Writer& out, const LevelFacts& level) {
    out.member("path", level.path);
    write_paths(out.key("files"), level.files);
    out.member("playable", level.is_playable);
    out.member("width", level.size.width);
    out.member("height", level.size.height);
    out.member("waves", level.waves);
    out.member("spawns", level.spawns);
    if (!level.is_playable) return;
    out.member("spawn_gap_factor", to_number(level.gap_factor.raw, kScale<Millionths>));
    out.member("length_ticks", level.length_ticks);
    out.member("length_ticks_at_factor_1", level.unscaled_length_ticks);
}

Result<ExitCode> check(Invocation& call) {
    const Arguments& arguments = call.arguments();
    REDOUBT_TRY_ASSIGN(Findings findings, Findings::allowing(arguments.all(kAllow)));
    REDOUBT_TRY_ASSIGN(const CheckTargets targets, find_targets(arguments.all(kCheckedPaths), arguments));
    if (targets.levels.empty() && !call.outputs(".png").empty())
        return usage_error("-o: a picture needs a level, and there is none among the paths");

    findings.add(targets.errors);
    SkinChecker skins(call);
    std::vector<LevelFacts> levels;
    for (const LevelTarget& level : targets.levels) {
        REDOUBT_TRY_ASSIGN(levels.emplace_back(), check_level(call, level, skins, findings));
    }
    check_skins(arguments, targets.skins, skins, findings);
    check_scripts(call, targets.scripts, findings);
    for (const std::string& replay : targets.replays) {
        call.note_input(replay);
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
        write_paths(out.key("scripts"), targets.scripts);
        write_paths(out.key("replays"), targets.replays);
        write_paths(out.key("skins"), targets.skins);
        write_paths(out.key("pictures"), pictures);
    });
}

}  // namespace

Subcommand check_command() {
    return {"check",
            "List every error and warning in levels, scripts, replays and skins",
            "redoubt check levels/ --strict -o map.png",
            {{"Options", {kCheckedPaths, kStrict, kAllow}},
             {"Overrides", {kOwnGame, kMap, kLevel, kConfig, kSet}}},
            check,
            {".png"}};
}

}  // namespace redoubt::cli
