#include <algorithm>
#include <filesystem>
#include <iterator>

#include "cli/balance/result.hpp"
#include "cli/legacy/games.hpp"
#include "cli/legacy/plans.hpp"
#include "cli/play_options.hpp"
#include "report/balance_text.hpp"
#include "sim/analysis/repro.hpp"

namespace redoubt::cli {
namespace {

Result<Study> open_study(Invocation& call, const std::string& named, std::vector<SweepAxis> axes) {
    LoadedGame loaded = load_game(named, overrides_of(call.arguments()));
    Study study{{.name = name_of_game(named)}};
    std::ranges::copy_if(
        loaded.diagnostics, std::back_inserter(study.unsimulated),
        [](const Diagnostic& found) { return found.code == "not-simulated" || found.code == "unknown-key"; });
    REDOUBT_TRY_ASSIGN(AcceptedGame accepted, accept_game(call, std::move(loaded)));
    study.header.game = std::move(accepted.game);
    study.header.ignored = std::move(accepted.ignored);
    note_game(call, study.header);
    Result<Sweep> sweep = Sweep::over(*study.header.game, std::move(axes));
    if (!sweep) return Arguments::about(kSweep, sweep.error());
    study.sweep = *std::move(sweep);
    return study;
}

std::string typical_path(const std::string& stem, Outcome outcome) {
    return stem + (outcome == Outcome::won ? "-win.replay" : "-loss.replay");
}

/// How the note that marks a replay as one of those stands in the file.
constexpr std::string_view kTypicalSignature = R"("typical_of":"balance")";

/// An earlier run's win must not lie beside a report that has none.
void remove_earlier_typical(const std::string& path) {
    std::error_code ignored;
    if (is_signed(path, kTypicalSignature)) std::filesystem::remove(path, ignored);
}

Result<> reserve_replays(Invocation& call, const BalanceOptions& options) {
    if (options.solution_path) REDOUBT_TRY(call.files().reserve(*options.solution_path, FileKind::replay));
    if (!options.replay_stem) return {};
    for (const Outcome outcome : {Outcome::won, Outcome::lost}) {
        const std::string path = typical_path(*options.replay_stem, outcome);
        // Someone else's file is only in the way if there turns out to be such a game.
        if (check_signed(path, kTypicalSignature)) REDOUBT_TRY(call.files().reserve(path, FileKind::replay));
    }
    return {};
}

/// A replay that cannot be written does not hold back the report.
void save_replays(Invocation& call, Study& study, const BalanceOptions& options) {
    const auto save = [&](const std::string& path, const std::string& text) {
        const Result<> written = call.files().write(path, text);
        if (!written) call.note_error(written.error());
        return written ? std::optional(path) : std::nullopt;
    };
    const auto save_typical = [&](std::optional<TypicalGame>& game, const std::string& path) {
        Header header = study.header;
        header.meta[kTypicalNote] = "balance";
        if (!game)
            remove_earlier_typical(path);
        else if (const Result<> is_ours = check_signed(path, kTypicalSignature); !is_ours)
            call.note_error(is_ours.error());
        else
            game->path = save(path, record_game(header, *game));
    };
    if (options.replay_stem) {
        save_typical(study.win, typical_path(*options.replay_stem, Outcome::won));
        save_typical(study.loss, typical_path(*options.replay_stem, Outcome::lost));
    }
    if (!study.solution || !study.solution->best.standing.won || !options.solution_path) return;
    Repro win{study.header, study.solution->best.commands, study.solution->best.end};
    win.header.seed = options.first_seed;
    save(*options.solution_path, record(win));
}

Result<ExitCode> balance_level(Invocation& call) {
    const Arguments& arguments = call.arguments();
    REDOUBT_TRY_ASSIGN(const BalanceOptions options, parse_balance_options(arguments));
    std::vector level_words{arguments.all(kGameToBalance).front()};
    REDOUBT_TRY_ASSIGN(Study study, open_study(call, level_words.front(), options.axes));
    arguments.spell(std::array{kMap, kLevel, kConfig, kSet, kAllow}, level_words);
    REDOUBT_TRY(call.reserve_outputs());
    REDOUBT_TRY(reserve_replays(call, options));

    const ProgressScreen screen = call.context().progress;
    REDOUBT_TRY(play_study(study, options, screen));
    if (options.solution_path) study.solution = solve(*study.header.game, options, screen);
    save_replays(call, study, options);

    const auto is_met = [&](const Requirement& one) {
        return one.judge(study.seasons, study.difficulty()).is_met;
    };
    const bool is_ok = std::ranges::all_of(options.requirements, is_met) &&
                       (!study.solution || study.solution->best.standing.won);
    return call.answer(is_ok ? ExitCode::ok : ExitCode::check_failed,
                       [&](json::Writer& out) { write_study(out, study, options, level_words); });
}

}  // namespace

Subcommand balance_command() {
    return {"balance",
            "Have bots of every skill play a level, and say how hard it is",
            "redoubt balance crossroads --sweep enemy.goblin.hp=200:400:50 -o balance.html",
            balance_options(),
            balance_level,
            report::reopen_balance,
            {".html", ".md"}};
}

}  // namespace redoubt::cli
