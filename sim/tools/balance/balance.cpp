#include "sim/tools/balance/balance.hpp"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <mutex>
#include <utility>

#include "core/io/shell.hpp"
#include "core/io/text.hpp"
#include "core/process/parallel.hpp"
#include "sim/interface/balance_model.hpp"
#include "sim/replay/playthrough.hpp"
#include "sim/replay/recorder.hpp"
#include "sim/tools/balance/statistics.hpp"
#include "sim/tools/play/games.hpp"
#include "sim/tools/play/open.hpp"

namespace redoubt {
namespace balance {
namespace {

constexpr std::int64_t kUsualSolveSteps = 50'000'000;

/// How the note that marks a replay as a typical game stands in the file.
constexpr std::string_view kTypicalSignature = R"("typical_of":"balance")";

RunSpec bot_game(ReplayHeader header, const BotType& bot, std::uint64_t seed, Tick stop) {
    header.seed = seed;
    header.bot = bot.name;
    BotPlayer player = bot.make(header.game, seed);
    return {.header = std::move(header), .bot = std::move(player), .stop = stop};
}

using Stall = BalanceModel::Stall;

/// Plays until the game ends, reaches its stop or the last of endless waves, or has stalled in the model's
/// view.
GameEnd play_out(Playthrough play, const BotType& bot, const std::optional<EndlessWaves>& endless,
                 const BalanceModel* model, const BalanceModel::GameRecorder& recorder) {
    const BalanceModel::StallCheck stall_of = model != nullptr ? model->stall_check() : nullptr;
    if (recorder) play.keep_events();
    if (!stall_of) play.play_to_end();
    Stall stall = Stall::none;
    for (Tick next{}; !play.is_finished(); next += BalanceModel::kLookPeriod) {
        play.advance_to(next);
        stall = stall_of(play.simulation());
        if (stall != Stall::none) break;
        if (endless && play.simulation().score().value_or(Score{}).wave >= endless->last_wave) break;
        if (recorder) recorder(play.simulation(), false);
    }
    if (recorder) recorder(play.simulation(), true);

    GameEnd end{play.header().seed, play.outcome(), play.tick()};
    if (const std::optional<Score> score = play.simulation().score())
        end.score = {score->wave, score->home_hp};
    if (end.outcome != Outcome::running) return end;
    if (stall == Stall::waiting_for_player && bot.skill == BotSkill::none)
        end.unfinished = Unfinished::waiting;
    else
        end.unfinished = endless && stall == Stall::none ? Unfinished::survived : Unfinished::stalled;
    return end;
}

/// One run of the tool, step by step.
class BalanceRun {
public:
    BalanceRun(const BalanceOptions& options, ToolContext& context)
        : options_(options), context_(context), model_(context.rules.parts.balance) {}

    Result<BalanceResult> run() {
        REDOUBT_TRY(choose_bots());
        REDOUBT_TRY(open_level());
        REDOUBT_TRY(reserve_replays());
        REDOUBT_TRY(play_all());
        if (options_.solution_path) solve();
        result_.typical_win = pick_typical(Outcome::won);
        result_.typical_loss = pick_typical(Outcome::lost);
        judge();
        return std::move(result_);
    }

private:
    /// Those that were named, and those that the requirements need.
    Result<> choose_bots() {
        const Ruleset& rules = context_.rules;
        if (rules.parts.bots.empty()) return missing_part(rules, kBotsPart);
        std::set<const BotType*> wanted;  // A null among them stands for all.
        for (const std::string& text : options_.requirements) {
            const Result<Requirement> requirement = parse_requirement(text, rules);
            if (!requirement) return about_flag("--require", requirement.error());
            wanted.insert(requirements_.emplace_back(*requirement).bot);
        }
        for (const std::string& name : options_.bots) {
            const Result<const BotType*> bot = find_bot(rules, name);
            if (!bot) return about_flag("--bot", bot.error());
            wanted.insert(*bot);
        }
        for (const BotType& bot : rules.parts.bots) {
            if (options_.bots.empty() || wanted.contains(nullptr) || wanted.contains(&bot))
                games_.push_back({&bot});
        }
        return {};
    }

