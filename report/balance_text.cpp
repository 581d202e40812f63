#include "report/balance_text.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <vector>

#include <fmt/format.h>

#include "sim/interface/wording.hpp"

namespace redoubt::report {
namespace {

/// Longer lists are left to the page.
constexpr std::size_t kMostWaves = 14;

/// It never rounds to none or to all.
std::string percent(Node rate) {
    const double rounded = std::round(100 * rate.number());
    if (rounded == 0 && rate.number() > 0) return "<1%";
    return rounded == 100 && rate.number() < 1 ? ">99%" : fmt::format("{}%", rounded);
}

/// The ignored keys, which every text begins with, say the same more briefly.
std::string describe_unsimulated(Node result) {
    if (result["ignored_keys"]) return {};
    std::string text;
    result["unsimulated"].for_each_item([&](Node found) {
        text += fmt::format("  {}:{}: {}\n", found["file"].text(), found["line"].integer(),
                            found["message"].text());
    });
    return text.empty()
               ? ""
               : "The files ask for things that are not simulated, so the real game may play otherwise:\n" +
                     text + "\n";
}

std::string describe_bots(Node result) {
    std::string text = fmt::format("{}{}: {} a bot, from seed {}\n", result["game"].text(),
                                   result["difficulty"] ? " is " + result["difficulty"].text() : "",
                                   counted(result["runs"].integer(), "game"), result["seed"].text());
    constexpr const char* kRow = "  {:<10}{:>6}{:>15}{:>9}{:>9}{:>8}\n";
    text += fmt::format(kRow, "bot", "wins", "95% interval", "stalled", "home hp", "leaks");
    result["bots"].for_each_item([&](Node bot) {
        text += fmt::format(kRow, bot["name"].text(), percent(bot["win_rate"]),
                            percent(bot["win_rate_low"]) + " to " + percent(bot["win_rate_high"]),
                            bot["stalled"].integer(), fmt::format("{:.1f}", bot["home_hp"].number()),
                            fmt::format("{:.1f}", bot["leaks"].number()));
    });
    return text;
}

/// All of them if they are few, and otherwise those that cost most.
std::set<std::int64_t> waves_to_show(Node result) {
    std::map<std::int64_t, double> costs;
    result["bots"].for_each_item([&](Node bot) {
        bot["waves"].for_each_item(
            [&](Node wave) { costs[wave["wave"].integer()] += wave["home_hp_lost"].number(); });
    });
    std::vector<std::pair<std::int64_t, double>> ranked(costs.begin(), costs.end());
    std::ranges::sort(ranked, {}, [](const auto& wave) { return std::pair(-wave.second, wave.first); });
    std::set<std::int64_t> shown;
    for (std::size_t i = 0; i < std::min(ranked.size(), kMostWaves); ++i) shown.insert(ranked[i].first);
    return shown;
}

std::string describe_waves(Node result, std::string_view title, const auto& cell_of) {
    const std::set<std::int64_t> shown = waves_to_show(result);
    const bool is_cut = shown.size() == kMostWaves && result["waves"].integer() > std::ssize(shown);
    std::string text =
        fmt::format("\n{}{}\n  {:<10}", title,
                    is_cut ? fmt::format(", for the {} costliest waves", kMostWaves) : "", "wave");
    for (const std::int64_t wave : shown) text += fmt::format(" {:>5}", wave);
    result["bots"].for_each_item([&](Node bot) {
        text += fmt::format("\n  {:<10}", bot["name"].text());
        bot["waves"].for_each_item([&](Node wave) {
            if (shown.contains(wave["wave"].integer())) text += fmt::format(" {:>5}", cell_of(wave));
        });
    });
    return text + "\n";
}

/// The largest few of an object's counts.
std::string describe_most(Node counts) {
    constexpr std::size_t kMost = 5;
    std::vector<std::pair<std::int64_t, std::string>> ranked;
    counts.for_each_member(
        [&](Node name, Node count) { ranked.emplace_back(-count.integer(), name.text()); });
    std::ranges::sort(ranked);
    std::string text;
    for (std::size_t i = 0; i < std::min(ranked.size(), kMost); ++i)
        text += fmt::format("{}{} ({})", i > 0 ? ", " : "", ranked[i].second, -ranked[i].first);
    return ranked.size() > kMost ? text + ", ..." : text;
}

std::string describe_hurt(Node result) {
    std::string text =
        describe_waves(result, "Games lost in each wave", [](Node wave) { return wave["losses"].text(); });
    text += describe_waves(
        result, fmt::format("Home hp lost of {}, by the games that reach a wave", result["home_hp"].text()),
        [](Node wave) {
            return fmt::format("{:.1f}", wave["home_hp_lost"].number() / wave["reached"].number());
        });
    result["bots"].for_each_item([&](Node bot) {
        if (bot["name"].raw() != result["closest_bot"].raw() || bot["leaks"].number() == 0) return;
        text += fmt::format("\nWhat leaks in {}'s games\n  enemies:      {}\n  spawn points: {}\n",
                            bot["name"].text(), describe_most(bot["leaks_by_enemy"]),
                            describe_most(bot["leaks_by_point"]));
    });
    return text;
}

std::string describe_towers(Node result) {
    std::string levels;
    std::string rows;
    result["towers"].for_each_item([&](Node tower) {
        levels.clear();
        rows += fmt::format("\n  {:<10}", tower["kind"].text());
        tower["levels"].for_each_item([&](Node level) {
            levels += fmt::format("{:>7}", level["level"].integer());
            rows += level["damage_per_coin"] ? fmt::format(" {:>6.1f}", level["damage_per_coin"].number())
                                             : "   free";
        });
    });
    return rows.empty()
               ? ""
               : fmt::format("\nDamage per coin of one tower that faces the level alone\n  {:<10}{}{}\n",
                             "level", levels, rows);
}

std::string describe_sweep(Node sweep) {
    if (!sweep) return {};
    std::string keys;
    sweep["axes"].for_each_item(
        [&](Node axis) { keys += (keys.empty() ? "" : " and ") + axis["key"].text(); });
    std::string names;
    std::string rows;
    bool has_stalls = false;
    sweep["points"].for_each_item([&](Node point) {
        names.clear();
        rows += "\n";
        point["values"].for_each_item([&](Node value) {
            names += fmt::format("{:>10}", "");
            rows += fmt::format(" {:>9}", value.text());
        });
        point["bots"].for_each_item([&](Node bot) {
            names += fmt::format(" {:>8}", bot["name"].text());
            const bool stalls = bot["stalled"].integer() > 0;
            has_stalls = has_stalls || stalls;
            rows += fmt::format("{:>9}", (stalls ? "*" : "") + percent(bot["win_rate"]));
        });
    });
    return fmt::format("\nWins by {}\n{}{}\n{}", keys, names, rows,
                       has_stalls ? "  * Some games stalled, and count as no win.\n" : "");
}

std::string describe_findings(Node result) {
    std::string text;
    result["findings"].for_each_item([&](Node finding) {
        text += fmt::format("  {} [{}]\n", finding["message"].text(), finding["code"].text());
    });
    return text.empty() ? "" : "\nWorth a look\n" + text;
}

std::string describe_typical(std::string_view outcome, Node game) {
    if (!game) return {};
    return fmt::format("a typical {}: {} at {} in wave {}, with {} home hp: {}\n", outcome,
                       game["bot"].text(), clock_time({game["tick"].integer()}), game["wave"].integer(),
                       game["home_hp"].text(), game[game["file"] ? "file" : "rerun"].text());
}

std::string describe_solution(Node solution) {
    const std::string plays = counted(solution["plays"].integer(), "play");
    if (!solution["found"])
        return fmt::format(
            "no win was found in {}, which does not prove that there is none; the best got to wave {}", plays,
            solution["wave"].integer());
    return fmt::format("the best win of {} keeps {} home hp{}: {}", plays, solution["home_hp"].text(),
                       solution["stopped_by"].raw() == "flawless" ? ", which is all" : "",
                       solution["file"].text());
}

std::string describe_requirement(Node requirement) {
    return fmt::format("{}: {} (it is {})", requirement["met"] ? "met" : "NOT MET",
                       requirement["check"].text(), requirement["found"].text());
}

}  // namespace

std::string describe_balance(Node result) {
    std::string ending =
        describe_typical("win", result["typical_win"]) + describe_typical("loss", result["typical_loss"]);
    if (result["solution"]) ending += describe_solution(result["solution"]) + "\n";
    result["requirements"].for_each_item([&](Node one) { ending += describe_requirement(one) + "\n"; });
    return describe_unsimulated(result) + describe_bots(result) + describe_hurt(result) +
           describe_towers(result) + describe_sweep(result["sweep"]) + describe_findings(result) +
           (ending.empty() ? "" : "\n" + ending);
}

TestSuite balance_tests(Node result) {
    TestSuite suite{"redoubt.balance", result["build"].text()};
    const auto add = [&](const std::string& name, bool holds, std::string message) {
        TestCase& test = suite.cases.emplace_back(TestCase{.name = result["game"].text() + ": " + name});
        if (holds) return;
        test.verdict = TestCase::Verdict::failure;
        test.type = "balance";
        test.message = std::move(message);
        test.details = describe_bots(result);
    };
    result["requirements"].for_each_item([&](Node one) {
        add(one["check"].text(), static_cast<bool>(one["met"]), describe_requirement(one));
    });
    if (const Node solution = result["solution"])
        add("a win is found", static_cast<bool>(solution["found"]), describe_solution(solution));
    if (suite.cases.empty()) add("it is played", true, {});
    return suite;
}

Result<Forms> reopen_balance(const StoredResult& stored) {
    const Node root = stored.root();
    REDOUBT_TRY_ASSIGN(Forms forms, untyped<describe_balance>(stored));
    forms.page = [root](const ResultHeader& header) {
        return Page{"balance",
                    fmt::format("{}: each of {} bots played {} games.", header.ok ? "Passed" : "Failed",
                                root["bots"].size(), root["runs"].integer())};
    };
    forms.tests = [root](const ResultHeader& /*header*/) { return balance_tests(root); };
    return forms;
}

}  // namespace redoubt::report
