#include "sim/analysis/balance/solver.hpp"

#include <algorithm>
#include <array>

#include "sim/village/bots/style.hpp"
#include "sim/village/bots/whim.hpp"
#include "sim/village/rules/apply.hpp"

namespace redoubt::balance {
namespace {

/// Fixed, so that the search takes the same course on any number of threads.
constexpr std::size_t kVariationsInRound = 32;
constexpr std::size_t kMostForks = 48;

/// A variation's first purchase is on one of so many good spots, and it saves for that one so long.
constexpr std::size_t kOpeningSpots = 12;
constexpr Tick kLongestSaving = kSecond * 30;

bool is_purchase(const TimedCommand& timed) { return timed.command.is_purchase(); }

/// A player that first makes one purchase of any sort, and then follows its style.
Bot make_variation(const World& world, std::uint64_t seed) {
    const Game& game = *world.game;
    const Style style = seed % 4 == 0 ? Style::usual(seed) : Style::any(seed);
    Coverage coverage(game, seed, 0);
    const std::optional<Command> opening = pick_whim(world, coverage, kOpeningSpots, Pcg32::seeded(~seed));
    auto shop = [opening, made = purchases_made(world), given_up_at = world.tick() + kLongestSaving,
                 builder = Builder(game, style.seed, style.bias)](
                    const World& now) mutable -> std::optional<Command> {
        if (!opening || purchases_made(now) > made || now.tick() > given_up_at)
            return builder.next_purchase(now);
        return check(now, *opening) == Refusal::none ? opening : std::nullopt;
    };
    return make_player(game, std::move(shop), style.alarm);
}

}  // namespace

Solver::Solver(const Game& game, std::uint64_t seed, Tick stop) : game_(game), seed_(seed), stop_(stop) {
    World world(game, seed);
    best_.standing = try_out(world, make_player(game, Style::usual(seed)), stop, &best_.commands);
    best_.end = world.tick();
    steps_ = best_.end.raw;
    find_forks();
}

void Solver::search(const ForEach& for_each) {
    const auto seed_of = [&](std::size_t job) { return mix(seed_, plays_ + job); };
    const auto fork_of = [&](std::size_t job) -> const Fork& {
        return forks_[mix(seed_of(job), 0) % forks_.size()];
    };
    std::array<Line, kVariationsInRound> lines;
    for_each(lines.size(), [&](std::size_t job) { lines[job] = vary(fork_of(job), seed_of(job)); });

    for (std::size_t job = 0; job < lines.size(); ++job)
        steps_ += (lines[job].end - fork_of(job).state.globals.tick).raw + 1;
    Line* const winner = &*std::ranges::max_element(lines, {}, &Line::standing);
    const std::size_t shared = fork_of(winner - lines.data()).commands;
    plays_ += std::ssize(lines);
    // An equal line is taken too, which lets the search drift across a plateau.
    if (winner->standing < best_.standing) return;
    winner->commands.insert(winner->commands.begin(), best_.commands.begin(),
                            best_.commands.begin() + static_cast<std::ptrdiff_t>(shared));
    best_ = std::move(*winner);
    find_forks();
}

Solver::Line Solver::vary(const Fork& fork, std::uint64_t seed) const {
    World world(game_, fork.state);
    Line line;
    line.standing = try_out(world, make_variation(world, seed), stop_, &line.commands);
    line.end = world.tick();
    return line;
}

void Solver::find_forks() {
    const std::int64_t purchases = std::ranges::count_if(best_.commands, is_purchase);
    const std::int64_t stride = ceil_div(purchases + 1, kMostForks);
    World world(game_, seed_);
    forks_.assign(1, {state_of(world), 0});
    std::size_t useful = 1;  // A change after the last hp was lost cannot save any.
    std::int64_t passed = 0;
    for (std::span<const TimedCommand> rest = best_.commands; world.tick() < best_.end;) {
        const auto now = std::ranges::equal_range(rest, world.tick(), {}, &TimedCommand::tick);
        if (world.tick() > Tick{} && std::ranges::any_of(now, is_purchase) && ++passed % stride == 0)
            forks_.push_back({state_of(world), best_.commands.size() - rest.size()});
        for (const TimedCommand& timed : now) apply(world, timed.command);
        rest = rest.subspan(now.size());
        const Hp home_hp = world.globals.home_hp;
        step(world);
        if (world.globals.home_hp < home_hp) useful = forks_.size();
    }
    if (best_.standing.won) forks_.resize(useful);
    steps_ += best_.end.raw;
}

}  // namespace redoubt::balance
