#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/result.hpp"
#include "sim/village/rules/game.hpp"

namespace redoubt {

inline constexpr std::size_t kMaxNameBytes = 64;

/// The kinds of Village Defense, by their canonical names.
inline constexpr auto kStandardEnemies =
    std::to_array<std::string_view>({"slime", "king_slime", "skeleton", "goblin", "goblin_priest"});
inline constexpr auto kStandardTowers = std::to_array<std::string_view>({"archer", "axeman", "gunner"});

/// `name` in lower case and without separators: what the spellings of one key have in common.
std::string fold(std::string_view name);

/// The one name of the kind that a file calls `name`: "king_slime" for "SlimKing", "fire_bat" for "Fire Bat".
/// Empty if `name` has no letter or digit.
std::string canonical_name(std::string_view name);

/// Finds kinds whatever the case, separators and word order of a name, and reads "slim" as "slime".
class KindIndex {
public:
    KindIndex() = default;
    explicit KindIndex(const std::vector<std::string_view>& names);

    /// Adds a kind. They are numbered from 0, in the order of these calls.
    void add(std::string_view name);

    std::optional<std::size_t> find(std::string_view name) const;

private:
    std::map<std::string, std::size_t> by_spelling_;
    std::size_t size_ = 0;
};

/// The names of enemy or tower kinds, of keys or of fields.
std::vector<std::string_view> names_of(const std::ranges::sized_range auto& items) {
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const auto& item : items) names.emplace_back(item.name);
    return names;
}

/// The end of a message about a kind that is not among `names`.
std::string suggest_kind(std::string_view name, const std::vector<std::string_view>& names);

/// The place among `names` of the kind that a user means, whatever its case, separators and word order.
/// `what` is "enemy" or "tower", for the error, which has no position and names the nearest kind.
Result<std::size_t> find_kind(std::string_view what, const std::vector<std::string_view>& names,
                              std::string_view name);

}  // namespace redoubt
