#include "cli/games.hpp"

#include <algorithm>

#include "cli/logs.hpp"
#include "cli/play_options.hpp"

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

}  // namespace

Result<SharedGame> accept_game(Invocation& call, LoadedGame loaded) {
    for (std::string& file : loaded.files) call.note_input(std::move(file));
    std::vector<Diagnostic> errors;
    std::vector<Diagnostic> warnings;
    for (Diagnostic& found : loaded.diagnostics)
        (found.severity == Severity::error ? errors : warnings).push_back(std::move(found));
    std::ranges::move(loaded.advice, std::back_inserter(warnings));
    mention(warnings);
    if (!loaded.game) return call.first_of(std::move(errors));

    const Game& game = *loaded.game;
    kContentLog(log::Level::info,
                "loaded a map of {} x {} with {} spawn points, {} waves, {} kinds of enemy and {} of tower",
                game.map.width, game.map.height, game.routes.spawns.size(), game.waves.size(),
                game.enemies.size(), game.towers.size());
    return SharedGame(std::make_shared<Game>(*std::move(loaded.game)));
}

Result<SharedGame> open_game(Invocation& call, const std::string& game) {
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

Result<SharedGame> override_game(Invocation& call, const Game& game) {
    if (const std::optional<std::string> other = call.arguments().text(kGame)) return open_game(call, *other);
    return accept_game(call, patch_game(game, overrides_of(call.arguments())));
}

Result<> note_override_files(Invocation& call) {
    for (const Option& option : {kMap, kLevel, kConfig}) {
        if (const std::optional<std::string> path = call.arguments().text(option)) call.note_input(*path);
    }
    const std::optional<std::string> game = call.arguments().text(kGame);
    if (!game) return {};
    LoadedGame loaded = load_game(*game, overrides_of(call.arguments()));
    if (!loaded.game) return accept_game(call, std::move(loaded)).error();
    for (std::string& file : loaded.files) call.note_input(std::move(file));
    return {};
}

}  // namespace redoubt::cli
