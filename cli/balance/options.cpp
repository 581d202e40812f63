#include "cli/balance/options.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "cli/legacy/plans.hpp"
#include "cli/play_options.hpp"
#include "cli/pool_options.hpp"
#include "core/io/pending_file.hpp"
#include "core/io/text.hpp"
#include "sim/interface/time.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kRuns{"--runs", "N", "How many games each bot plays (100)"};
constexpr Option kBots{"--bot", "NAME,...", "Only these bots play (all)", Option::Count::any};
constexpr Option kFirstSeed{"--seed", "N",
                            "The seed of the first game and of --solve; the others count up (0)"};
constexpr Option kLongest{"--ticks", "TIME", "Count a game that goes on this long as stalled"};
constexpr Option kReplays{"--replays", "DIR",
                          "Save the typical games there, rather than beside the first -o"};
constexpr Option kRequire{"--require", "CHECK", "Exit with 1 unless it holds, as in 'novice.win_rate >= 0.3'",
                          Option::Count::any};
constexpr Option kSolve{"--solve", "FILE", "Search for the win with most home hp, and write it as a replay"};
constexpr Option kSolveSteps{"--solve-steps", "N", "Stop the search after so many ticks of play (50000000)"};
constexpr Option kSolveTime{"--solve-time", "SECONDS", "Stop it after this long instead, or as well"};

constexpr std::int64_t kUsualSolveSteps = 50'000'000;
constexpr int kMostRuns = 10'000'000;

Result<std::int64_t> parse_steps(std::string_view text) {
    const std::optional<std::int64_t> steps = parse_integer(text);
    if (!steps || *steps < 1 || *steps > kMaxTotal)
        return usage_error(fmt::format("expected a whole number of ticks above 0, not {}", quote(text)));
    return *steps;
}

template <class T>
Result<std::vector<T>> parse_each(const Arguments& arguments, const Option& option,
                                  Result<T> (*parse)(std::string_view)) {
    std::vector<T> all;
    for (const std::string& text : arguments.all(option)) {
        Result<T> one = parse(text);
        if (!one) return Arguments::about(option, one.error());
        all.push_back(*std::move(one));
    }
    return all;
}

/// Those that were named, and those that the requirements need.
Result<std::vector<const BotKind*>> choose_bots(const Arguments& arguments,
                                                std::span<const Requirement> requirements) {
    std::vector<const BotKind*> named;
    for (const std::string& list : arguments.all(kBots)) {
        for (const std::string_view name : split(list, ',')) {
            const Result<const BotKind*> bot = parse_bot(trim(name));
            if (!bot) return Arguments::about(kBots, bot.error());
            named.push_back(*bot);
        }
    }
    std::vector<const BotKind*> bots;
    for (const BotKind& kind : bot_kinds()) {
        const auto needs_it = [&](const Requirement& one) { return !one.bot || one.bot == &kind; };
        if (named.empty() || std::ranges::count(named, &kind) > 0 ||
            std::ranges::any_of(requirements, needs_it))
            bots.push_back(&kind);
    }
    return bots;
}

Result<> parse_solving(const Arguments& arguments, BalanceOptions& options) {
    options.solution_path = arguments.text(kSolve);
    for (const Option& option : {kSolveSteps, kSolveTime}) {
        if (arguments.has(option) && !options.solution_path)
            return usage_error(fmt::format("{} goes with --solve", option.name()));
    }
    if (options.solution_path && extension_of(*options.solution_path) != ".replay")
        return usage_error(
            fmt::format("--solve: the name must end in .replay, not {}", quote(*options.solution_path)));
    REDOUBT_TRY_ASSIGN(options.budget.steps, arguments.parsed(kSolveSteps, parse_steps));
    REDOUBT_TRY_ASSIGN(options.budget.time_ms, arguments.parsed(kSolveTime, parse_wall_time));
    if (!options.budget.steps && !options.budget.time_ms) options.budget.steps = kUsualSolveSteps;
    return {};
}

std::optional<std::string> replay_stem_of(const Arguments& arguments) {
    if (const std::optional<std::string> folder = arguments.text(kReplays))
        return std::filesystem::path(*folder) / "typical";
    if (!arguments.has(kOutput) || is_stream(arguments.all(kOutput).front())) return std::nullopt;
    return std::filesystem::path(arguments.all(kOutput).front()).replace_extension();
}

}  // namespace

std::vector<OptionGroup> balance_options() {
    return {{"Options", {kGameToBalance, kRuns, kBots, kFirstSeed, kLongest, kJobs, kReplays, kSweep}},
            {"Searching for a win", {kSolve, kSolveSteps, kSolveTime}},
            {"Gate", {kRequire, kJunit}},
            {"Overrides", {kMap, kLevel, kConfig, kSet, kAllow}}};
}

Result<BalanceOptions> parse_balance_options(const Arguments& arguments) {
    BalanceOptions options{.replay_stem = replay_stem_of(arguments)};
    REDOUBT_TRY_ASSIGN(const auto runs, arguments.parsed(kRuns, parse_whole<1, kMostRuns>));
    REDOUBT_TRY_ASSIGN(const auto seed, arguments.parsed(kFirstSeed, parse_seed));
    REDOUBT_TRY_ASSIGN(const auto stop, arguments.parsed(kLongest, parse_time));
    REDOUBT_TRY_ASSIGN(const PoolLimits limits, parse_limits(arguments));
    options.runs = runs.value_or(options.runs);
    options.first_seed = seed.value_or(0);
    options.stop = stop.value_or(kMaxTick);
    options.threads = limits.workers;
    REDOUBT_TRY_ASSIGN(options.requirements, parse_each(arguments, kRequire, parse_requirement));
    REDOUBT_TRY_ASSIGN(options.axes, parse_each(arguments, kSweep, parse_sweep_axis));
    REDOUBT_TRY_ASSIGN(options.bots, choose_bots(arguments, options.requirements));
    REDOUBT_TRY(parse_solving(arguments, options));
    return options;
}

}  // namespace redoubt::cli
