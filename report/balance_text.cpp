#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <vector>

#include <fmt/ranges.h>

#include "core/io/text.hpp"
#include "report/balance_towers.hpp"
#include "report/escape.hpp"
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

double mean_hp_lost(const balance::WaveTotals& wave) {
    return wave.home_hp_lost / static_cast<double>(wave.reached);
}

/// The bot whose games say most, or null if the result has no details of its games.
const balance::BotResult* closest_bot(const BalanceResult& result) {
    const auto bot = std::ranges::find(result.bots, result.closest_bot, &balance::BotResult::name);
    return result.level && bot != result.bots.end() && bot->details ? &*bot : nullptr;
}

/// One of the answers that the text and the page begin with: its topic, the answer, and what that means.
using Highlight = std::array<std::string, 3>;

/// Names by their score, which is rounded so that scores which read alike are tied.
using Ranking = std::map<double, std::vector<std::string>>;

double three_digits(double value) { return parse_number(fmt::format("{:.3g}", value)).value_or(0); }

std::string describe_names(const std::vector<std::string>& names) {
    return join_first(names, 4) + (names.size() > 1 ? " (tied)" : "");
}

Highlight endless_highlight(const balance::BotResult& bot, const balance::Endurance& endurance) {
    const std::string stopped =
        fmt::format(" Home still stood in {} of its {} when they were stopped, so it may get further.",
                    endurance.survived, counted(bot.runs, "game"));
    return {"Furthest wave", fmt::format("{}", endurance.wave_band[1]),
            fmt::format("The level is endless and cannot be won. The {} bot gets furthest, to wave {} in its "
                        "median game.{}",
                        bot.name, endurance.wave_band[1], endurance.survived > 0 ? stopped : "")};
}

Highlight difficulty_highlight(const BalanceResult& result) {
    if (const balance::BotResult* bot = closest_bot(result); bot != nullptr && bot->endurance)
        return endless_highlight(*bot, *bot->endurance);
    constexpr std::array kMeanings{"Even a bot that does not try wins at least two games in three.",
                                   "A novice wins at least two games in three.",
                                   "It takes a competent player to win two games in three.",
                                   "It takes an expert to win two games in three.",
                                   "It can be won, but no bot wins two games in three.",
                                   "No bot won a game, which does not prove that nobody can."};
    if (!result.difficulty)
        return {"Difficulty", "not rated",
                "A rating needs all the built-in bots to play, and enough games to end."};
    std::string meaning = kMeanings[static_cast<std::size_t>(*result.difficulty)];
    const auto may_win = [](const balance::BotResult& bot) { return bot.win_rate.high * 3 >= 2; };
    const auto weakest = std::ranges::find_if(result.bots, may_win);
    if (weakest != result.bots.end() && weakest->win_rate.low * 3 < 2)
        meaning += fmt::format(
            " This is uncertain, because the {} bot's true win rate may lie on either side of "
            "that. More --runs would tell.",
            weakest->name);
    return {"Difficulty", std::string(to_string(*result.difficulty)), meaning};
}

/// A wave that fewer than a tenth of the games reach is not judged.
Highlight wave_highlight(const balance::BotResult& bot, double full_hp) {
    Ranking waves{{0, {}}};
    for (const balance::WaveTotals& wave : bot.details->waves) {
        if (wave.reached * 10 >= bot.runs)
            waves[three_digits(mean_hp_lost(wave))].push_back(std::to_string(wave.wave));
    }
    const auto& [hp, names] = *waves.rbegin();
    if (hp == 0) return {"Hardest wave", "none", fmt::format("The {} bot loses no home hp.", bot.name)};
    return {"Hardest wave", describe_names(names),
            fmt::format("The {} bot loses {} of {} home hp there on average.", bot.name, hp, full_hp)};
}

/// The difficulty, the hardest wave, and the strongest and the weakest tower, as far as the result tells.
std::vector<Highlight> highlights_of(const BalanceResult& result) {
    std::vector<Highlight> all{difficulty_highlight(result)};
    if (const balance::BotResult* bot = closest_bot(result))
        all.push_back(wave_highlight(*bot, result.level->home_hp));
    Ranking towers;
    for (const auto& [kind, slows, stuns, levels] :
         result.level ? result.level->towers : std::vector<balance::TowerTrial>()) {
        if (!levels.empty())
            towers[three_digits(levels[0].damage_per_coin.value_or(levels[0].damage))].push_back(kind);
    }
    const auto add = [&](const char* topic, const Ranking::value_type& rank) {
        all.push_back({topic, describe_names(rank.second),
                       fmt::format("Alone and without upgrades, one deals {} damage per coin of its price.",
                                   rank.first)});
    };
    if (towers.empty()) return all;
    if (towers.rbegin()->first == 0)
        all.push_back({"Strongest tower", "none", "No tower deals any damage without upgrades."});
    else
        add(result.level->towers.size() == 1 ? "Only tower" : "Strongest tower", *towers.rbegin());
    if (towers.size() > 1) add("Weakest tower", *towers.begin());
    return all;
}

