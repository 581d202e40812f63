#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/tools/balance/balance.hpp"
#include "sim/tools/balance/statistics.hpp"

namespace redoubt::balance {

struct BotFigure {
    std::string_view key;
    double (*of)(const BotResult& bot);
    bool is_detail = false;
    bool is_endurance = false;
};

namespace {

constexpr auto kBotFigures = std::to_array<BotFigure>({
    {"runs", [](const BotResult& bot) { return static_cast<double>(bot.runs); }},
    {"wins", [](const BotResult& bot) { return static_cast<double>(bot.wins); }},
    {"losses", [](const BotResult& bot) { return static_cast<double>(bot.losses); }},
    {"stalled", [](const BotResult& bot) { return static_cast<double>(bot.stalled); }},
    {"win_rate", [](const BotResult& bot) { return bot.win_rate.value; }},
    {"win_rate_low", [](const BotResult& bot) { return bot.win_rate.low; }},
    {"win_rate_high", [](const BotResult& bot) { return bot.win_rate.high; }},
    {"home_hp", [](const BotResult& bot) { return bot.details->home_hp; }, true},
    {"leaks", [](const BotResult& bot) { return bot.details->leaks; }, true},
    {"ticks", [](const BotResult& bot) { return bot.ticks; }},
    {"wave", [](const BotResult& bot) { return bot.endurance->wave; }, true, true},
    {"survived", [](const BotResult& bot) { return static_cast<double>(bot.endurance->survived); }, true,
     true},
});

/// The bot's result if the games that stalled had all ended one way.
BotResult with_stalls_as(std::int64_t BotResult::* ending, BotResult bot) {
    bot.*ending += bot.stalled;
    bot.win_rate = win_rate_of(bot.wins, bot.runs);
    return bot;
}

Result<const BotFigure*> parse_figure(std::string_view key, const Ruleset& rules) {
    std::vector<std::string_view> keys;
    for (const BotFigure& figure : kBotFigures) {
        if (figure.key == key && figure.is_detail && rules.parts.balance == nullptr)
            return missing_part(rules, "a balance model");
        if (figure.key == key) return &figure;
        keys.push_back(figure.key);
    }
    return usage_error("a bot has no metric {}{}", quote(key), suggest(key, keys));
}

Result<double> parse_bound(std::string_view text, const BotFigure& figure) {
    const bool is_rate = figure.key.starts_with("win_rate");
    const bool is_percent = is_rate && text.ends_with('%');
    const std::optional<double> number = parse_number(text.substr(0, text.size() - (is_percent ? 1 : 0)));
    if (!number) return usage_error("expected a number, not {}", quote(text));
    const double bound = is_percent ? *number / 100 : *number;
    if (is_rate && (bound < 0 || bound > 1))
        return usage_error("a rate is from 0 to 1, or from 0% to 100%, not {}", quote(text));
    return bound;
}

Result<double> parse_difficulty(std::string_view text) {
    constexpr auto kNames = names_of(Difficulty{});
    const auto* name = std::ranges::find(kNames, text);
    if (name != kNames.end()) return static_cast<double>(name - kNames.begin());
    return usage_error("there is no difficulty {}{}", quote(text), suggest(text, kNames));
}

}  // namespace

bool Requirement::needs_endless_level() const { return figure != nullptr && figure->is_endurance; }

RequirementResult Requirement::judge(const BalanceResult& result) const {
    if (figure == nullptr) {
        if (!result.difficulty) return {text, false, "unknown"};
        return {text, satisfies(static_cast<int>(*result.difficulty) <=> bound, comparison),
                std::string(to_string(*result.difficulty))};
    }
    const auto holds_for = [&](const BotResult& one) {
        return satisfies(figure->of(one) <=> bound, comparison);
    };
    const BotResult& played = *std::ranges::find(result.bots, bot->name, &BotResult::name);
    const std::string found = fmt::format("{:.6g}", figure->of(played));
    if (!holds_for(played)) return {text, false, found};
    if ((result.endless || holds_for(with_stalls_as(&BotResult::wins, played))) &&
        holds_for(with_stalls_as(&BotResult::losses, played)))
        return {text, true, found};
    return {text, false, fmt::format("{}, but {} of the games never ended", found, played.stalled)};
}

Result<Requirement> parse_requirement(std::string_view text, const Ruleset& rules) {
    const std::size_t at = std::min(text.size(), text.find_first_of("=!<>"));
    const auto* comparison = std::ranges::find_if(
        kComparisons, [&](std::string_view sign) { return text.substr(at).starts_with(sign); });
    const std::string key = to_lower(trim(text.substr(0, at)));
    const std::size_t dot = key.find('.');
    if (comparison == kComparisons.end() || (dot == std::string::npos && key != "difficulty"))
        return usage_error(
            "expected a check such as 'novice.win_rate >= 0.3' or 'difficulty == easy', not {}", quote(text));

    const std::string bound = to_lower(trim(text.substr(at + comparison->size())));
    Requirement requirement{fmt::format("{} {} {}", key, *comparison, bound), *comparison};
    if (key == "difficulty") {
        REDOUBT_TRY_ASSIGN(requirement.bound, parse_difficulty(bound));
        return requirement;
    }
    REDOUBT_TRY_ASSIGN(requirement.bot, find_bot(rules, key.substr(0, dot)));
    REDOUBT_TRY_ASSIGN(requirement.figure, parse_figure(key.substr(dot + 1), rules));
    REDOUBT_TRY_ASSIGN(requirement.bound, parse_bound(bound, *requirement.figure));
    return requirement;
}

}  // namespace redoubt::balance
