#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <vector>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "report/results.hpp"
#include "sim/interface/time.hpp"

namespace redoubt::report {
namespace {

/// Longer lists are left to the page.
constexpr std::size_t kMostWaves = 14;

/// It never rounds to none or to all.
std::string rate_percent(double rate) {
    const double rounded = std::round(100 * rate);
    if (rounded == 0 && rate > 0) return "<1%";
    return rounded == 100 && rate < 1 ? ">99%" : fmt::format("{}%", rounded);
}

std::string describe_unsimulated(const BalanceResult& result) {
    if (result.unsimulated.empty()) return {};
    std::string text =
        "The files ask for things that are not simulated, so the real game may play otherwise:\n";
    for (const Diagnostic& found : result.unsimulated)
        text +=
            printable(fmt::format("  {}:{}: {}", found.where.file, found.where.line, found.message)) + '\n';
    return text + '\n';
}

std::string describe_bots(const BalanceResult& result, TickRate rate) {
    constexpr const char* kColumns = "  {:<10}{:>6}{:>15}{:>9}";
    std::string text =
        fmt::format("{}{}: {} a bot, from seed {}\n", printable(result.game),
                    result.difficulty ? fmt::format(" is {}", to_string(*result.difficulty)) : "",
                    counted(result.runs, "game"), printable(result.seed));
    text += fmt::format(kColumns, "bot", "wins", "95% interval", "stalled");
    text += result.level ? "  home hp   leaks\n" : "   length\n";
    for (const balance::BotResult& bot : result.bots) {
        const auto [wins, low, high] = bot.win_rate;
        text += fmt::format(kColumns, printable(bot.name), rate_percent(wins),
                            rate_percent(low) + " to " + rate_percent(high), bot.stalled);
        text += bot.details ? fmt::format("{:>9.1f}{:>8.1f}\n", bot.details->home_hp, bot.details->leaks)
                            : fmt::format("{:>9}\n", clock_time({std::llround(bot.ticks)}, rate));
    }
    return text;
}

std::span<const balance::WaveTotals> waves_of(const balance::BotResult& bot) {
    return bot.details ? bot.details->waves : std::span<const balance::WaveTotals>();
}

/// All of them if they are few, and otherwise those that cost most.
std::set<std::int64_t> waves_to_show(const BalanceResult& result) {
    std::map<std::int64_t, double> costs;
    for (const balance::BotResult& bot : result.bots) {
        for (const balance::WaveTotals& wave : waves_of(bot)) costs[wave.wave] += wave.home_hp_lost;
    }
    std::vector<std::pair<std::int64_t, double>> ranked(costs.begin(), costs.end());
    std::ranges::sort(ranked, {}, [](const auto& wave) { return std::pair(-wave.second, wave.first); });
    std::set<std::int64_t> shown;
    for (std::size_t i = 0; i < std::min(ranked.size(), kMostWaves); ++i) shown.insert(ranked[i].first);
    return shown;
}

/// The largest few.
std::string describe_counts(balance::NamedCounts counts) {
    constexpr std::size_t kMostCounts = 5;
    std::ranges::sort(counts, [](const auto& a, const auto& b) {
        return std::tie(b.second, a.first) < std::tie(a.second, b.first);
    });
    std::string text;
    for (std::size_t i = 0; i < std::min(counts.size(), kMostCounts); ++i)
        text += fmt::format("{}{} ({})", i > 0 ? ", " : "", printable(counts[i].first), counts[i].second);
    return counts.size() > kMostCounts ? text + ", ..." : text;
}

std::string describe_waves(const BalanceResult& result, const balance::LevelDetails& level) {
    const std::set<std::int64_t> shown = waves_to_show(result);
    const bool is_cut = shown.size() == kMostWaves && level.waves > std::ssize(shown);
    const auto table = [&](std::string_view title, const auto& cell_of) {
        std::string text =
            fmt::format("\n{}{}\n  {:<10}", title,
                        is_cut ? fmt::format(", for the {} costliest waves", kMostWaves) : "", "wave");
        for (const std::int64_t wave : shown) text += fmt::format(" {:>5}", wave);
        for (const balance::BotResult& bot : result.bots) {
            text += fmt::format("\n  {:<10}", printable(bot.name));
            for (const balance::WaveTotals& wave : waves_of(bot)) {
                if (shown.contains(wave.wave)) text += fmt::format(" {:>5}", cell_of(wave));
            }
        }
        return text + '\n';
    };
    return table("Games lost in each wave", [](const balance::WaveTotals& wave) { return wave.losses; }) +
           table(fmt::format("Home hp lost of {}, by the games that reach a wave", level.home_hp),
                 [](const balance::WaveTotals& wave) {
                     return fmt::format("{:.1f}", wave.home_hp_lost / static_cast<double>(wave.reached));
                 });
}

std::string describe_leaks(const BalanceResult& result) {
    const auto bot = std::ranges::find(result.bots, result.closest_bot, &balance::BotResult::name);
    if (bot == result.bots.end() || !bot->details || bot->details->leaks == 0) return {};
    return fmt::format("\nWhat leaks in {}'s games\n  enemies:      {}\n  spawn points: {}\n",
                       printable(bot->name), describe_counts(bot->details->leaks_by_enemy),
                       describe_counts(bot->details->leaks_by_point));
}

std::string describe_towers(std::span<const balance::TowerTrial> towers) {
    if (towers.empty()) return {};
    std::string text = "\nDamage per coin of one tower that faces the level alone\n  level     ";
    for (const balance::TowerLevel& level : towers.front().levels) text += fmt::format("{:>7}", level.level);
    for (const balance::TowerTrial& tower : towers) {
        text += fmt::format("\n  {:<10}", printable(tower.kind));
        for (const balance::TowerLevel& level : tower.levels)
            text += level.damage_per_coin ? fmt::format(" {:>6.1f}", *level.damage_per_coin) : "   free";
    }
    return text + '\n';
}

std::string describe_sweep(const balance::Sweep& sweep, std::span<const balance::BotResult> bots) {
    const std::string keys = join(sweep.axes, " and ", &balance::SweepAxis::key);
    std::string text = fmt::format("\nWins by {}\n{:{}}", printable(keys), "", 10 * sweep.axes.size());
    for (const balance::BotResult& bot : bots) text += fmt::format(" {:>8}", printable(bot.name));
    bool has_stalls = false;
    for (const balance::SweepPoint& point : sweep.points) {
        text += '\n';
        for (const double value : point.values) text += fmt::format(" {:>9}", value);
        for (const balance::SweptBot& bot : point.bots) {
            has_stalls = has_stalls || bot.stalled > 0;
            text += fmt::format("{:>9}", (bot.stalled > 0 ? "*" : "") + rate_percent(bot.win_rate.value));
        }
    }
    return text + (has_stalls ? "\n  * Some games stalled, and count as no win.\n" : "\n");
}

std::string describe_typical(std::string_view outcome, const balance::TypicalGame& game, TickRate rate) {
    const std::string score =
        game.score ? fmt::format(" in wave {}, with {} home hp", game.score->wave, game.score->home_hp) : "";
    return printable(fmt::format("a typical {}: {} at {}{}: {}", outcome, game.bot,
                                 clock_time(game.tick, rate), score, game.file.value_or(game.rerun)));
}

std::string describe_solution(const balance::Solution& solution) {
    const std::string plays = counted(solution.plays, "play");
    if (!solution.found)
        return fmt::format(
            "no win was found in {}, which does not prove that there is none; the best got to wave {}", plays,
            solution.wave);
    return fmt::format("the best win of {} keeps {} home hp{}: {}", plays, solution.home_hp,
                       solution.stopped_by == balance::SearchEnd::flawless ? ", which is all" : "",
                       printable(solution.file.value_or("")));
}

std::string describe_requirement(const balance::RequirementResult& requirement) {
    return printable(fmt::format("{}: {} (it is {})", requirement.met ? "met" : "NOT MET", requirement.check,
                                 requirement.found));
}

std::string describe_balance(const BalanceResult& result, TickRate rate) {
    std::string text = describe_bots(result, rate);
    if (result.level)
        text += describe_waves(result, *result.level) + describe_leaks(result) +
                describe_towers(result.level->towers);
    if (result.sweep) text += describe_sweep(*result.sweep, result.bots);
    if (!result.findings.empty()) text += "\nWorth a look\n";
    for (const balance::Finding& finding : result.findings)
        text += printable(fmt::format("  {} [{}]", finding.message, finding.code)) + '\n';

    std::string ending;
    if (result.typical_win) ending += describe_typical("win", *result.typical_win, rate) + '\n';
    if (result.typical_loss) ending += describe_typical("loss", *result.typical_loss, rate) + '\n';
    if (result.solution) ending += describe_solution(*result.solution) + '\n';
    for (const balance::RequirementResult& one : result.requirements)
        ending += describe_requirement(one) + '\n';
    return ending.empty() ? text : text + '\n' + ending;
}

TestSuite balance_tests(const ResultHeader& header, const BalanceResult& result) {
    TestSuite suite{"redoubt.balance", printable(header.build)};
    const auto add = [&](const std::string& name, bool holds, std::string message) {
        TestCase& test = suite.cases.emplace_back(TestCase{.name = printable(result.game + ": " + name)});
        if (holds) return;
        test.verdict = TestCase::Verdict::failure;
        test.type = "balance";
        test.message = std::move(message);
        test.details = describe_bots(result, header.tick_rate());
    };
    for (const balance::RequirementResult& one : result.requirements)
        add(one.check, one.met, describe_requirement(one));
    if (result.solution) add("a win is found", result.solution->found, describe_solution(*result.solution));
    if (suite.cases.empty()) add("it is played", true, {});
    return suite;
}

}  // namespace

Forms forms_of(const BalanceResult& result) {
    Forms forms = plain_forms(result, describe_balance);
    forms.text = [&result](const ResultHeader& header, console::Style /*style*/) {
        // The ignored keys, which every text begins with, say the same more briefly.
        return (header.ignored_keys.empty() ? describe_unsimulated(result) : "") +
               describe_balance(result, header.tick_rate());
    };
    forms.page = [&result](const ResultHeader& header) {
        return Page{"balance", fmt::format("{}: each of {} bots played {} games.",
                                           header.ok ? "Passed" : "Failed", result.bots.size(), result.runs)};
    };
    forms.tests = [&result](const ResultHeader& header) { return balance_tests(header, result); };
    return forms;
}

}  // namespace redoubt::report
