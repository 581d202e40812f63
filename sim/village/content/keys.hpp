#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "sim/village/content/measure.hpp"
#include "sim/village/rules/game.hpp"

// The one table of the keys in config.json and level.json, for reading, `--set`, writing and the schemas.
namespace redoubt {

/// The sorts of object in those files. `config` and `level` are the outermost ones, and `tower` and `enemy`
/// are one kind each.
enum class Section : std::uint8_t { config, basic, player, rules, tower, bullet, enemy, level, wave, entry };

/// The part of a Game that one such object describes.
using Record =
    std::variant<Window*, HeroKind*, Settings*, TowerKind*, BulletKind*, EnemyKind*, Wave*, WaveEntry*>;
using ConstRecord = std::variant<const Window*, const HeroKind*, const Settings*, const TowerKind*,
                                 const BulletKind*, const EnemyKind*, const Wave*, const WaveEntry*>;

/// When leaving a key out deserves a warning.
enum class Expected : std::uint8_t { never, always, of_healers };

struct Key {
    std::string_view name;
    std::string_view alias;    ///< Another spelling, if there is one.
    std::string_view meaning;  ///< What an editor shows.

    // The rest is set only for the keys that hold numbers.
    Measure measure{};
    double fallback = 0;
    Expected expected = Expected::never;
    std::size_t levels = 0;  ///< How many numbers: 1, or one for each level of a tower.
    std::int64_t (*get)(ConstRecord record, std::size_t level) = nullptr;
    void (*set)(Record record, std::size_t level, std::int64_t units) = nullptr;

    bool holds_numbers() const { return levels > 0; }
};

inline constexpr std::size_t kMaxKeysInSection = 7;

/// A section's keys, in the order in which they are written.
std::span<const Key> keys_of(Section section);

/// Words that can stand for one of ours in any key.
inline constexpr std::array<std::pair<std::string_view, std::string_view>, 2> kKeySynonyms{
    {{"cooldown", "interval"}, {"radius", "range"}}};

/// The key that `name` spells, or null. Case, separators and synonyms do not matter.
const Key* find_key(Section section, std::string_view name);

/// The spelling of one of the section's keys that `name` misspells, if any.
std::optional<std::string_view> nearest_key(Section section, std::string_view name);

/// The end of a message about a key that the section does not have.
std::string suggest_key(Section section, std::string_view name);

/// Gives every number of a record its default.
void set_defaults(Section section, Record record);

/// The bullet that the tower kind with this canonical name has by default, if it has one.
std::optional<BulletKind> standard_bullet(std::string_view tower);

}  // namespace redoubt
