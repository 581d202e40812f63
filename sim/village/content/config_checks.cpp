#include "sim/village/content/config_checks.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/village/content/config_advice.hpp"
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

}  // namespace

void check_config(Config& config, std::span<const Wave> waves, const Source& source, Problems& problems,
                  Problems& advice) {
    std::vector<ConfigFault> faults = resolve_config(config.game, waves.size());
    find_ambiguous_armor(config, faults);
    const std::vector<ConfigFault> warnings = advise_on_config(config.game, waves);
    if (faults.empty() && warnings.empty()) return;

    // A Game keeps no positions, and these problems are rare enough to parse the file again for them.
    const Result<json::Document> document = json::Document::parse_file(source);
    for (const auto& [code, path, message] : faults)
        problems.error(code, locate(document->root(), path), message);
    for (const auto& [code, path, message] : warnings)
        advice.warning(code, locate(document->root(), path), message);
}

}  // namespace redoubt
