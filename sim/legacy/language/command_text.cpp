#include "sim/legacy/language/command_text.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/interface/time.hpp"
#include "sim/legacy/field.hpp"
#include "sim/legacy/language/value_text.hpp"
#include "sim/village/content/names.hpp"

namespace redoubt::inline legacy {
namespace {

Notation notation_of(ArgumentType type) {
    switch (type) {
        case ArgumentType::tower_kind: return kNotation<TowerKindId>;
        case ArgumentType::enemy_kind: return kNotation<EnemyKindId>;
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
        default: return parse_value(game, notation_of(type), word);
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
        if (!has_two_words || known.name.starts_with(name.substr(0, name.find(' '))))
            names.push_back(known.name);
    }
    if (!has_two_words) names.emplace_back("expect");
    return words.error("unknown-command",
                       fmt::format("unknown command {}{}", quote(trim(name)), suggest(name, names)));
}

std::string usage_of(const CommandSpec& spec) {
    return std::string(trim(fmt::format("{} {}", spec.name, spec.usage)));
}

}  // namespace

Result<Command> parse_command(const Game& game, Words words) {
    Command command;
    REDOUBT_TRY_ASSIGN(command.verb, parse_verb(words));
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

Result<TimedCommand> parse_timed_command(const Game& game, Words words) {
    const std::string_view time = words.next();
    REDOUBT_TRY_ASSIGN(const Tick tick, words.placed(parse_time(time)));
    REDOUBT_TRY_ASSIGN(const Command command, parse_command(game, words));
    return TimedCommand{tick, command};
}

std::string to_string(const Game& game, const Command& command) {
    const CommandSpec& spec = command.spec();
    std::string text(spec.name);
    for (std::size_t i = 0; i < kMaxArguments && spec.arguments[i] != ArgumentType::none; ++i) {
        const std::int64_t value = command.arguments[i];
        text += ' ';
        if (spec.arguments[i] == ArgumentType::on_off)
            text += value != 0 ? "on" : "off";
        else
            text += to_string(game, FieldValue{value, notation_of(spec.arguments[i])});
    }
    return text;
}

std::string to_string(const Game& game, const TimedCommand& timed) {
    return fmt::format("{} {}", timed.tick.raw, to_string(game, timed.command));
}

}  // namespace redoubt::inline legacy
