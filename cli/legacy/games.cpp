#include "cli/legacy/games.hpp"

#include <algorithm>
#include <array>

#include "cli/play_options.hpp"
#include "core/io/text.hpp"
#include "sim/tools/logs.hpp"
#include "sim/village/content/codes.hpp"

namespace redoubt::cli {
namespace {

/// In one line, unless the user asked for more.
void mention(std::span<const Diagnostic> warnings) {
    if (warnings.empty()) return;
    if (kContentLog.enabled(log::Level::info)) {
        for (const Diagnostic& warning : warnings) kContentLog.report(warning);
        return;
    }
    const std::string more =
        warnings.size() == 1
            ? "see 'redoubt check'"
            : fmt::format("and {} more; 'redoubt check' lists all the warnings", warnings.size() - 1);
    // A key that we do not know is usually the cause of those that are missing.
    const auto unknown = std::ranges::find(warnings, "unknown-key", &Diagnostic::code);
    kContentLog(log::Level::warning, "{} ({})",
                to_string(unknown == warnings.end() ? warnings.front() : *unknown), more);
}

Result<> refuse_unread(Invocation& call, const LoadedGame& loaded) {
    REDOUBT_TRY_ASSIGN(const AllowedCodes allowed, allowed_codes(call.arguments()));
    return call.game_notes().is_map_only ? Result<>() : check_all_read(loaded.unread, allowed, kAllow.name());
}

}  // namespace

Result<AllowedCodes> allowed_codes(const Arguments& arguments) {
    AllowedCodes allowed;
    for (const std::string& list : arguments.all(kAllow)) {
        for (const std::string_view item : split(list, ',')) {
            const std::string_view code = trim(item);
            if (std::ranges::count(kErrorCodes, code) > 0)
                return usage_error(
                    fmt::format("--allow: {} is an error, and only a warning can be allowed", quote(code)));
            if (std::ranges::count(kWarningCodes, code) == 0)
                return usage_error(fmt::format("--allow: there is no warning {}{}", quote(code),
                                               suggest(code, kWarningCodes)));
            allowed.emplace(code);
        }
    }
    return allowed;
}

bool is_allowed(const Diagnostic& problem, const AllowedCodes& allowed) {
    if (problem.severity == Severity::error) return false;
    // The note that there are more problems of a code names that code, and goes with them.
    const auto is_named = [&](const std::string& code) {
        return problem.message.find(quote(code)) != std::string::npos;
    };
    return allowed.contains(problem.code) ||
           (problem.code == "too-many-problems" && std::ranges::any_of(allowed, is_named));
}

Result<AcceptedGame> accept_game(Invocation& call, LoadedGame loaded) {
    for (std::string& file : loaded.files) call.files().note_input(std::move(file));
    REDOUBT_TRY_ASSIGN(const AllowedCodes allowed, allowed_codes(call.arguments()));
    if (loaded.game) REDOUBT_TRY(refuse_unread(call, loaded));
    std::vector<Diagnostic> errors;
    std::vector<Diagnostic> warnings;
    for (Diagnostic& found : loaded.diagnostics)
        (found.severity == Severity::error ? errors : warnings).push_back(std::move(found));
    std::ranges::move(loaded.advice, std::back_inserter(warnings));
    std::erase_if(warnings, [&](const Diagnostic& warning) { return is_allowed(warning, allowed); });
    mention(warnings);
    if (!loaded.game) return call.context().first_of(std::move(errors));

    const Game& game = *loaded.game;
    kContentLog(log::Level::info,
                "loaded a map of {} x {} with {} spawn points, {} waves, {} kinds of enemy and {} of tower",
                game.map.width, game.map.height, game.routes.spawns.size(), game.waves.size(),
                game.enemies.size(), game.towers.size());
    return AcceptedGame{std::make_shared<Game>(*std::move(loaded.game)), std::move(loaded.ignored)};
}

Result<AcceptedGame> open_game(Invocation& call, const std::string& game) {
    return accept_game(call, load_game(game, overrides_of(call.arguments())));
}

Overrides overrides_of(const Arguments& arguments) {
    const std::span<const std::string> settings = arguments.all(kSet);
    return {arguments.text(kMap),
            arguments.text(kLevel),
            arguments.text(kConfig),
            {settings.begin(), settings.end()}};
}

bool has_overrides(const Arguments& arguments) {
    return arguments.has(kGame) || !overrides_of(arguments).empty();
}

Result<AcceptedGame> override_game(Invocation& call, const Header& recorded) {
    if (const std::optional<std::string> other = call.arguments().text(kGame)) return open_game(call, *other);
    const Overrides overrides = overrides_of(call.arguments());
    LoadedGame patched = patch_game(*recorded.game, overrides);
    // The recorded parts that stay still lack what they lacked.
    if (!overrides.config)
        patched.ignored.config.insert(recorded.ignored.config.begin(), recorded.ignored.config.end());
    if (!overrides.level) patched.ignored.level = recorded.ignored.level;
    return accept_game(call, std::move(patched));
}

std::vector<std::string> override_words(const Arguments& arguments) {
    std::vector<std::string> words;
    arguments.spell(std::array{kGame, kMap, kLevel, kConfig, kSet, kRules}, words);
    return words;
}

void note_game(Invocation& call, const Header& header) {
    Invocation::GameNotes& notes = call.game_notes();
    notes.overrides = override_words(call.arguments());
    call.context().ignored_keys.merge(header.ignored.all());
}

Result<> note_override_files(Invocation& call) {
    for (const Option& option : {kMap, kLevel, kConfig}) {
        if (const std::optional<std::string> path = call.arguments().text(option))
            call.files().note_input(*path);
    }
    const std::optional<std::string> game = call.arguments().text(kGame);
    // Which keys of a file are read does not depend on the game that it goes into.
    if (!game) return refuse_unread(call, patch_game(Game{}, overrides_of(call.arguments())));
    LoadedGame loaded = load_game(*game, overrides_of(call.arguments()));
    if (!loaded.game) return accept_game(call, std::move(loaded)).error();
    for (std::string& file : loaded.files) call.files().note_input(std::move(file));
    return refuse_unread(call, loaded);
}

}  // namespace redoubt::cli
