#include "cli/balance/requirement.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "cli/legacy/plans.hpp"
#include "core/io/text.hpp"

namespace redoubt::cli {
namespace {

using balance::kDifficultyNames;

/// The longer first, since they begin with the shorter.
constexpr std::array<std::string_view, 6> kComparisons{"==", "!=", "<=", ">=", "<", ">"};

bool holds(double value, std::string_view comparison, double bound) {
    if (comparison == "!=") return value != bound;
    if (value == bound) return comparison.ends_with('=');
    return comparison.starts_with(value < bound ? '<' : '>');
}

double rank_of(std::string_view difficulty) {
    return static_cast<double>(std::ranges::find(kDifficultyNames, difficulty) - kDifficultyNames.begin());
}

Result<const BotFigure*> parse_figure(std::string_view key) {
    std::vector<std::string_view> keys;
    for (const BotFigure& figure : kBotFigures) {
        if (figure.key == key) return &figure;
        keys.push_back(figure.key);
    }
    return usage_error(fmt::format("a bot has no figure {}{}", quote(key), suggest(key, keys)));
}

Result<double> parse_bound(std::string_view text, const BotFigure& figure) {
    const bool is_rate = figure.key.starts_with("win_rate");
    const bool is_percent = is_rate && text.ends_with('%');
    const std::optional<double> number = parse_number(text.substr(0, text.size() - (is_percent ? 1 : 0)));
    if (!number) return usage_error(fmt::format("expected a number, not {}", quote(text)));
    const double bound = is_percent ? *number / 100 : *number;
    if (is_rate && (bound < 0 || bound > 1))
        return usage_error(fmt::format("a rate is from 0 to 1, or from 0% to 100%, not {}", quote(text)));
    return bound;
}

}  // namespace

Requirement::Verdict Requirement::judge(std::span<const balance::Season> seasons,
                                        std::optional<balance::Difficulty> difficulty) const {
    if (!figure) {
        const std::string_view name = difficulty ? name_of(*difficulty) : "unknown";
        return {difficulty && holds(rank_of(name), comparison, bound), std::string(name)};
    }
    const balance::Season& season = *std::ranges::find(seasons, bot, &balance::Season::bot);
    const double value = figure->of(season);
    if (!holds(value, comparison, bound)) return {false, fmt::format("{:.6g}", value)};
    if (season.record.stalled == 0 || figure->key == "stalled") return {true, fmt::format("{:.6g}", value)};

    // A game that stalled could have ended either way.
    const auto holds_if_they_were = [&](std::int64_t balance::Record::* outcome) {
        balance::Season ended = season;
        ended.record.*outcome += std::exchange(ended.record.stalled, 0);
        return holds(figure->of(ended), comparison, bound);
    };
    if (holds_if_they_were(&balance::Record::wins) && holds_if_they_were(&balance::Record::losses))
        return {true, fmt::format("{:.6g}", value)};
    return {false, fmt::format("{:.6g}, but {} of the games stalled", value, season.record.stalled)};
}

Result<Requirement> parse_requirement(std::string_view text) {
    const std::size_t at = std::min(text.size(), text.find_first_of("=!<>"));
    const auto* comparison = std::ranges::find_if(
        kComparisons, [&](std::string_view sign) { return text.substr(at).starts_with(sign); });
    const std::string key = to_lower(trim(text.substr(0, at)));
    const std::size_t dot = key.find('.');
    if (comparison == kComparisons.end() || (dot == std::string::npos && key != "difficulty"))
        return usage_error(
            fmt::format("expected a check such as 'novice.win_rate >= 0.3' or 'difficulty == easy', not {}",
                        quote(text)));

    const std::string bound = to_lower(trim(text.substr(at + comparison->size())));
    Requirement requirement{fmt::format("{} {} {}", key, *comparison, bound), *comparison, rank_of(bound)};
    if (key == "difficulty") {
        if (std::ranges::count(kDifficultyNames, bound) > 0) return requirement;
        return usage_error(
            fmt::format("there is no difficulty {}{}", quote(bound), suggest(bound, kDifficultyNames)));
    }
    REDOUBT_TRY_ASSIGN(requirement.bot, parse_bot(key.substr(0, dot)));
    REDOUBT_TRY_ASSIGN(requirement.figure, parse_figure(key.substr(dot + 1)));
    REDOUBT_TRY_ASSIGN(requirement.bound, parse_bound(bound, *requirement.figure));
    return requirement;
}

}  // namespace redoubt::cli
