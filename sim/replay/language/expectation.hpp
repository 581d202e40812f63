#pragma once

#include <optional>
#include <string>

#include "sim/interface/game.hpp"

namespace redoubt {

class Playthrough;

/// A probe for a path of the game's state, or for one that every play has: "refused" and "hash".
Result<Probe> parse_probe(const GameDefinition& game, std::string_view path);

/// The value there now. Null if its entity does not exist.
Value read_probe(const Probe& probe, const Playthrough& play);

/// A check on a play, such as "always expect home_hp >= 5".
struct Expectation {
    enum class When : std::uint8_t { at_tick, always, end };

    When when = When::at_tick;
    Tick tick{};
    Probe probe{};
    std::string_view comparison = "==";  ///< One of kComparisons.
    Value value{};

    /// Whether a play that goes on past `last` has judged it by then.
    bool is_due_by(Tick last) const { return when != When::end && tick <= last; }

    bool operator==(const Expectation& other) const;
};

/// Reads a whole line of the form "TIME|always|end [expect] KEY OP VALUE". An error shows `usage`.
Result<Expectation> parse_expectation(const GameDefinition& game, Words words,
                                      std::string_view usage = "TIME|always|end expect KEY OP VALUE");

/// As a line of a script.
std::string to_string(const Expectation& expectation);

/// What is wrong, if the expectation does not hold in the play's tick.
std::optional<std::string> judge(const Expectation& expectation, const Playthrough& play);

/// What is wrong with a timed expectation whose tick is outside a play, which starts or ended at `now`.
std::string describe_never_reached(const Expectation& expectation, Tick now);

}  // namespace redoubt
