#include "sim/village/content/keys.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <type_traits>
#include <vector>

#include "core/io/text.hpp"
#include "sim/village/content/names.hpp"
#include "sim/village/rules/constants.hpp"

namespace redoubt {
namespace {

using enum Measure::Rule;
using enum Expected;

constexpr Measure kDuration{duration, kScale<Tick>, kMaxTick.raw, " seconds"};
constexpr Measure kWait{rounded, kScale<Millionths>, kMaxSpawnInterval.raw, " seconds"};
constexpr Measure kFactor{rounded, kScale<Millionths>, kMaxSpawnGapFactor.raw};
constexpr Measure kHealth{positive, kScale<Hp>, kMaxHp.raw, " hp"};
// Damage rounds up and healing down, so that hits which add up to an enemy's or home's hp always take all of
// it.
constexpr Measure kDamage{up, kScale<Hp>, kMaxHp.raw, " hp"};
constexpr Measure kHealing{down, kScale<Hp>, kMaxHp.raw, " hp"};
// An attack of the hero deals a part of its damage a second, and that part must lose no fraction either.
constexpr Measure kDamageRate{up, kScale<Hp>, kMaxHp.raw, " hp", 0, kSecond / kAttackDuration};
constexpr Measure kSpeed{positive, kScale<Speed>, kMaxSpeed.raw, " tiles a second", 0.01};
constexpr Measure kSpeedLoss{rounded, kScale<Speed>, kMaxSpeed.raw, " tiles a second"};
constexpr Measure kRange{rounded, kScale<Length>, kMaxRange.raw, " tiles"};
constexpr Measure kHealRange{reach, kScale<Length>, kMaxRange.raw, " tiles"};
constexpr Measure kRatio{chance, kScale<Chance>, kCertain.raw};
constexpr Measure kPrice{down, {}, kMaxAmount, " coins"};
constexpr Measure kReward{rounded, {}, kMaxAmount, " coins"};
constexpr Measure kPixels{whole, {}, kMaxPictureSide, " pixels"};
constexpr Measure kPoint{whole, {}, std::numeric_limits<std::int32_t>::max()};

template <class Field>
constexpr std::size_t kLevels = 1;
template <class Field, std::size_t kSize>
constexpr std::size_t kLevels<std::array<Field, kSize>> = kSize;

template <class Owner, class Field>
Owner owner_of(Field Owner::*);

/// The integer that stores one level of a field.
template <class Field>
auto& integer_of(Field& field, std::size_t level) {
    if constexpr (std::is_integral_v<Field>)
        return field;
    else if constexpr (kLevels<std::remove_const_t<Field>> == 1)
        return field.raw;
    else
        return field[level].raw;
}

/// The key of the field that a path of member pointers leads to.
template <auto kFirst, auto... kRest>
constexpr Key numbers(std::string_view name, std::string_view alias, std::string_view meaning,
                      Measure measure, double fallback, Expected expected = never) {
    using Owner = decltype(owner_of(kFirst));
    using Field = std::remove_cvref_t<decltype(((std::declval<Owner&>().*kFirst).*....*kRest))>;
    const auto get = [](ConstRecord record, std::size_t level) -> std::int64_t {
        return integer_of(((std::get<const Owner*>(record)->*kFirst).*....*kRest), level);
    };
    const auto set = [](Record record, std::size_t level, std::int64_t units) {
        auto& integer = integer_of(((std::get<Owner*>(record)->*kFirst).*....*kRest), level);
        integer = static_cast<std::remove_reference_t<decltype(integer)>>(units);
    };
    return {name, alias, meaning, measure, fallback, expected, kLevels<Field>, get, set};
}

constexpr std::array kConfigKeys{
    Key{"basic", "window", "The window"},
    Key{"rules", "", "Settings that only Redoubt reads"},
    Key{"player", "player_dragon", "The hero"},
    Key{"tower", "towers", "Each key defines a kind of tower"},
    Key{"enemy", "enemies", "Each key defines a kind of enemy"},
};
constexpr std::array kBasicKeys{
    Key{"window_title", "title", "The game's title"},
    numbers<&Window::width>("window_width", "width", "The width of its picture, in pixels", kPixels, 1280),
    numbers<&Window::height>("window_height", "height", "The height of its picture, in pixels", kPixels, 720),
};
constexpr std::array kPlayerKeys{
    numbers<&HeroKind::speed>("speed", "", "The hero's tiles a second", kSpeed, 3, always),
    numbers<&HeroKind::flash_interval>("normal_attack_interval", "skill_00_cooldown",
                                       "Seconds from one flash to the next", kDuration, 0.5, always),
    numbers<&HeroKind::flash_damage>("normal_attack_damage", "skill_00_damage",
                                     "The flash's damage a second; it lasts half a second", kDamageRate, 0,
                                     always),
    numbers<&HeroKind::mana_refill>("skill_interval", "skill_01_cooldown",
                                    "Seconds in which mana refills for an impact", kDuration, 10, always),
    numbers<&HeroKind::impact_damage>("skill_damage", "skill_01_damage",
                                      "The impact's damage a second; it lasts half a second", kDamageRate, 1,
                                      always),
};
constexpr std::array kRulesKeys{
    numbers<&Settings::start_coins>("start_coins", "", "Coins at the start", kReward, 100),
    numbers<&Settings::home_hp>("home_hp", "", "Home's hp at the start", kHealth, 10),
    numbers<&Settings::coin_value>("coin_value", "", "What a dropped coin is worth", kReward, 10),
    numbers<&Settings::spawn_gap_factor>("spawn_gap_factor", "",
                                         "Multiplies every wait in a wave but the first", kFactor, 2),
    Key{"ignore", "", "Names of keys and towers that Redoubt does not read, and may play the game without"},
};
constexpr std::array kTowerKeys{
    numbers<&TowerKind::interval>("interval", "cooldown", "Seconds between shots, by level", kDuration, 1,
                                  always),
    numbers<&TowerKind::damage>("damage", "", "Hp that a hit takes, by level", kDamage, 25, always),
    numbers<&TowerKind::range>("view_range", "fire_radius", "Range in tiles, by level", kRange, 5, always),
    numbers<&TowerKind::cost>("cost", "build_cost", "The price of building one, by level", kPrice, 50,
                              always),
    numbers<&TowerKind::upgrade_cost>("upgrade_cost", "", "The price of going from each level to the next",
                                      kPrice, 75, always),
    Key{"bullet", "", "What it shoots; only archer, axeman and gunner have one by default"},
};
constexpr std::array kBulletKeys{
    numbers<&BulletKind::speed>("speed", "", "Tiles a second: by default 6, and 5 for the axeman", kSpeed, 0),
    numbers<&BulletKind::splash>(
        "splash", "", "Radius of the damage in tiles: by default 0, and 2 for the gunner", kRange, 0),
    numbers<&BulletKind::slow, &Slow::amount>(
        "slow", "", "Tiles a second that a hit takes off: by default 0, and 0.5 for the axeman", kSpeedLoss,
        0),
    numbers<&BulletKind::slow, &Slow::duration>("slow_seconds", "", "How long the slow lasts: by default 1",
                                                kDuration, 1),
};
constexpr std::array kEnemyKeys{
    numbers<&EnemyKind::hp>("hp", "health", "Its hp, which healing cannot exceed", kHealth, 100, always),
    numbers<&EnemyKind::speed>("speed", "", "Tiles a second", kSpeed, 1, always),
    numbers<&EnemyKind::damage>("damage", "", "Hp that home loses when it gets there", kDamage, 1, always),
    numbers<&EnemyKind::drop_chance>("reward_ratio", "coin_ratio",
                                     "The chance of a coin when a bullet kills it", kRatio, 0.5, always),
    numbers<&EnemyKind::heal_interval>("recover_interval", "skill_recover_cooldown", "Seconds between heals",
                                       kDuration, 10, of_healers),
    numbers<&EnemyKind::heal_range>("recover_range", "skill_recover_radius",
                                    "It heals the enemies within so many tiles; negative for none",
                                    kHealRange, -1, of_healers),
    numbers<&EnemyKind::heal_amount>("recover_intensity", "skill_recover_intensity", "Hp that a heal gives",
                                     kHealing, 25, of_healers),
};
constexpr std::array kLevelKeys{
    Key{"waves", "wave_list", "The waves, in order"},
};
constexpr std::array kWaveKeys{
    numbers<&Wave::reward>("rewards", "coin_rewards", "Coins paid when the wave ends", kReward, 0),
    numbers<&Wave::countdown>("interval", "wave_interval", "Seconds of countdown", kDuration, 0),
    Key{"spawn_list", "spawn_event_list", "The entries, one for each enemy"},
};
constexpr std::array kEntryKeys{
    numbers<&WaveEntry::interval>(
        "interval", "event_interval",
        "Seconds to wait before this enemy; times spawn_gap_factor, unless it is the wave's first", kWait, 0),
    numbers<&WaveEntry::point>("point", "spawn_point", "The number of its spawn point on the map", kPoint, 1),
    Key{"enemy", "enemy_type", "A kind that the config defines"},
};

/// By Section.
constexpr std::array<std::span<const Key>, 10> kSections{kConfigKeys, kBasicKeys,  kPlayerKeys, kRulesKeys,
                                                         kTowerKeys,  kBulletKeys, kEnemyKeys,  kLevelKeys,
                                                         kWaveKeys,   kEntryKeys};
static_assert(std::ranges::all_of(kSections, [](auto keys) { return keys.size() <= kMaxKeysInSection; }));

std::string fold_key(std::string_view name) {
    std::string folded = fold(name);
    for (const auto& [theirs, ours] : kKeySynonyms) {
        if (const std::size_t at = folded.find(theirs); at != std::string::npos)
            folded.replace(at, theirs.size(), ours);
    }
    return folded;
}

/// By Section: each spelling of each key, folded.
using FoldedKeys = std::array<std::vector<std::pair<std::string, const Key*>>, kSections.size()>;

FoldedKeys fold_all_keys() {
    FoldedKeys folded;
    for (std::size_t section = 0; section < kSections.size(); ++section) {
        for (const Key& key : kSections[section]) {
            folded[section].emplace_back(fold_key(key.name), &key);
            if (!key.alias.empty()) folded[section].emplace_back(fold_key(key.alias), &key);
        }
    }
    return folded;
}

}  // namespace

std::span<const Key> keys_of(Section section) { return kSections[static_cast<std::size_t>(section)]; }

const Key* find_key(Section section, std::string_view name) {
    // Nearly every key of a long level is found here, with no folding.
    for (const Key& key : keys_of(section)) {
        if (name == key.name || (name == key.alias && !name.empty())) return &key;
    }
    static const FoldedKeys folded_keys = fold_all_keys();
    const std::string folded = fold_key(name);
    for (const auto& [spelling, key] : folded_keys[static_cast<std::size_t>(section)]) {
        if (folded == spelling) return key;
    }
    return nullptr;
}

std::optional<std::string_view> nearest_key(Section section, std::string_view name) {
    std::vector<std::string_view> spellings;
    for (const Key& key : keys_of(section)) {
        spellings.push_back(key.name);
        if (!key.alias.empty()) spellings.push_back(key.alias);
    }
    return nearest(name, spellings);
}

std::string suggest_key(Section section, std::string_view name) {
    if (const std::optional<std::string_view> meant = nearest_key(section, name))
        return suggest(name, std::array{*meant});
    std::vector<std::string_view> names;
    for (const Key& key : keys_of(section)) names.push_back(key.name);
    return suggest(name, names);
}

void set_defaults(Section section, Record record) {
    for (const Key& key : keys_of(section)) {
        std::int64_t units = to_nearest_units(key.fallback, key.measure.scale);
        if (key.measure.rule == duration) units = std::max(units, kOneTick.raw);
        for (std::size_t level = 0; level < key.levels; ++level) key.set(record, level, units);
    }
}

std::optional<BulletKind> standard_bullet(std::string_view tower) {
    if (tower == "archer") return BulletKind{.speed = tiles_per_second(6)};
    if (tower == "axeman") return BulletKind{.speed = tiles_per_second(5), .slow = kStandardSlow};
    if (tower == "gunner") return BulletKind{.speed = tiles_per_second(6), .splash = kTile * 2};
    return std::nullopt;
}

}  // namespace redoubt