std::string describe_highlights(const BalanceResult& result) {
    return join(highlights_of(result), "", [](const Highlight& one) {
        return printable(fmt::format("{}: {}. {}", one[0], one[1], one[2])) + '\n';
    });
}

std::string describe_unsimulated(const BalanceResult& result) {
    if (result.unsimulated.empty()) return {};
    std::string text = "\nThese keys are not simulated, so the real game may play differently:\n";
    for (const auto& found : result.unsimulated)
        text +=
            printable(fmt::format("  {}:{}: {}", found.where.file, found.where.line, found.message)) + '\n';
    return text;
}

std::string describe_odds(const BalanceResult& result, TickRate rate) {
    constexpr const char* kColumns = "  {:<10}{:>8}{:>15}{:>13}";
    std::string text = fmt::format(kColumns, "bot", "win rate", "95% interval", "never ended");
    text += result.level ? "  mean hp left  mean leaks\n" : "  mean length\n";
    for (const balance::BotResult& bot : result.bots) {
        const auto [wins, low, high] = bot.win_rate;
        text += fmt::format(kColumns, printable(bot.name), rate_percent(wins),
                            rate_percent(low) + " to " + rate_percent(high), bot.stalled + bot.waiting);
        text += bot.details ? fmt::format("{:>14.1f}{:>12.1f}\n", bot.details->home_hp, bot.details->leaks)
                            : fmt::format("{:>13}\n", clock_time({std::llround(bot.ticks)}, rate));
    }
    return text;
}

std::string describe_endurance(const BalanceResult& result, std::int64_t last_wave, TickRate rate) {
    constexpr const char* kColumns = "  {:<10}{:>10}{:>8}{:>12}{:>10}{:>9}{:>13}\n";
    std::string text = fmt::format(kColumns, "bot", "mean wave", "median", "middle 80%", "survived",
                                   "stalled", "mean length");
    for (const balance::BotResult& bot : result.bots) {
        const auto [mean, band, survived] = bot.endurance.value_or(balance::Endurance{});
        text += fmt::format(kColumns, printable(bot.name), fmt::format("{:.1f}", mean), band[1],
                            fmt::format("{} to {}", band[0], band[2]), survived, bot.stalled,
                            clock_time({std::llround(bot.ticks)}, rate));
    }
    return text +
           fmt::format("  A game has survived if it reaches wave {} (--waves) or the time limit (--ticks).\n",
                       last_wave);
}

