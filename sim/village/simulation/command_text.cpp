#include "sim/village/simulation/command_text.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/village/simulation/field.hpp"

namespace redoubt {
namespace {

Notation notation_of(ArgumentType type) {
    switch (type) {
        case ArgumentType::tower_kind: return kNotation<TowerKindId>;
        case ArgumentType::enemy_kind: return kNotation<EnemyKindId>;
        case ArgumentType::targeting: return kNotation<Targeting>;
        case ArgumentType::length: return kNotation<Length>;
        case ArgumentType::hp: return kNotation<Hp>;
        default: return {};
    }
}

/// For a number too large even to keep. One that fits is the rules' to refuse.
Diagnostic past_limit(std::string_view word, ArgumentType type) {
    return {"limit", fmt::format("{} is past the limit of {}", quote(word),
                                 type == ArgumentType::count ? "2,000,000 enemies alive" : "1,000,000,000")};
}

Result<std::int64_t> parse_argument(const Game& game, ArgumentType type, std::string_view word) {
    const auto expected = [&](std::string_view what) {
        return Diagnostic{"bad-command", fmt::format("expected {}, not {}", what, quote(word))};
    };
    const std::optional<std::int64_t> integer = parse_integer(word);
    switch (type) {
        case ArgumentType::integer:
        case ArgumentType::count:
            if (integer) return *integer;
            if (std::abs(parse_number(word).value_or(0)) > kMaxAmount) return past_limit(word, type);
            return expected("a whole number");
        case ArgumentType::sign:
            if (!integer || *integer < -1 || *integer > 1) return expected("-1, 0 or 1");
            return *integer;
        case ArgumentType::on_off:
            if (to_lower(word) != "on" && to_lower(word) != "off") return expected("on or off");
            return to_lower(word) == "on" ? 1 : 0;
        default: return parse_field(game, notation_of(type), word);
    }
}

/// Reads a command's name, which has two words if the table has no command of just the first.
Result<Verb> parse_verb(Words& words) {
    std::string name = to_lower(words.next());
    if (name.empty()) return words.error("bad-command", "the command is missing");
    if (name == "expect")
        return words.error(
            "bad-command",
            "'expect' is a check, not a command; in a replay it goes in the header's 'expect'");
    const auto continues = [&](const CommandSpec& spec) { return spec.name.starts_with(name + ' '); };
    const auto* spec = std::ranges::find(kCommands, name, &CommandSpec::name);
    if (spec == kCommands.end() && std::ranges::any_of(kCommands, continues)) {
        name += ' ' + to_lower(words.next());
        spec = std::ranges::find(kCommands, name, &CommandSpec::name);
    }
    if (spec != kCommands.end()) return static_cast<Verb>(spec - kCommands.begin());

    const bool has_two_words = name.find(' ') != std::string::npos;
    std::vector<std::string_view> names;
    for (const CommandSpec& known : kCommands) {
        if (std::ranges::count(names, known.name) == 0 &&
            (!has_two_words || known.name.starts_with(name.substr(0, name.find(' ')))))
            names.push_back(known.name);
    }
    if (!has_two_words) names.emplace_back("expect");
    return words.error("unknown-command",
                       fmt::format("unknown command {}{}", quote(trim(name)), suggest(name, names)));
}

/// Whether the arguments of an `upgrade` are meant as a tile. A kind's name may be a number too.
bool is_tile(const Game& game, Words words) {
    const std::string_view first = words.next();
    const bool has_more = !words.peek().empty();
    if (parse_number(first)) return has_more || std::ranges::count(game.towers, first, &TowerKind::name) == 0;
    // Words that fit neither form get the error of the form that this game accepts.
    return game.settings.upgrades == UpgradeRule::tower &&
           (has_more || !parse_field(game, kNotation<TowerKindId>, first));
}

std::string usage_of(const CommandSpec& spec) {
    return std::string(trim(fmt::format("{} {}", spec.name, spec.usage)));
}

}  // namespace

Result<Command> parse_command(const Game& game, Words words) {
    Command command;
    REDOUBT_TRY_ASSIGN(command.verb, parse_verb(words));
    if (command.verb == Verb::upgrade && is_tile(game, words)) command.verb = Verb::upgrade_tower;
    const CommandSpec& spec = command.spec();
    for (std::size_t i = 0; i < kMaxArguments && spec.arguments[i] != ArgumentType::none; ++i) {
        std::string_view word = words.next();
        if (word.empty() && spec.arguments[i] == ArgumentType::count) word = "1";
        if (word.empty())
            return words.error("bad-command",
                               fmt::format("an argument is missing; the form is: {}", usage_of(spec)));
        REDOUBT_TRY_ASSIGN(command.arguments[i], words.placed(parse_argument(game, spec.arguments[i], word)));
    }
    if (!words.peek().empty()) REDOUBT_TRY(words.expect_end(usage_of(spec)));
    return command;
}

GameCommand to_game_command(const Game& game, const Command& command) {
    const CommandSpec& spec = command.spec();
    std::string text(spec.name);
    for (std::size_t i = 0; i < kMaxArguments && spec.arguments[i] != ArgumentType::none; ++i) {
        const std::int64_t value = command.arguments[i];
        text += ' ';
        if (spec.arguments[i] == ArgumentType::on_off)
            text += value != 0 ? "on" : "off";
        else
            text += to_string(to_value(game, notation_of(spec.arguments[i]), value));
    }
    const auto [first, second, third] = command.arguments;
    return {std::move(text), {to_raw(command.verb), first, second, third}, spec.cheat};
}

Command to_command(const GameCommand& command) {
    const auto [verb, first, second, third] = command.parsed;
    return {static_cast<Verb>(verb), {first, second, third}};
}

}  // namespace redoubt
