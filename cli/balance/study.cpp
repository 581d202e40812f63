#include "cli/balance/study.hpp"

#include <algorithm>
#include <utility>

#include "cli/balance/crew.hpp"
#include "cli/legacy/watched_playback.hpp"
#include "sim/analysis/repro.hpp"

namespace redoubt::cli {
namespace {

using balance::ForEach;
using balance::Season;

RunSpec plan_for(Header header, const BotKind& bot, std::uint64_t seed, Tick stop) {
    header.seed = seed;
    header.bot = bot.name;
    Bot player = bot.make(*header.game, seed);
    return {.header = std::move(header), .bot = std::move(player), .stop = stop};
}

/// How many scorecards may wait to be added up. Each holds something for every enemy of the level.
std::size_t games_in_round(const Game& game, int threads) {
    constexpr std::size_t kMostEnemies = 4'000'000;
    constexpr std::size_t kMostGames = 1024;
    std::size_t enemies = 1;
    for (const Wave& wave : game.waves) enemies += wave.entries.size();
    return std::clamp<std::size_t>(kMostEnemies / enemies, threads, kMostGames);
}

/// The games are added up in the order of their seeds, so no sum depends on the threads.
Season play_season(const Header& level, const BotKind& bot, const BalanceOptions& options,
                   const ForEach& for_each) {
    const Game& game = *level.game;
    const Tick period = balance::sampling_period(game);
    const std::size_t round = games_in_round(game, options.threads);
    Season season(game, bot);
    for (std::size_t first = 0; first < options.runs; first += round) {
        std::vector<balance::Scorecard> cards(std::min(round, options.runs - first));
        for_each(cards.size(), [&](std::size_t job) {
            const RunSpec spec = plan_for(level, bot, options.first_seed + first + job, options.stop);
            WatchedPlayback playback(spec, WatchedPlayback::Pass::scouting);
            cards[job] = balance::keep_score(playback, period);
        });
        for (balance::Scorecard& card : cards) season.add(std::move(card));
    }
    return season;
}

/// The same games for their outcomes alone. They keep no journal and no events, which is faster.
balance::Record play_record(const Game& game, const BotKind& bot, const BalanceOptions& options,
                            const ForEach& for_each) {
    std::vector<Outcome> outcomes(options.runs);
    for_each(outcomes.size(), [&](std::size_t job) {
        World world(game, options.first_seed + job);
        try_out(world, bot.make(game, options.first_seed + job), options.stop);
        outcomes[job] = world.globals.outcome;
    });
    balance::Record record;
    for (const Outcome outcome : outcomes) record.add(outcome);
    return record;
}

std::optional<TypicalGame> pick_typical(std::span<const Season> seasons, Outcome outcome) {
    const Season* season = balance::closest_season(seasons, outcome);
    if (!season) return std::nullopt;
    return TypicalGame{season->bot, season->typical(outcome).value()};
}

}  // namespace

Result<> play_study(Study& study, const BalanceOptions& options, const ProgressScreen& screen) {
    const Game& game = *study.header.game;
    const std::size_t games = options.bots.size() * options.runs * (1 + study.sweep.points());
    Progress progress(screen, "games", static_cast<std::int64_t>(games));
    const ForEach for_each = crew_of(options.threads, &progress);
    study.trials = balance::try_towers(game, crew_of(options.threads));
    for (const BotKind* bot : options.bots)
        study.seasons.push_back(play_season(study.header, *bot, options, for_each));
    study.win = pick_typical(study.seasons, Outcome::won);
    study.loss = pick_typical(study.seasons, Outcome::lost);

    for (std::size_t point = 0; point < study.sweep.points(); ++point) {
        REDOUBT_TRY_ASSIGN(const Game changed, study.sweep.game_at(game, point));
        std::vector<balance::Record>& records = study.swept.emplace_back();
        for (const BotKind* bot : options.bots)
            records.push_back(play_record(changed, *bot, options, for_each));
    }
    return {};
}

Solution solve(const Game& game, const BalanceOptions& options, const ProgressScreen& screen) {
    constexpr std::int64_t kParts = 100;
    const auto [most_steps, most_ms] = options.budget;
    const std::int64_t began_ms = screen.now_ms();
    Progress progress(screen, "parts of the search", kParts);
    balance::Solver solver(game, options.first_seed, options.stop);
    const auto stop = [&](std::string_view cause) {
        return Solution{solver.best(), solver.plays(), solver.steps(), cause};
    };
    for (std::int64_t shown = 0; !solver.best().standing.is_flawless(game);
         solver.search(crew_of(options.threads))) {
        const std::int64_t by_steps = most_steps ? solver.steps() * kParts / *most_steps : 0;
        const std::int64_t by_time =
            most_ms ? (screen.now_ms() - began_ms) * kParts / std::max<std::int64_t>(*most_ms, 1) : 0;
        if (by_steps >= kParts) return stop("steps");
        if (by_time >= kParts) return stop("time");
        const std::int64_t done = std::max(by_steps, by_time);
        progress.advance(done - std::exchange(shown, done));
    }
    return stop("flawless");
}

std::string record_game(const Header& level, const TypicalGame& game) {
    return record(plan_for(level, *game.bot, game.finish.seed, game.finish.tick));
}

}  // namespace redoubt::cli