std::string describe_bots(const BalanceResult& result, TickRate rate) {
    std::string text =
        fmt::format("Each bot played {} of {}, starting at seed {}\n", counted(result.runs, "game"),
                    printable(result.game), printable(result.seed));
    text += result.endless ? describe_endurance(result, result.endless->last_wave, rate)
                           : describe_odds(result, rate);
    for (const balance::BotResult& bot : result.bots) {
        if (bot.waiting > 0)
            text += fmt::format("  In {}, {} did not call the next wave, which is no fault of the level.\n",
                                counted(bot.waiting, "game"), printable(bot.name));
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
    std::ranges::sort(counts, {}, [](const auto& one) { return std::pair(-one.second, one.first); });
    return join_first(counts, kMostCounts, [](const auto& one) {
        return fmt::format("{} ({})", printable(one.first), one.second);
    });
}

std::string describe_waves(const BalanceResult& result, const balance::LevelDetails& level) {
    const std::set<std::int64_t> shown = waves_to_show(result);
    const bool is_cut = shown.size() == kMostWaves && (result.endless || level.waves > std::ssize(shown));
    const auto table = [&](std::string_view title, const auto& cell_of) {
        std::string text = fmt::format(
            "\n{}{}\n  {:<10}", title,
            is_cut ? fmt::format(" (only the {} waves that cost most hp)", kMostWaves) : "", "wave");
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
           table(fmt::format("Mean home hp lost in each wave, out of {}", level.home_hp),
                 [](const balance::WaveTotals& wave) { return fmt::format("{:.1f}", mean_hp_lost(wave)); });
}

std::string describe_leaks(const BalanceResult& result) {
    const balance::BotResult* bot = closest_bot(result);
    if (bot == nullptr || bot->details->leaks == 0) return {};
    return fmt::format("\nEnemies that reached home in {}'s games\n  by kind: {}\n  by spawn point: {}\n",
                       printable(bot->name), describe_counts(bot->details->leaks_by_enemy),
                       describe_counts(bot->details->leaks_by_point));
}

std::string sweep_cell(const balance::BotResult& bot) {
    if (!bot.endurance) return rate_percent(bot.win_rate.value);
    return fmt::format("{}{:.1f}", bot.endurance->survived > 0 ? ">" : "", bot.endurance->wave);
}

/// The game as it is has a row too, if each key has one value in it.
std::string describe_sweep(const balance::Sweep& sweep, std::span<const balance::BotResult> bots,
                           bool is_endless) {
    std::map<std::vector<double>, std::span<const balance::BotResult>> rows;
    for (const balance::SweepPoint& point : sweep.points) rows[point.values] = point.bots;
    std::vector<double> today;
    const std::string keys = join(sweep.axes, " and ", [&](const balance::SweepAxis& axis) {
        if (axis.current.size() == 1) today.push_back(*axis.current.begin());
        if (axis.current.size() <= 1) return printable(axis.key);
        return fmt::format("{} (today {} to {}, by tower level)", printable(axis.key), *axis.current.begin(),
                           *axis.current.rbegin());
    });
    if (today.size() == sweep.axes.size()) rows[today] = bots;
    std::string text = fmt::format("\n{} by {}\n{:{}}", is_endless ? "Mean wave reached" : "Win rate", keys,
                                   "", 10 * sweep.axes.size());
    for (const balance::BotResult& bot : bots) text += fmt::format(" {:>8}", printable(bot.name));
    bool has_stalls = false;
    bool has_survivors = false;
    for (const auto& [values, swept] : rows) {
        text += fmt::format("\n {:>9}", fmt::join(values, " "));
        for (const balance::BotResult& bot : swept) {
            has_stalls = has_stalls || bot.stalled > 0;
            has_survivors = has_survivors || (bot.endurance && bot.endurance->survived > 0);
            text += fmt::format("{:>9}", (bot.stalled > 0 ? "*" : "") + sweep_cell(bot));
        }
        if (values == today) text += "  <- today";
    }
    if (has_survivors) text += "\n  > Some games were stopped with home still standing.";
    if (has_stalls)
        text += is_endless ? "\n  * Some games stalled."
                           : "\n  * Some games never ended. They do not count as wins.";
    return text + '\n';
}

std::string describe_typical(std::string_view outcome, const balance::TypicalGame& game, TickRate rate) {
    const std::string score =
        game.score ? fmt::format(" in wave {}, with {} home hp left", game.score->wave, game.score->home_hp)
                   : "";
    return printable(fmt::format("A typical {}, by {} after {}{}: {}", outcome, game.bot,
                                 clock_time(game.tick, rate), score, game.file.value_or(game.rerun)));
}

std::string describe_solution(const balance::Solution& solution, bool is_endless) {
    const std::string plays = counted(solution.plays, "play");
    if (is_endless)
        return fmt::format("The best of {} reaches wave {} with {} home hp left: {}", plays, solution.wave,
                           solution.home_hp, printable(solution.file.value_or("")));
    if (!solution.found)
        return fmt::format(
            "No win was found in {}, which does not prove that there is none. The best reached wave {}.",
            plays, solution.wave);
    return fmt::format("The best win found in {} keeps {} home hp{}: {}", plays, solution.home_hp,
                       solution.stopped_by == balance::SearchEnd::flawless ? ", which is all of it" : "",
                       printable(solution.file.value_or("")));
}

std::string describe_requirement(const balance::RequirementResult& requirement) {
    return printable(fmt::format("{}: {} (it is {})", requirement.met ? "met" : "NOT MET", requirement.check,
                                 requirement.found));
}

std::string describe_balance(const BalanceResult& result, const ResultHeader& header) {
    const TickRate rate = header.tick_rate();
    std::string text = describe_highlights(result);
    // The ignored keys, which every text begins with, say the same more briefly.
    if (header.ignored_keys.empty()) text += describe_unsimulated(result);
    text += '\n' + describe_bots(result, rate);
    if (result.level)
        text += describe_waves(result, *result.level) + describe_leaks(result) +
                describe_tower_trials(*result.level);
    if (result.sweep) text += describe_sweep(*result.sweep, result.bots, result.endless.has_value());
    if (!result.findings.empty()) text += "\nPossible problems\n";
    for (const balance::Finding& finding : result.findings)
        text += printable(fmt::format("  {} [{}]", finding.message, finding.code)) + '\n';

    std::string ending;
    if (result.typical_win) ending += describe_typical("win", *result.typical_win, rate) + '\n';
    if (result.typical_loss) ending += describe_typical("loss", *result.typical_loss, rate) + '\n';
    if (result.solution) ending += describe_solution(*result.solution, result.endless.has_value()) + '\n';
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
    if (result.solution && !result.endless)
        add("a win is found", result.solution->found, describe_solution(*result.solution, false));
    if (suite.cases.empty()) add("it is played", true, {});
    return suite;
}

}  // namespace

Forms forms_of(const BalanceResult& result) {
    Forms forms = plain_forms(result, describe_balance);
    forms.page = [&result](const ResultHeader& header) {
        // The page gets the same words as the text, also for a result that an older version stored.
        const auto with_highlights = [&result](std::string_view json) {
            return R"({"highlights":)" + json::to_text(highlights_of(result)) + ',' +
                   std::string(json.substr(json.find('{') + 1));
        };
        return Page{"balance", (header.ok ? "" : "Failed. ") + xml_text(describe_highlights(result)),
                    with_highlights};
    };
    forms.tests = [&result](const ResultHeader& header) { return balance_tests(header, result); };
    return forms;
}

}  // namespace redoubt::report
