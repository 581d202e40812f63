#include "sim/village/content/config_checks.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/village/content/derive.hpp"
#include "sim/village/content/key_table.hpp"

namespace redoubt {
namespace {

/// The deepest key of a path that the file has. A setting may have given the rest.
Position locate(json::Value root, std::span<const std::string> path) {
    json::Value place = root;
    std::optional<json::Value> value = KeyTable::of<Game>().find_value(root, path.front());
    for (const std::string& key : path.subspan(1)) {
        if (!value) break;
        const json::Children<json::Member> members = value->members();
        const auto member = std::ranges::find_if(members, [&](json::Member one) {
            return replace_all(fold(canonical_name(one.name())), "armour", "armor") ==
                   replace_all(fold(key), "armour", "armor");
        });
        if (member == members.end()) break;
        place = (*member).key;
        value = (*member).value;
    }
    return place.position();
}

/// Forks of Village Defense write an armor of 0.4 for two fifths of each hit.
void find_ambiguous_armor(const Config& config, std::vector<ConfigFault>& faults) {
    const ArmorRule rule = config.game.settings.armor;
    if (config.names_armor_rule && rule != ArmorRule::percent) return;
    const auto is_fraction = [](const EnemyKind& kind) {
        return kind.armor > Millionths{} && kind.armor < kOneWhole;
    };
    const auto kind = std::ranges::find_if(config.game.enemies, is_fraction);
    if (kind == config.game.enemies.end()) return;
    const double armor = to_number(kind->armor);
    const double percent = to_number(kind->armor * 100);
    faults.push_back(
        {"ambiguous-armor",
         {"enemy", kind->name, "armor"},
         rule == ArmorRule::percent
             ? fmt::format("an armor of {} stops only {}% of each hit; for {}%, write {} or set rules.armor "
                           "to \"fraction\"",
                           armor, armor, percent, percent)
             : fmt::format(
                   "an armor of {} could mean {}% of each hit, as in forks of Village Defense, or {} hp; set "
                   "rules.armor to \"fraction\" for the first, or to \"subtract\" for the second",
                   armor, percent, armor)});
}

std::vector<ConfigFault> find_keys_with_no_effect(const Game& game) {
    std::vector<ConfigFault> found;
    std::vector<std::string_view> types;
    for (const TowerKind& kind : game.towers) {
        if (!kind.damage_type.empty()) types.emplace_back(kind.damage_type);
        const BulletKind& bullet = kind.bullet;
        const auto note = [&](std::string key, std::string_view why) {
            std::string message =
                fmt::format("the {} of {} has no effect, because {}", quote(key), quote(kind.name), why);
            found.push_back(
                {"no-effect", {"tower", kind.name, "bullet", std::move(key)}, std::move(message)});
        };
        if (bullet.flight == Flight::pulse && bullet.chain.is_set())
            note("chain", "a pulse hits all in range");
        if (bullet.flight == Flight::pulse && bullet.splash.is_set())
            note("splash", "a pulse hits all in range");
        if (!bullet.chain.is_set() && bullet.chain_factor != BulletKind().chain_factor)
            note("chain_factor", "it has no 'chain'");
        if (!bullet.poison.is_set() && bullet.poison_duration != BulletKind().poison_duration)
            note("poison_seconds", "it has no 'poison'");
        if (!bullet.crit_chance.is_set() && bullet.crit_factor != BulletKind().crit_factor)
            note("crit_factor", "it has no 'crit_chance'");
        const Millionths percent = std::ranges::max(bullet.slow_percent);
        if (percent > Millionths{} && percent < kOneWhole)
            note("slow_percent", "it is under 1%; write 50% as 50");
    }
    if (game.settings.hero_kills_drop && !game.hero.exists)
        found.push_back({"no-effect",
                         {"rules", "hero_kills_drop"},
                         "'hero_kills_drop' has no effect, because there is no hero"});
    for (const EnemyKind& kind : game.enemies) {
        for (const auto& [type, share] : kind.resist) {
            if (std::ranges::count(types, type) > 0) continue;
            found.push_back({"no-effect",
                             {"enemy", kind.name, "resist", type},
                             fmt::format("{} resists {}, but no tower has that damage_type{}",
                                         quote(kind.name), quote(type), suggest(type, types))});
        }
    }
    return found;
}

/// Finds items of a tower's arrays that no level uses, and levels that no item changes.
void find_unused_levels(const Game& game, const TowerKind& kind, std::vector<ConfigFault>& found) {
    const bool is_by_tower = game.settings.upgrades == UpgradeRule::tower;
    std::int64_t last_change = 0;
    const auto look = [&]<class Field>(std::vector<std::string> path, const Field& field, const Key& key) {
        if constexpr (NumberByLevel<Field>) {
            std::int64_t last = std::ssize(field) - 1;
            while (last > 0 && field[last] == field[last - 1]) --last;
            const bool is_upgrade_cost = key.name == "upgrade_cost";
            std::string why;
            if (is_by_tower && key.name == "cost") {
                if (last > 0)
                    why = "each tower is built at level 0; the prices of upgrades go in 'upgrade_cost'";
            } else if (last > 0 && last + (is_upgrade_cost ? 1 : 0) > kind.max_level) {
                why = fmt::format("its 'max_level' is {}{}", kind.max_level,
                                  is_upgrade_cost ? ", and the first item is the price of level 1" : "");
            } else if (!is_upgrade_cost) {
                last_change = std::max(last_change, last);
            }
            if (why.empty()) return;
            path.emplace_back(key.name);
            found.push_back({"no-effect", std::move(path),
                             fmt::format("the last item of the {} of {} has no effect, because {}",
                                         quote(key.name), quote(kind.name), why)});
        }
    };
    const std::size_t before = found.size();
    for_each_key(kind, [&](const auto& field, const Key& key) { look({"tower", kind.name}, field, key); });
    for_each_key(kind.bullet, [&](const auto& field, const Key& key) {
        look({"tower", kind.name, "bullet"}, field, key);
    });
    if (is_by_tower && found.size() == before && last_change < kind.max_level)
        found.push_back({"no-effect",
                         {"tower", kind.name, "max_level"},
                         fmt::format("upgrades of {0} past level {1} cost coins and change nothing; set its "
                                     "'max_level' to {1}",
                                     quote(kind.name), last_change)});
}

/// Finds numbers that are allowed, but were probably meant in another unit.
void find_unlikely_values(const Game& game, std::vector<ConfigFault>& found) {
    const auto note = [&](std::vector<std::string> path, double number, std::string_view meaning) {
        std::string message = fmt::format("{} is {}, which {}", join(path, "."), number, meaning);
        found.push_back({"unlikely-value", std::move(path), std::move(message)});
    };
    const Settings& rules = game.settings;
    if (rules.min_damage == kOneWhole)
        note({"rules", "min_damage"}, 1, "lets all of each hit through any armor; it is a share, and not hp");
    if (rules.endless && rules.endless->hp_factor < kOneWhole)
        note({"rules", "endless", "hp_factor"}, to_number(rules.endless->hp_factor),
             "makes each round weaker; write 20% more as 1.2");
    if (rules.leak_distance > kTile * 5)
        note({"rules", "leak_distance"}, to_number(rules.leak_distance), "is in tiles, and not in pixels");
    for (const TowerKind& kind : game.towers) {
        if (const Millionths most = std::ranges::max(kind.bullet.chain_factor); most >= kOneWhole * 10)
            note({"tower", kind.name, "bullet", "chain_factor"}, to_number(most),
                 "multiplies the damage by that at each jump; write 70% as 0.7");
        if (const Millionths least = std::ranges::min(kind.bullet.crit_factor); least < kOneWhole)
            note({"tower", kind.name, "bullet", "crit_factor"}, to_number(least),
                 "makes a critical shot weaker; write 50% more as 1.5");
    }
    for (const EnemyKind& kind : game.enemies) {
        for (const auto& [type, share] : kind.resist) {
            if (share <= kOneWhole * -10)
                note({"enemy", kind.name, "resist", type}, to_number(share),
                     "adds that many times the damage; write a weakness of 50% as -0.5");
        }
    }
}

void find_hp_past_limit(const Game& game, std::span<const Wave> waves, std::vector<ConfigFault>& found) {
    for (const Wave& wave : waves) {
        for (const WaveEntry& entry : wave.entries) {
            const EnemyKind& kind = game.kind(entry.enemy);
            if (scaled(kind.hp, std::min(scaled(wave.hp_factor, entry.hp_factor), kMaxHpFactor)) <= kMaxHp)
                continue;
            found.push_back(
                {"no-effect",
                 {"enemy", kind.name, "hp"},
                 fmt::format("the 'hp_factor' of wave {} has only a part of its effect, because the hp of {} "
                             "stops at the limit of {}",
                             &wave - waves.data() + 1, quote(kind.name), kMaxHp / kOneHp)});
            return;
        }
    }
}

}  // namespace

void check_config(Config& config, std::span<const Wave> waves, const Source& source, Problems& problems,
                  Problems& advice) {
    std::vector<ConfigFault> faults = resolve_config(config.game, waves.size());
    find_ambiguous_armor(config, faults);
    std::vector<ConfigFault> idle = find_keys_with_no_effect(config.game);
    for (const TowerKind& kind : config.game.towers) find_unused_levels(config.game, kind, idle);
    find_unlikely_values(config.game, idle);
    find_hp_past_limit(config.game, waves, idle);
    if (faults.empty() && idle.empty()) return;

    // A Game keeps no positions, and these problems are rare enough to parse the file again for them.
    const Result<json::Document> document = json::Document::parse_file(source);
    for (const auto& [code, path, message] : faults)
        problems.error(code, locate(document->root(), path), message);
    for (const auto& [code, path, message] : idle)
        advice.warning(code, locate(document->root(), path), message);
}

}  // namespace redoubt
