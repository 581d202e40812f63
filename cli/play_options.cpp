#include "cli/play_options.hpp"

#include <algorithm>

#include "core/io/text.hpp"
#include "sim/interface/rules.hpp"

namespace redoubt::cli {

Result<AllowedCodes> parse_allowed(const Invocation& call) {
    const std::span<const std::string_view> warnings = call.rules().warning_codes();
    AllowedCodes allowed;
    for (const std::string_view code : call.arguments().listed(kAllow)) {
        if (std::ranges::count(call.rules().error_codes(), code) > 0)
            return usage_error("--allow: {} is an error, and only a warning can be allowed", quote(code));
        if (std::ranges::count(warnings, code) == 0)
            return usage_error("--allow: there is no warning {}{}", quote(code), suggest(code, warnings));
        allowed.emplace(code);
    }
    return allowed;
}

Result<GameOptions> parse_game_options(Invocation& call) {
    const Arguments& arguments = call.arguments();
    const std::optional<std::string> rules = arguments.text(kRules);
    if (rules && *rules != "current" && !call.rules().plays(*rules))
        return usage_error("--rules: this build has only the rules '{}', also called 'current', not {}",
                           call.rules().name(), quote(*rules));

    arguments.spell(std::array{kGame, kMap, kLevel, kConfig, kSet, kRules}, call.overrides);

    REDOUBT_TRY_ASSIGN(AllowedCodes allowed, parse_allowed(call));
    return GameOptions{.game = arguments.text(kGame),
                       .parts = {arguments.text(kMap), arguments.text(kLevel), arguments.text(kConfig),
                                 arguments.texts(kSet)},
                       .allowed = std::move(allowed),
                       .accepts_other_rules = rules.has_value()};
}

Result<PlayOptions> parse_play_options(Invocation& call, const Option& play) {
    const Arguments& arguments = call.arguments();
    const bool is_unnamed = !arguments.has(play) && !arguments.has(kLoad);
    if (is_unnamed && !call.rules().attached_name())
        return usage_error("{} is missing; try the built-in game 'meadow'", play.name());
    PlayOptions options{.play = is_unnamed ? "" : arguments.text(play),
                        .script = arguments.text(kScript),
                        .bot = arguments.text(kBot),
                        .load = arguments.text(kLoad),
                        .expectations = arguments.texts(kExpect)};
    REDOUBT_TRY_ASSIGN(options.game, parse_game_options(call));
    REDOUBT_TRY_ASSIGN(options.seed, arguments.parsed(kSeed, parse_seed));
    REDOUBT_TRY_ASSIGN(options.stop, arguments.parsed(kTicks, call.time_parser()));
    return options;
}

std::vector<std::string> spell_play(const Arguments& arguments, const Option& play) {
    std::vector<std::string> words;
    arguments.spell(std::array{play, kScript, kBot, kSeed, kTicks, kLoad}, words);
    arguments.spell(override_options().options, words);
    if (arguments.has(kSim)) arguments.spell(std::array{kAnswerTimeout, kSimMemoryLimit}, words);
    return words;
}

Result<std::vector<Moment>> parse_moments(const Invocation& call, const Option& option) {
    std::vector<Moment> moments;
    for (const std::string_view text : call.arguments().listed(option)) {
        const Result<Moment> moment = parse_moment(text, call.tick_rate);
        if (!moment) return about_flag(option.name(), moment.error());
        moments.push_back(*moment);
    }
    return moments;
}

Result<std::optional<Moment>> parse_one_moment(const Invocation& call, const Option& option) {
    if (call.arguments().listed(option).size() > 1)
        return about_flag(option.name(), {"bad-time", "expected one time, not a list"});
    REDOUBT_TRY_ASSIGN(const std::vector<Moment> moments, parse_moments(call, option));
    return moments.empty() ? std::nullopt : std::optional(moments.front());
}

Result<std::uint64_t> parse_seed(std::string_view text) {
    const std::optional<std::uint64_t> seed = parse_unsigned(text);
    if (!seed) return usage_error("expected a whole number from 0 to {}, not {}", UINT64_MAX, quote(text));
    return *seed;
}

}  // namespace redoubt::cli
