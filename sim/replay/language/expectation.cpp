#include "sim/replay/language/expectation.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/interface/time.hpp"
#include "sim/replay/playthrough.hpp"

namespace redoubt {
namespace {

using When = Expectation::When;

constexpr std::string_view kRefusedPath = "refused";

Result<> parse_when(Words& words, TickRate rate, Expectation& expectation) {
    const std::string word = to_lower(words.next());
    if (word == "always" || word == "end") {
        expectation.when = word == "end" ? When::end : When::always;
        return {};
    }
    const Result<Tick> tick = parse_time(word, rate);
    if (!tick && tick.error().code == "bad-time")
        return words.error(
            "bad-time",
            fmt::format(
                "an expectation starts with always, end or a time such as 150 (ticks), 2.5s or 1:23, not {}",
                quote(word)));
    REDOUBT_TRY_ASSIGN(expectation.tick, words.placed(tick));
    return {};
}

Result<std::string_view> parse_comparison(Words& words, const Probe& probe) {
    const std::string_view word = words.next_token();
    const auto* const comparison = std::ranges::find(kComparisons, word);
    if (comparison == kComparisons.end())
        return words.error("bad-command", fmt::format("expected ==, !=, <, <=, > or >= after {}, not {}",
                                                      probe.path, quote(word)));
    if (word != "==" && word != "!=" && !probe.is_number)
        return words.error("bad-command",
                           fmt::format("{} is not a number, so it takes only == and !=", probe.path));
    return *comparison;
}

std::string condition_text(const Expectation& expectation) {
    return fmt::format("{} {} {}", expectation.probe.path, expectation.comparison,
                       to_string(expectation.value));
}

Result<Value> parse_hash_value(std::string_view word) {
    if (const std::optional<Hash> hash = parse_hex(word)) return Value(to_hex(*hash));
    return Diagnostic{"bad-value", fmt::format("expected a hash of 16 hex digits, not {}", quote(word))};
}

}  // namespace

Result<Probe> parse_probe(const GameDefinition& game, std::string_view path) {
    const std::string lower = to_lower(path);
    if (lower == kRefusedPath) return count_probe(lower, nullptr);
    if (lower != "hash") return game.probe(path);
    return Probe{lower, false,
                 [](const Simulation& simulation) { return Value(to_hex(simulation.hash().whole())); },
                 parse_hash_value};
}

Value read_probe(const Probe& probe, const Playthrough& play) {
    return probe.path == kRefusedPath ? Value(play.refused()) : probe.read(play.simulation());
}

Result<Expectation> parse_expectation(const GameDefinition& game, Words words, std::string_view usage) {
    Expectation expectation;
    REDOUBT_TRY(parse_when(words, game.tick_rate(), expectation));
    if (to_lower(words.peek()) == "expect") words.next();

    const std::string_view key = words.next_token();
    if (key.empty())
        return words.error("bad-command", fmt::format("the key is missing; the form is: {}", usage));
    REDOUBT_TRY_ASSIGN(expectation.probe, words.placed(parse_probe(game, key)));
    REDOUBT_TRY_ASSIGN(expectation.comparison, parse_comparison(words, expectation.probe));
    const std::string_view value = words.next();
    if (value.empty())
        return words.error("bad-command", fmt::format("the value is missing; the form is: {}", usage));
    REDOUBT_TRY_ASSIGN(expectation.value, words.placed(expectation.probe.parse(unquoted(value))));
    REDOUBT_TRY(words.expect_end(usage));
    return expectation;
}

std::string to_string(const Expectation& expectation) {
    std::string when = std::to_string(expectation.tick.raw);
    if (expectation.when != When::at_tick) when = expectation.when == When::end ? "end" : "always";
    return fmt::format("{} expect {}", when, condition_text(expectation));
}

bool Expectation::operator==(const Expectation& other) const { return to_string(*this) == to_string(other); }

std::optional<std::string> judge(const Expectation& expectation, const Playthrough& play) {
    const Value actual = read_probe(expectation.probe, play);
    const std::partial_ordering order = actual <=> expectation.value;
    // A value of another type is a typo, such as the letter O for a zero, and must not pass for "!=".
    const bool is_comparable = order != std::partial_ordering::unordered;
    if (is_comparable && satisfies(order, expectation.comparison)) return std::nullopt;
    const auto& explain_null = expectation.probe.explain_null;
    std::string found = "it is " + to_string(actual) + (is_comparable ? "" : ", which is of another type");
    if (actual.is_null()) found = explain_null ? explain_null(play.simulation()) : std::string(kNoSuchEntity);
    return fmt::format("expected {}, but {}", condition_text(expectation), found);
}

std::string describe_never_reached(const Expectation& expectation, Tick now) {
    return fmt::format("'{}' {}: the play {} at tick {}", to_string(expectation), kNeverCameDue,
                       expectation.tick < now ? "starts" : "ended", now.raw);
}

}  // namespace redoubt
