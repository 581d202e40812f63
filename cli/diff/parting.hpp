#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "cli/diff/sides.hpp"
#include "sim/analysis/diff.hpp"

namespace redoubt::cli {

inline constexpr Option kFirstPlay{"A", "", "A replay, a saved game, a game folder or a built-in game's name",
                                   Option::Count::required};
inline constexpr Option kSecondPlay{"B", "", "Another, unless --against is given"};
inline constexpr Option kPatience{"--timeout", "SECONDS", "How long the other build may take to answer (60)"};

/// The code of the error that `diff_builds` gives after an interrupt.
inline constexpr std::string_view kInterruptedCode = "interrupted";

/// Two plays, as far as they were compared.
struct Parting {
    std::array<Side, 2> sides;
    PlayDiff compared;
    std::optional<Departure> departure{};  ///< Of B from A.
    bool has_both_states = true;
};

/// Plans A or B. It stops short of a recorded crash, which playing would only repeat.
Result<RunSpec> plan_side(Invocation& call, const Option& side);

/// Compares A with the play that B names.
Result<Parting> diff_two(Invocation& call, const RunSpec& plan_a);

/// Compares this build's play with that of --against.
Result<Parting> diff_builds(const Arguments& arguments, const RunSpec& spec);

/// Writes the members of a result, `pictures` apart.
void write_parting(json::Writer& out, const Parting& parting);

}  // namespace redoubt::cli
