#include "sim/tools/play/games.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/tools/logs.hpp"

namespace redoubt {
namespace {

/// In one line, unless the user asked for more.
void log_game_warnings(std::span<const Diagnostic> warnings) {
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

bool is_allowed(const Diagnostic& problem, const AllowedCodes& allowed) {
    if (problem.severity == Severity::error) return false;
    // The note that there are more problems of a code names that code, and goes with them.
    const auto is_named = [&](const std::string& code) {
        return problem.message.find(quote(code)) != std::string::npos;
    };
    return allowed.contains(problem.code) ||
           (problem.code == "too-many-problems" && std::ranges::any_of(allowed, is_named));
}

Result<OpenedGame> accept_game(GameLoad load, const GameOptions& options, ToolContext& context) {
    for (std::string& file : load.files) context.files.note_input(std::move(file));
    if (load.game && load.unread && !options.is_map_only) return *load.unread;

    std::vector<Diagnostic> errors;
    std::vector<Diagnostic> warnings;
    for (Diagnostic& problem : load.problems) {
        if (!is_allowed(problem, options.allowed))
            (problem.severity == Severity::error ? errors : warnings).push_back(std::move(problem));
    }
    log_game_warnings(warnings);
    if (!load.game) return context.first_of(std::move(errors));

    const GameFacts facts = load.game->facts();
    kContentLog(log::Level::info, "loaded a map of {} x {}{}", facts.width, facts.height,
                facts.contents.empty() ? "" : " with " + facts.contents);
    return OpenedGame{std::move(load.game), std::move(load.ignored)};
}

Result<OpenedGame> open_game(const std::string& game, const GameOptions& options, ToolContext& context) {
    return accept_game(context.rules.load_game(game, options.parts, options.allowed), options, context);
}

Result<OpenedGame> override_game(const OpenedGame& recorded, const GameOptions& options,
                                 ToolContext& context) {
    if (options.game) return open_game(*options.game, options, context);
    GameLoad patched = context.rules.patch_game(recorded.game.get(), options.parts, options.allowed);
    // The recorded parts that stay still lack what they lacked.
    if (!options.parts.config)
        patched.ignored.config.insert(recorded.ignored.config.begin(), recorded.ignored.config.end());
    if (!options.parts.level) patched.ignored.level = recorded.ignored.level;
    return accept_game(std::move(patched), options, context);
}

Result<> supply_game(ReplayHeader& header, const GameOptions& options, ToolContext& context) {
    if (!options.changes_game() || (!options.game && !header.game)) return {};
    REDOUBT_TRY_ASSIGN(OpenedGame opened, override_game({header.game, header.ignored}, options, context));
    header.game = std::move(opened.game);
    header.ignored = std::move(opened.ignored);
    if (options.game && header.name.empty()) header.name = name_of_game(*options.game);
    return {};
}

Result<> note_override_files(const GameOptions& options, ToolContext& context) {
    const Overrides& parts = options.parts;
    for (const std::optional<std::string>& path : {parts.map, parts.level, parts.config}) {
        if (path) context.files.note_input(*path);
    }
    GameLoad load = options.game ? context.rules.load_game(*options.game, parts, options.allowed)
                                 : context.rules.patch_game(nullptr, parts, options.allowed);
    if (options.game && !load.game) return accept_game(std::move(load), options, context).error();
    for (std::string& file : load.files) context.files.note_input(std::move(file));
    return load.unread ? *load.unread : Result<>();
}

}  // namespace redoubt