    Result<> open_level() {
        GameLoad load =
            context_.rules.load_game(options_.game, options_.overrides.parts, options_.overrides.allowed);
        std::ranges::copy_if(load.problems, std::back_inserter(result_.unsimulated),
                             [](const Diagnostic& found) {
                                 return found.code == "not-simulated" || found.code == "unknown-key";
                             });
        REDOUBT_TRY_ASSIGN(const OpenedGame opened,
                           accept_game(std::move(load), options_.overrides, context_));
        context_.ignored_keys.merge(opened.ignored.all());
        level_ = {.game = opened.game,
                  .name = name_of_game(context_.rules, options_.game),
                  .ignored = opened.ignored};
        REDOUBT_TRY(open_endless());
        const Result<> can_sweep = options_.sweep.empty() ? Result<>() : open_sweep();
        return can_sweep ? can_sweep : about_flag("--sweep", can_sweep.error());
    }

    /// Finds out whether the level is endless, and refuses the options that need that if it is not.
    Result<> open_endless() {
        if (model_ != nullptr) result_.endless = model_->endless_waves(*level_.game);
        if (result_.endless) {
            if (options_.last_wave) result_.endless->last_wave = *options_.last_wave;
            return {};
        }
        if (options_.last_wave) return usage_error("--waves: the level is not endless");
        const auto misfit = std::ranges::find_if(requirements_, &Requirement::needs_endless_level);
        if (misfit == requirements_.end()) return {};
        return usage_error("--require: {} needs an endless level", quote(misfit->text));
    }

    /// Tries every point, so that none fails after minutes of work.
    Result<> open_sweep() {
        REDOUBT_TRY_ASSIGN(result_.sweep, parse_sweep(options_.sweep));
        for (const SweepPoint& point : result_.sweep->points) {
            REDOUBT_TRY_ASSIGN(const SharedDefinition game,
                               game_at(*result_.sweep, point, context_.rules, *level_.game));
            if (model_ != nullptr && !result_.endless && model_->endless_waves(*game))
                return usage_error(
                    "this makes the level endless; do that with --set too, so that there is a game to "
                    "compare with");
        }
        for (SweepAxis& axis : result_.sweep->axes)
            if (model_ != nullptr) axis.current = model_->values_of(*level_.game, axis.key);
        return {};
    }

    std::string typical_path(Outcome outcome) const {
        return *options_.replay_stem + (outcome == Outcome::won ? "-win.replay" : "-loss.replay");
    }

    Result<> reserve_replays() {
        if (options_.solution_path && model_ == nullptr)
            return about_flag("--solve", missing_part(context_.rules, "a balance model"));
        if (options_.replay_stem) REDOUBT_TRY(level_.game->check_recordable());
        REDOUBT_TRY(context_.reserve_outputs());
        if (options_.solution_path)
            REDOUBT_TRY(context_.files.reserve(*options_.solution_path, FileKind::replay));
        for (const Outcome outcome : {Outcome::won, Outcome::lost}) {
            // Someone else's file is only in the way if there turns out to be such a game.
            if (options_.replay_stem && check_signed(typical_path(outcome), kTypicalSignature))
                REDOUBT_TRY(context_.files.reserve(typical_path(outcome), FileKind::replay));
        }
        return {};
    }

    /// The games of a sweep's point count only by their outcomes, so they keep no journal and no events.
    BotGames play_games(const ReplayHeader& level, const BotType& bot, BalanceModel::BotRecorder* recorder,
                        Playthrough::Journal journal, Progress& progress) const {
        BotGames games{&bot, std::vector<GameEnd>(options_.runs), result_.endless.has_value()};
        std::mutex progress_mutex;
        parallel_for(options_.runs, options_.threads, [&](std::size_t number) {
            games.ends[number] = play_out(
                Playthrough(bot_game(level, bot, options_.first_seed + number, options_.stop), journal), bot,
                result_.endless, model_, recorder != nullptr ? recorder->record_game(number) : nullptr);
            const std::scoped_lock lock(progress_mutex);
            progress.advance();
        });
        return games;
    }

    Result<> play_all() {
        const std::span points = result_.sweep ? result_.sweep->points : std::span<SweepPoint>();
        Progress progress(context_.progress, "games",
                          static_cast<std::int64_t>(games_.size() * options_.runs * (1 + points.size())));
        if (model_ != nullptr) result_.level = model_->examine(*level_.game, options_.threads);
        for (BotGames& games : games_) {
            const auto recorder = model_ != nullptr ? model_->bot_recorder(*level_.game) : nullptr;
            games = play_games(level_, *games.bot, recorder.get(), Playthrough::Journal::on, progress);
            result_.bots.emplace_back(games.summary()).summary = games.bot->summary;
            if (recorder) result_.bots.back().details = recorder->details();
        }
        for (SweepPoint& point : points) {
            REDOUBT_TRY_ASSIGN(const SharedDefinition game,
                               game_at(*result_.sweep, point, context_.rules, *level_.game));
            for (const BotGames& games : games_)
                point.bots.push_back(
                    play_games({.game = game}, *games.bot, nullptr, Playthrough::Journal::off, progress)
                        .summary());
        }
        return {};
    }

