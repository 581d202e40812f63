#include "sim/village/content/config_checks.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/village/content/derive.hpp"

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
