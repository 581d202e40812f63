#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sim/interface/state.hpp"

namespace redoubt {

class Simulation;

/// Where a state has the player's own figure, if its game has one.
inline constexpr std::string_view kHeroPath = "hero";

/// Why a path that has been checked gives null.
inline constexpr std::string_view kNoSuchEntity = "that entity does not exist";
inline constexpr std::string_view kIsNull = "it is null";

/// A path into a state, taken apart. It is "field", "owner.field", "owner[key]" or "owner[key].field", as in
/// "coins", "hero.mana", "enemies.count" or "enemies[37].hp".
struct StatePath {
    explicit StatePath(std::string path);

    std::string text;
    std::string owner{};
    std::optional<std::string> key{};
    std::string field{};
};

/// Reads one value of a running simulation, at a path that has been checked.
struct Probe {
    std::string path;
    bool is_number = true;

    /// Null if the value's entity does not exist now.
    std::function<Value(const Simulation& simulation)> read{};

    /// Reads a word that a user wrote as a value of this path, rounded as the simulation would keep it.
    std::function<Result<Value>(std::string_view word)> parse{};

    /// Set if the path could not be checked beforehand. It says why `read` gives null now.
    std::function<std::string(const Simulation& simulation)> explain_null{};
};

/// A probe of a whole number that is read with `read`.
Probe count_probe(std::string path, std::function<Value(const Simulation&)> read);

/// The error for a path that leads nowhere. It suggests the nearest to `name` among `known`.
Diagnostic unknown_path(const StatePath& path, std::string_view name,
                        std::span<const std::string_view> known);

/// The error for a path into a list that is neither its count nor a field of one entity.
Diagnostic bad_list_path(const StatePath& path);

/// Reads a word as the value that it looks like.
Result<Value> parse_any_value(std::string_view word);

/// The value at a path, which may go on into arrays and objects, as in "creeps[3].route[0].x". Null if there
/// is none.
Value find_value(const GameState& state, std::string_view path);

/// Why there is none, such as "the state has no 'gld'; did you mean 'gold'?".
std::string explain_missing(const GameState& state, std::string_view path);

/// A probe that works on any simulation, by taking its whole state. `sample` says which paths there are.
Result<Probe> probe_whole_state(const GameState& sample, const StatePath& path);

}  // namespace redoubt