    void solve() {
        constexpr std::int64_t kParts = 100;
        const std::optional<std::int64_t> most_ms = options_.solve_time_ms;
        const std::int64_t most_steps = options_.solve_steps.value_or(most_ms ? INT64_MAX : kUsualSolveSteps);
        const std::int64_t began_ms = context_.progress.now_ms();
        Progress progress(context_.progress, "percent of the search", kParts);
        std::int64_t shown = 0;
        const auto limit = [&](std::int64_t steps) -> std::optional<SearchEnd> {
            const std::int64_t by_steps = steps * kParts / most_steps;
            const std::int64_t by_time = most_ms ? (context_.progress.now_ms() - began_ms) * kParts /
                                                       std::max<std::int64_t>(*most_ms, 1)
                                                 : 0;
            const std::int64_t done = std::max(by_steps, by_time);
            if (done >= kParts) return by_steps >= kParts ? SearchEnd::steps : SearchEnd::time;
            progress.advance(done - std::exchange(shown, done));
            return std::nullopt;
        };
        const Solution& solution = result_.solution.emplace(
            model_->solve(level_.game, options_.first_seed, options_.stop, options_.threads, limit));
        // An endless level has no win, so its longest play is saved instead.
        if (!solution.found && !result_.endless) return;
        RunSpec win{.header = level_, .commands = solution.commands, .stop = solution.tick};
        win.header.seed = options_.first_seed;
        result_.solution->file = options_.solution_path;
        succeeds(context_.files.write(*options_.solution_path, record(std::move(win))));
    }

    /// A replay that cannot be written does not hold back the report.
    bool succeeds(const Result<>& step) {
        if (!step) context_.errors.push_back(step.error());
        return static_cast<bool>(step);
    }

    /// Saves it too, if the options ask for that.
    std::optional<TypicalGame> pick_typical(Outcome outcome) {
        const std::string path = options_.replay_stem ? typical_path(outcome) : "";
        const BotGames* games = closest_to_even(games_, outcome);
        if (games == nullptr) {
            // An earlier run's win must not lie beside a report that has none.
            std::error_code ignored;
            if (!path.empty() && is_signed(path, kTypicalSignature)) std::filesystem::remove(path, ignored);
            return std::nullopt;
        }
        const GameEnd end = games->typical(outcome).value();
        TypicalGame game{std::string(games->bot->name), std::to_string(end.seed), end.tick, end.score};
        std::vector<std::string> words{"redoubt", "run"};
        if (!options_.game.empty()) words.push_back(options_.game);
        std::ranges::copy(options_.override_words, std::back_inserter(words));
        words.insert(words.end(), {"--bot", game.bot, "--seed", game.seed});
        game.rerun = shell_line(words);

        ReplayHeader header = level_;
        header.meta[kTypicalNote] = "balance";
        if (!path.empty() && succeeds(check_signed(path, kTypicalSignature)) &&
            succeeds(context_.files.write(path, record(bot_game(header, *games->bot, end.seed, end.tick)))))
            game.file = path;
        return game;
    }

    void judge() {
        result_.game = level_.name;
        result_.seed = std::to_string(options_.first_seed);
        result_.runs = static_cast<std::int64_t>(options_.runs);
        result_.closest_bot = closest_to_even(games_)->bot->name;
        if (!result_.endless && games_.size() == context_.rules.parts.bots.size())
            result_.difficulty = difficulty_of(games_, result_.solution && result_.solution->found);
        for (const Requirement& requirement : requirements_)
            result_.requirements.push_back(requirement.judge(result_));
        result_.findings = find_problems(result_, games_);
    }

    const BalanceOptions& options_;
    ToolContext& context_;
    const BalanceModel* model_;  ///< Null if the rules have none.
    std::vector<Requirement> requirements_;
    ReplayHeader level_;           ///< Of a new game.
    std::vector<BotGames> games_;  ///< Of each bot that plays, by rising skill.
    BalanceResult result_;
};

}  // namespace
}  // namespace balance

Result<BalanceResult> measure_balance(const BalanceOptions& options, ToolContext& context) {
    return balance::BalanceRun(options, context).run();
}

}  // namespace redoubt
