#include "sim/village/content/config_advice.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/village/content/key_table.hpp"

namespace redoubt {
namespace {

void find_unused_bullet_keys(const TowerKind& kind, std::vector<ConfigFault>& found) {
    const BulletKind& bullet = kind.bullet;
    const auto note = [&](std::string key, std::string_view why) {
        std::string message =
            fmt::format("the {} of {} has no effect, because {}", quote(key), quote(kind.name), why);
        found.push_back({"no-effect", {"tower", kind.name, "bullet", std::move(key)}, std::move(message)});
    };
    if (bullet.flight == Flight::pulse && bullet.chain.is_set()) note("chain", "a pulse hits all in range");
    if (bullet.flight == Flight::pulse && bullet.splash.is_set()) note("splash", "a pulse hits all in range");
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

void find_unused_resistances(const Game& game, std::vector<ConfigFault>& found) {
    std::vector<std::string_view> types;
    for (const TowerKind& kind : game.towers) {
        if (!kind.damage_type.empty()) types.emplace_back(kind.damage_type);
    }
    for (const EnemyKind& kind : game.enemies) {
        for (const auto& [type, share] : kind.resist) {
            if (std::ranges::count(types, type) > 0) continue;
            found.push_back({"no-effect",
                             {"enemy", kind.name, "resist", type},
                             fmt::format("{} resists {}, but no tower has that damage_type{}",
                                         quote(kind.name), quote(type), suggest(type, types))});
        }
    }
}

/// The last item of an array by level that differs from the one before it.
struct LastItem {
    std::vector<std::string> path;
    std::int64_t index;
};

std::vector<LastItem> last_items(const TowerKind& kind) {
    std::vector<LastItem> items;
    const auto add_from = [&](const auto& record, const std::vector<std::string>& path) {
        for_each_key(record, [&]<class Field>(const Field& field, const Key& key) {
            if constexpr (NumberByLevel<Field>) {
                const auto change = std::adjacent_find(field.rbegin(), field.rend(), std::not_equal_to());
                items.push_back({path, std::max<std::int64_t>(field.rend() - change - 1, 0)});
                items.back().path.emplace_back(key.name);
            }
        });
    };
    add_from(kind, {"tower", kind.name});
    add_from(kind.bullet, {"tower", kind.name, "bullet"});
    return items;
}

/// Empty if some level uses the item.
std::string why_unused(const LastItem& item, const TowerKind& kind, UpgradeRule rule) {
    const std::string& key = item.path.back();
    if (item.index == 0) return {};
    if (key == "cost" && rule == UpgradeRule::tower)
        return "each tower is built at level 0; the prices of upgrades go in 'upgrade_cost'";
    if (key == "upgrade_cost" && item.index >= kind.max_level)
        return fmt::format("its 'max_level' is {}, and the first item is the price of level 1",
                           kind.max_level);
    return item.index > kind.max_level ? fmt::format("its 'max_level' is {}", kind.max_level) : "";
}

/// Finds items of a tower's arrays that no level uses, and levels that no item changes.
void find_unused_levels(const TowerKind& kind, UpgradeRule rule, std::vector<ConfigFault>& found) {
    std::int64_t last_change = 0;
    for (const LastItem& item : last_items(kind)) {
        const std::string& key = item.path.back();
        if (const std::string why = why_unused(item, kind, rule); !why.empty())
            found.push_back({"no-effect", item.path,
                             fmt::format("the last item of the {} of {} has no effect, because {}",
                                         quote(key), quote(kind.name), why)});
        if (key != "cost" && key != "upgrade_cost") last_change = std::max(last_change, item.index);
    }
    if (rule == UpgradeRule::tower && last_change < kind.max_level)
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

std::vector<ConfigFault> advise_on_config(const Game& game, std::span<const Wave> waves) {
    std::vector<ConfigFault> found;
    for (const TowerKind& kind : game.towers) {
        find_unused_bullet_keys(kind, found);
        find_unused_levels(kind, game.settings.upgrades, found);
    }
    if (game.settings.hero_kills_drop && !game.hero.exists)
        found.push_back({"no-effect",
                         {"rules", "hero_kills_drop"},
                         "'hero_kills_drop' has no effect, because there is no hero"});
    find_unused_resistances(game, found);
    find_unlikely_values(game, found);
    find_hp_past_limit(game, waves, found);
    return found;
}

}  // namespace redoubt
