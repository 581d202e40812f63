#include "sim/analysis/balance/findings.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace redoubt::balance {
namespace {

/// A spike costs at least this share of home, and so many times as much as any wave before it. One that costs
/// less than half of home must also cost twice as much as the next, or it is only the start of the real game.
constexpr double kSpikeShare = 0.25;
constexpr double kSpikeRise = 3;

/// A wave's toll counts only if one game in so many got that far.
constexpr std::int64_t kRarestReach = 10;

/// Towers within these factors of each other are level, and clearly apart.
constexpr double kLevel = 1.05;
constexpr double kApart = 1.15;

double share_of_home(const Season& season, const Season::WaveToll& toll) {
    return toll.reached == 0
               ? 0
               : toll.home_hp / static_cast<double>(toll.reached) / whole_hp(season.game->settings.home_hp);
}

double hp_of_wave(const Game& game, std::size_t index) {
    double sum = 0;
    for (const WaveEntry& entry : game.waves[index].entries) sum += whole_hp(game.kind(entry.enemy).hp);
    return sum;
}

/// The indices of the waves that are spikes for a bot.
std::vector<std::size_t> spikes_of(const Season& season) {
    const Game& game = *season.game;
    std::vector<std::size_t> spikes;
    double worst = 0;
    for (std::size_t i = 0;
         i < season.waves.size() && season.waves[i].reached * kRarestReach >= season.record.runs(); ++i) {
        const double share = share_of_home(season, season.waves[i]);
        // Nothing comes before the first wave, so that one is set against the hp of the second.
        const bool stands_out = i > 0 ? share >= kSpikeRise * worst
                                      : game.waves.size() > 1 && hp_of_wave(game, 0) > hp_of_wave(game, 1);
        const bool is_peak = share >= 0.5 || i + 1 == season.waves.size() ||
                             share >= 2 * share_of_home(season, season.waves[i + 1]);
        if (share >= kSpikeShare && stands_out && is_peak) spikes.push_back(i);
        worst = std::max(worst, share);
    }
    return spikes;
}

void find_spikes(std::span<const Season> seasons, std::vector<Finding>& findings) {
    std::map<std::size_t, std::string> tolls;
    for (const Season& season : seasons) {
        if (season.bot->skill < BotKind::kNovice) continue;
        for (const std::size_t wave : spikes_of(season)) {
            std::string& text = tolls[wave];
            text += fmt::format("{}{} {:.0f}%", text.empty() ? "" : ", ", season.bot->name,
                                100 * share_of_home(season, season.waves[wave]));
        }
    }
    for (const auto& [index, toll] : tolls) {
        findings.push_back(
            {kSpike,
             fmt::format("wave {} is far harder than those around it; of home it costs {}", index + 1, toll),
             static_cast<std::int64_t>(index) + 1});
    }
}

/// Damage per coin, with a free tower taken to cost one.
double value_of(const TowerKind& kind, const TowerTrial& trial, int level) {
    return whole_hp(trial[level]) / static_cast<double>(std::max<std::int64_t>(1, kind.cost[level].raw));
}

/// How many times as much damage per coin `a` gives as `b`, if there is never a reason to build `b` instead.
std::optional<double> dominance(const Game& game, std::span<const TowerTrial> trials, std::size_t a,
                                std::size_t b) {
    const TowerKind& better = game.towers[a];
    const TowerKind& worse = game.towers[b];
    const Slow slow = worse.bullet.slow;
    if (slow.amount > Speed{} &&
        (better.bullet.slow.amount < slow.amount || better.bullet.slow.duration < slow.duration))
        return std::nullopt;
    double better_sum = 0;
    double worse_sum = 0;
    for (int level = 0; level < kTowerLevels; ++level) {
        const double better_value = value_of(better, trials[a], level);
        const double worse_value = value_of(worse, trials[b], level);
        if (better.cost[level] > worse.cost[level] || better_value * kLevel < worse_value)
            return std::nullopt;
        better_sum += better_value;
        worse_sum += worse_value;
    }
    return better_sum > worse_sum * kApart ? std::optional(worse_sum > 0 ? better_sum / worse_sum : 0)
                                           : std::nullopt;
}

void find_dominated(const Game& game, std::span<const TowerTrial> trials, std::vector<Finding>& findings) {
    for (std::size_t b = 0; b < trials.size(); ++b) {
        for (std::size_t a = 0; a < trials.size(); ++a) {
            const std::optional<double> factor = dominance(game, trials, a, b);
            if (!factor) continue;
            const std::string& name = game.towers[b].name;
            const std::string lead = *factor > 0
                                         ? fmt::format("deals {:.1f} times the damage per coin", *factor)
                                         : "deals damage where it deals none";
            findings.push_back(
                {kDominated,
                 fmt::format("{} is dominated: {} never costs more, and {}", name, game.towers[a].name, lead),
                 0, name});
            break;
        }
    }
}

/// Why a level may be worse than the one below.
std::string_view blame(const TowerKind& kind, int level) {
    if (kind.damage[level] < kind.damage[level - 1]) return "its damage falls";
    if (kind.interval[level] > kind.interval[level - 1]) return "it reloads more slowly";
    if (kind.range[level] < kind.range[level - 1]) return "its range shrinks";
    if (kind.range[level] > kind.range[level - 1])
        return "its longer range has it fire at enemies that step aside";
    return {};
}

void find_worse_upgrades(const TowerKind& kind, const TowerTrial& trial, std::vector<Finding>& findings) {
    for (int level = 1; level < kTowerLevels; ++level) {
        const double before = whole_hp(trial[level - 1]);
        const double after = whole_hp(trial[level]);
        const std::string_view cause = blame(kind, level);
        const bool is_same = cause.empty() && kind.damage[level] == kind.damage[level - 1] &&
                             kind.interval[level] == kind.interval[level - 1];
        std::string harm;
        if (after * kLevel < before && !cause.empty())
            harm = fmt::format("makes it deal {:.0f}% less: {}", 100 * (1 - after / before), cause);
        else if (is_same && kind.cost[level] > kind.cost[level - 1])
            harm = "only makes new towers dearer";
        if (harm.empty()) continue;
        findings.push_back({kWorseUpgrade, fmt::format("upgrading {} to level {} {}", kind.name, level, harm),
                            0, kind.name, level});
    }
}

void find_stalls(const Season& season, std::vector<Finding>& findings) {
    const std::optional<Finish> example = season.typical(Outcome::running);
    if (!example) return;
    findings.push_back({kStall,
                        fmt::format("{} of {}'s {} games did not end, such as that of seed {}, in wave {}",
                                    season.record.stalled, season.bot->name, season.record.runs(),
                                    example->seed, example->wave),
                        example->wave});
}

}  // namespace

std::optional<std::string_view> difficulty_of(std::span<const Season> seasons) {
    if (seasons.size() < bot_kinds().size()) return std::nullopt;
    constexpr std::array kSteps{BotKind::kNovice, BotKind::kCompetent, BotKind::kExpert};
    for (const Season& season : seasons) {
        if (season.record.wins * 3 >= season.record.runs() * 2)
            return kDifficulties[std::ranges::upper_bound(kSteps, season.bot->skill) - kSteps.begin()];
    }
    const bool is_beaten =
        std::ranges::any_of(seasons, [](const Season& season) { return season.record.wins > 0; });
    return is_beaten ? kDifficulties[kSteps.size() + 1] : kDifficulties.back();
}

std::vector<Finding> find_imbalances(const Game& game, std::span<const Season> seasons,
                                     std::span<const TowerTrial> trials) {
    std::vector<Finding> findings;
    find_spikes(seasons, findings);
    for (const Season& season : seasons) find_stalls(season, findings);
    find_dominated(game, trials, findings);
    for (std::size_t kind = 0; kind < trials.size(); ++kind)
        find_worse_upgrades(game.towers[kind], trials[kind], findings);
    return findings;
}

}  // namespace redoubt::balance
