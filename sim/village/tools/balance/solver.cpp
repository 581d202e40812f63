#include <algorithm>
#include <array>
#include <utility>

#include "core/process/parallel.hpp"
#include "sim/village/bots/wave_planner.hpp"
#include "sim/village/rules/apply.hpp"
#include "sim/village/tools/balance/model.hpp"

namespace redoubt::balance {
namespace {

/// Fixed, so that the search finds the same on any number of threads.
constexpr std::size_t kVariationsInRound = 32;
constexpr std::size_t kMostForks = 48;

/// A variation's first purchase is on one of so many good spots, and it saves for that one so long.
constexpr std::size_t kOpeningSpots = 12;
constexpr Tick kLongestSaving = kSecond * 30;

/// An endless game that has lasted this long is as good as won.
constexpr Tick kLongestEndless = kSecond * 60 * 60;

bool is_purchase(const ScheduledCommand& scheduled) { return to_command(scheduled.command).is_purchase(); }

/// A player that takes over at `from`. It first makes one purchase of any sort, and then follows its style.
BotPlayer make_variation(const SharedDefinition& definition, const World& world, Tick from,
                         std::uint64_t seed) {
    const Game& game = *world.game;
    const BotStyle style = seed % 4 == 0 ? BotStyle::usual(seed) : BotStyle::any(seed);
    Coverage coverage(game, seed, 0);
    const std::optional<Command> opening =
        random_purchase(world, coverage, kOpeningSpots, Pcg32::seeded(~seed));
    auto shop = [wanted = opening, given_up_at = from + kLongestSaving,
                 buyer = purchase_policy(game, style.seed, style.bias)](
                    const World& now) mutable -> std::optional<Command> {
        if (!wanted || now.tick() > given_up_at) return buyer(now);
        return check(now, *wanted) == Refusal::none ? std::exchange(wanted, std::nullopt) : needed_call(now);
    };
    return styled_player(definition, std::move(shop), style.leak_warning);
}

/// A play that was tried out.
struct Attempt {
    std::vector<ScheduledCommand> commands{};
    TrialScore score{};
    Tick end{};
};

Attempt attempt(const ReplayHeader& header, const BotPlayer& player, Tick stop) {
    Attempt tried;
    const auto decide = [&](const Simulation& simulation, int given) {
        std::optional<GameCommand> command = player.decide(simulation, given);
        if (command) tried.commands.push_back({simulation.tick(), *command});
        return command;
    };
    const Playthrough play = play_trial({.header = header, .bot = {player.period, decide}, .stop = stop});
    tried.score = TrialScore::of(play);
    tried.end = play.tick();
    // No step follows those of the last tick.
    std::erase_if(tried.commands, [&](const ScheduledCommand& one) { return one.tick == tried.end; });
    return tried;
}

/// Searches build orders for the win with most home hp, or for the play that gets furthest in an endless
/// game. It keeps the best play so far, with the states before its purchases. A variation goes on from one of
/// those with another purchase and another style, and takes the best one's place unless it is worse.
class Solver {
public:
    /// Makes a first attempt. None goes on past `stop`.
    Solver(const SharedDefinition& game, std::uint64_t seed, Tick stop)
        : new_game_{.game = game, .seed = seed},
          stop_(stop),
          best_(attempt(new_game_, styled_player(game, BotStyle::usual(seed)), stop)),
          steps_(best_.end.raw) {
        find_forks();
    }

    /// Tries a round of variations.
    void search(int threads) {
        const auto seed_of = [&](std::size_t job) { return mix(new_game_.seed, plays_ + job); };
        const auto fork_of = [&](std::size_t job) -> const Fork& {
            return forks_[mix(seed_of(job), 0) % forks_.size()];
        };
        std::array<Attempt, kVariationsInRound> round;
        parallel_for(round.size(), threads,
                     [&](std::size_t job) { round[job] = vary(fork_of(job), seed_of(job)); });

        for (std::size_t job = 0; job < round.size(); ++job)
            steps_ += (round[job].end - fork_of(job).tick).raw + 1;
        Attempt* const winner = &*std::ranges::max_element(round, {}, &Attempt::score);
        const Tick forked_at = fork_of(winner - round.data()).tick;
        plays_ += std::ssize(round);
        // An equal play is taken too, which lets the search drift across a plateau.
        if (winner->score < best_.score) return;
        winner->commands.insert(
            winner->commands.begin(), best_.commands.begin(),
            std::ranges::lower_bound(best_.commands, forked_at, {}, &ScheduledCommand::tick));
        best_ = std::move(*winner);
        find_forks();
    }

    bool is_flawless() const { return best_.score.is_flawless(game_of(*new_game_.game)); }
    std::int64_t steps() const { return steps_; }

    Solution solution(SearchEnd cause) const {
        Solution solution{.found = best_.score.won,
                          .home_hp = to_number(best_.score.home_hp),
                          .tick = best_.end,
                          .wave = best_.score.wave,
                          .plays = plays_,
                          .steps = steps_,
                          .stopped_by = cause,
                          .commands = best_.commands};
        for (const ScheduledCommand& one : best_.commands) {
            if (!to_command(one.command).needs_hero())
                solution.build_order.push_back({one.tick, one.command.text});
        }
        return solution;
    }

private:
    /// A tick of the best play at which a variation may take over.
    struct Fork {
        Tick tick;
        State before;  ///< That of the tick before, or of the new game. A World would be as large as its map.
    };

    /// The result has only the commands from the fork on.
    Attempt vary(const Fork& fork, std::uint64_t seed) const {
        const auto saved = std::make_shared<const VillageSimulation>(shared_game_of(*new_game_.game),
                                                                     fork.before, std::vector<Event>());
        ReplayHeader header = new_game_;
        if (fork.tick > Tick{}) header.start = SavedGame{saved};
        return attempt(header, make_variation(header.game, saved->world(), fork.tick, seed), stop_);
    }

    void find_forks() {
        const std::int64_t stride =
            ceil_div(std::ranges::count_if(best_.commands, is_purchase) + 1, kMostForks);
        Playthrough play({.header = new_game_, .commands = best_.commands}, Playthrough::Journal::off);
        const World& world = world_of(play.simulation());
        forks_.assign(1, {Tick{}, state_of(world)});
        steps_ += best_.end.raw;
        std::int64_t passed = 0;
        Tick last_purchase{};
        for (const ScheduledCommand& one : best_.commands) {
            if (!is_purchase(one) || std::exchange(last_purchase, one.tick) == one.tick ||
                ++passed % stride != 0)
                continue;
            play.advance_to(one.tick - kOneTick);
            State before = state_of(world);
            play.advance_to(one.tick);
            // A change after the last hp was lost cannot save any.
            if (best_.score.won && world.globals.home_hp == best_.score.home_hp) return;
            forks_.push_back({one.tick, std::move(before)});
        }
    }

    ReplayHeader new_game_;
    Tick stop_;
    Attempt best_;
    std::vector<Fork> forks_;
    std::int64_t plays_ = 1;
    std::int64_t steps_;
};

}  // namespace

Solution VillageBalance::solve(const SharedDefinition& game, std::uint64_t seed, Tick stop, int threads,
                               const SearchLimit& limit) const {
    Solver solver(game, seed, game_of(*game).settings.endless ? std::min(stop, kLongestEndless) : stop);
    for (; !solver.is_flawless(); solver.search(threads)) {
        if (const std::optional<SearchEnd> cause = limit(solver.steps())) return solver.solution(*cause);
    }
    return solver.solution(SearchEnd::flawless);
}

}  // namespace redoubt::balance
