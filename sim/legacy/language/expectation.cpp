#include "sim/legacy/language/expectation.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/interface/time.hpp"
#include "sim/legacy/language/value_text.hpp"
#include "sim/village/rules/world.hpp"

namespace redoubt::inline legacy {
namespace {

using Comparison = Expectation::Comparison;
using When = Expectation::When;

constexpr std::array<std::string_view, 6> kOperators{"==", "!=", "<", "<=", ">", ">="};
constexpr std::string_view kUsage = "TIME|always|end expect KEY OP VALUE";

Result<> parse_when(Words& words, Expectation& expectation) {
    const std::string word = to_lower(words.next());
    if (word == "always" || word == "end") {
        expectation.when = word == "end" ? When::end : When::always;
        return {};
    }
    const Result<Tick> tick = parse_time(word);
    if (!tick && tick.error().code == "bad-time")
        return words.error(
            "bad-time",
            fmt::format(
                "an expectation starts with always, end or a time such as 150 (ticks), 2.5s or 1:23, not {}",
                quote(word)));
    REDOUBT_TRY_ASSIGN(expectation.tick, words.placed(tick));
    return {};
}

Result<Comparison> parse_comparison(Words& words, const Probe& probe) {
    const std::string_view word = words.next_token();
    const auto index = std::ranges::find(kOperators, word) - kOperators.begin();
    if (index == std::ssize(kOperators))
        return words.error("bad-command", fmt::format("expected ==, !=, <, <=, > or >= after {}, not {}",
                                                      probe.path, quote(word)));
    const auto comparison = static_cast<Comparison>(index);
    if (comparison > Comparison::unequal && probe.notation.style != Notation::Style::number)
        return words.error("bad-command",
                           fmt::format("{} is not a number, so it takes only == and !=", probe.path));
    return comparison;
}

bool holds(std::int64_t actual, Comparison comparison, std::int64_t wanted) {
    switch (comparison) {
        case Comparison::equal: return actual == wanted;
        case Comparison::unequal: return actual != wanted;
        case Comparison::less: return actual < wanted;
        case Comparison::at_most: return actual <= wanted;
        case Comparison::greater: return actual > wanted;
        case Comparison::at_least: return actual >= wanted;
    }
    return false;
}

std::string condition_text(const Game& game, const Expectation& expectation) {
    return fmt::format("{} {} {}", expectation.probe.path, kOperators[to_raw(expectation.comparison)],
                       to_string(game, FieldValue{expectation.value, expectation.probe.notation}));
}

}  // namespace

Result<Expectation> parse_expectation(const Game& game, Words words) {
    Expectation expectation;
    REDOUBT_TRY(parse_when(words, expectation));
    if (to_lower(words.peek()) == "expect") words.next();

    const std::string_view key = words.next_token();
    if (key.empty())
        return words.error("bad-command", fmt::format("the key is missing; the form is: {}", kUsage));
    REDOUBT_TRY_ASSIGN(expectation.probe, words.placed(parse_probe(game, key)));
    REDOUBT_TRY_ASSIGN(expectation.comparison, parse_comparison(words, expectation.probe));
    const std::string_view value = words.next();
    if (value.empty())
        return words.error("bad-command", fmt::format("the value is missing; the form is: {}", kUsage));
    REDOUBT_TRY_ASSIGN(expectation.value, words.placed(parse_value(game, expectation.probe.notation, value)));
    REDOUBT_TRY(words.expect_end(kUsage));
    return expectation;
}

std::string to_string(const Game& game, const Expectation& expectation) {
    std::string when = std::to_string(expectation.tick.raw);
    if (expectation.when != When::at_tick) when = expectation.when == When::end ? "end" : "always";
    return fmt::format("{} expect {}", when, condition_text(game, expectation));
}

std::optional<std::string> judge(const Expectation& expectation, const World& world, std::int64_t refused) {
    const std::optional<std::int64_t> actual = expectation.probe.read(world, refused);
    if (actual && holds(*actual, expectation.comparison, expectation.value)) return std::nullopt;
    const Game& game = *world.game;
    const std::string found =
        actual ? "it is " + to_string(game, FieldValue{*actual, expectation.probe.notation})
               : "that entity does not exist";
    return fmt::format("expected {}, but {}", condition_text(game, expectation), found);
}

std::string describe_undue(const Game& game, const Expectation& expectation, Tick now) {
    return fmt::format("'{}' never came due: the play {} at tick {}", to_string(game, expectation),
                       expectation.tick < now ? "starts" : "ended", now.raw);
}

}  // namespace redoubt::inline legacy
