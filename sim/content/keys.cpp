#include "sim/content/keys.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <type_traits>
#include <vector>

#include "core/io/text.hpp"
#include "sim/content/names.hpp"

namespace redoubt {
namespace {

using enum Measure::Rule;
using enum Expected;

constexpr Measure kDuration{duration, kScale<Tick>, kMaxTick.raw, " seconds"};
constexpr Measure kWait{rounded, kScale<Millionths>, kMaxSpawnInterval.raw, " seconds"};
constexpr Measure kFactor{rounded, kScale<Millionths>, kMaxSpawnGapFactor.raw};
constexpr Measure kHealth{positive, kScale<Hp>, kMaxHp.raw, " hp"};
constexpr Measure kDamage{rounded, kScale<Hp>, kMaxHp.raw, " hp"};
constexpr Measure kSpeed{positive, kScale<Speed>, kMaxSpeed.raw, " tiles a second", 0.01};
constexpr Measure kSpeedLoss{rounded, kScale<Speed>, kMaxSpeed.raw, " tiles a second"};
constexpr Measure kRange{rounded, kScale<Length>, kMaxRange.raw, " tiles"};
constexpr Measure kHealRange{reach, kScale<Length>, kMaxRange.raw, " tiles"};
constexpr Measure kRatio{chance, kScale<Chance>, kCertain.raw};
constexpr Measure kPrice{price, {}, kMaxAmount, " coins"};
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
constexpr Key numbers(std::string_view name, std::string_view alias, Measure measure, double fallback,
                      Expected expected = never) {
    using Owner = decltype(owner_of(kFirst));
    using Field = std::remove_cvref_t<decltype(((std::declval<Owner&>().*kFirst).*....*kRest))>;
    const auto get = [](ConstRecord record, std::size_t level) -> std::int64_t {
        return integer_of(((std::get<const Owner*>(record)->*kFirst).*....*kRest), level);
    };
    const auto set = [](Record record, std::size_t level, std::int64_t units) {
        auto& integer = integer_of(((std::get<Owner*>(record)->*kFirst).*....*kRest), level);
        integer = static_cast<std::remove_reference_t<decltype(integer)>>(units);
    };
    return {name, alias, measure, fallback, expected, kLevels<Field>, get, set};
}

constexpr std::array kConfigKeys{
    Key{"basic", "window"},  Key{"rules"}, Key{"player", "player_dragon"}, Key{"tower", "towers"},
    Key{"enemy", "enemies"},
};
constexpr std::array kBasicKeys{
    Key{"window_title", "title"},
    numbers<&Window::width>("window_width", "width", kPixels, 1280),
    numbers<&Window::height>("window_height", "height", kPixels, 720),
};
constexpr std::array kPlayerKeys{
    numbers<&HeroKind::speed>("speed", "", kSpeed, 3, always),
    numbers<&HeroKind::flash_interval>("normal_attack_interval", "skill_00_cooldown", kDuration, 0.5, always),
    numbers<&HeroKind::flash_damage>("normal_attack_damage", "skill_00_damage", kDamage, 0, always),
    numbers<&HeroKind::mana_refill>("skill_interval", "skill_01_cooldown", kDuration, 10, always),
    numbers<&HeroKind::impact_damage>("skill_damage", "skill_01_damage", kDamage, 1, always),
};
constexpr std::array kRulesKeys{
    numbers<&Settings::start_coins>("start_coins", "", kReward, 100),
    numbers<&Settings::home_hp>("home_hp", "", kHealth, 10),
    numbers<&Settings::coin_value>("coin_value", "", kReward, 10),
    numbers<&Settings::spawn_gap_factor>("spawn_gap_factor", "", kFactor, 2),
};
constexpr std::array kTowerKeys{
    numbers<&TowerKind::interval>("interval", "cooldown", kDuration, 1, always),
    numbers<&TowerKind::damage>("damage", "", kDamage, 25, always),
    numbers<&TowerKind::range>("view_range", "fire_radius", kRange, 5, always),
    numbers<&TowerKind::cost>("cost", "build_cost", kPrice, 50, always),
    numbers<&TowerKind::upgrade_cost>("upgrade_cost", "", kPrice, 75, always),
    Key{"bullet"},
};
constexpr std::array kBulletKeys{
    numbers<&BulletKind::speed>("speed", "", kSpeed, 0),
    numbers<&BulletKind::splash>("splash", "", kRange, 0),
    numbers<&BulletKind::slow, &Slow::amount>("slow", "", kSpeedLoss, 0),
    numbers<&BulletKind::slow, &Slow::duration>("slow_seconds", "", kDuration, 1),
};
constexpr std::array kEnemyKeys{
    numbers<&EnemyKind::hp>("hp", "health", kHealth, 100, always),
    numbers<&EnemyKind::speed>("speed", "", kSpeed, 1, always),
    numbers<&EnemyKind::damage>("damage", "", kDamage, 1, always),
    numbers<&EnemyKind::drop_chance>("reward_ratio", "coin_ratio", kRatio, 0.5, always),
    numbers<&EnemyKind::heal_interval>("recover_interval", "skill_recover_cooldown", kDuration, 10,
                                       of_healers),
    numbers<&EnemyKind::heal_range>("recover_range", "skill_recover_radius", kHealRange, -1, of_healers),
    numbers<&EnemyKind::heal_amount>("recover_intensity", "skill_recover_intensity", kDamage, 25, of_healers),
};
constexpr std::array kLevelKeys{
    Key{"waves", "wave_list"},
};
constexpr std::array kWaveKeys{
    numbers<&Wave::reward>("rewards", "coin_rewards", kReward, 0),
    numbers<&Wave::countdown>("interval", "wave_interval", kDuration, 0),
    Key{"spawn_list", "spawn_event_list"},
};
constexpr std::array kEntryKeys{
    numbers<&WaveEntry::interval>("interval", "event_interval", kWait, 0),
    numbers<&WaveEntry::point>("point", "spawn_point", kPoint, 1),
    Key{"enemy", "enemy_type"},
};

/// By Section.
constexpr std::array<std::span<const Key>, 10> kSections{kConfigKeys, kBasicKeys,  kPlayerKeys, kRulesKeys,
                                                         kTowerKeys,  kBulletKeys, kEnemyKeys,  kLevelKeys,
                                                         kWaveKeys,   kEntryKeys};
static_assert(std::ranges::all_of(kSections, [](auto keys) { return keys.size() <= kMaxKeysInSection; }));

/// How the folded keys of mechanics that we do not have begin.
constexpr std::array<std::string_view, 9> kUnsimulated{
    "armor", "armour", "defense", "defence", "flying", "magicresist", "sell", "shield", "soldier"};

std::string fold_key(std::string_view name) {
    constexpr std::string_view kCooldown = "cooldown";
    std::string folded = fold(name);
    if (const std::size_t at = folded.find(kCooldown); at != std::string::npos)
        folded.replace(at, kCooldown.size(), "interval");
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

std::string suggest_key(Section section, std::string_view name) {
    std::vector<std::string_view> names;
    for (const Key& key : keys_of(section)) names.push_back(key.name);
    std::vector<std::string_view> spellings = names;
    for (const Key& key : keys_of(section)) {
        if (!key.alias.empty()) spellings.push_back(key.alias);
    }
    return suggest(name, nearest(name, spellings) ? spellings : names);
}

bool is_unsimulated_key(Section section, std::string_view name) {
    const std::string folded = fold(name);
    // Towers and the hero do attack, so there such a key is more likely a spelling that we do not know.
    if (folded.starts_with("attack")) return section == Section::enemy;
    return std::ranges::any_of(kUnsimulated,
                               [&](std::string_view start) { return folded.starts_with(start); });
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
