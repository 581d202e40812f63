#include <algorithm>

#include "core/io/text.hpp"
#include "sim/village/content/names.hpp"
#include "sim/village/simulation/field.hpp"
#include "sim/village/simulation/simulation.hpp"

namespace redoubt {
namespace {

using SharedGame = std::shared_ptr<const Game>;

/// A probe for the field `name` of the Part that `find` returns from a world. It also suggests `others`.
template <class Part>
Result<Probe> probe_field(const SharedGame& game, const StatePath& path, std::string_view name, auto find,
                          std::initializer_list<std::string_view> others = {}) {
    const auto field = std::ranges::find(kFields<Part>, name, &FieldSpec::name);
    if (field == kFields<Part>.end()) {
        std::vector<std::string_view> known = names_of(kFields<Part>);
        known.insert(known.end(), others);
        return unknown_path(path, name, known);
    }
    const Notation notation = field->notation;
    const auto read = [find, notation, index = field - kFields<Part>.begin()](const Simulation& simulation) {
        const World& world = world_of(simulation);
        const std::optional<Part> part = find(world);
        return part ? to_value(*world.game, notation, raw_fields(*part)[index]) : Value();
    };
    const auto parse = [game, notation](std::string_view word) -> Result<Value> {
        REDOUBT_TRY_ASSIGN(const std::int64_t raw, parse_field(*game, notation, word));
        return to_value(*game, notation, raw);
    };
    return Probe{path.text, notation.style == Notation::Style::number, read, parse};
}

template <class Entity>
Result<Probe> probe_list(const SharedGame& game, const StatePath& path) {
    if (!path.key && path.field == "count")
        return count_probe(path.text, [](const Simulation& simulation) {
            return Value(static_cast<std::int64_t>(world_of(simulation).count<Entity>()));
        });
    const std::optional<std::int64_t> id = parse_integer(path.key.value_or(""));
    if (!id) return bad_list_path(path);
    return probe_field<Entity>(game, path, path.field,
                               [id = Id{*id}](const World& world) { return world.find<Entity>(id); });
}

Result<Probe> probe_upgrade(const SharedGame& game, const StatePath& path) {
    REDOUBT_TRY_ASSIGN(const std::int64_t kind, parse_field(*game, kNotation<TowerKindId>, *path.key));
    return probe_field<Upgrade>(game, path, path.field,
                                [kind](const World& world) { return world.towers.upgrades()[kind]; });
}

}  // namespace

Result<Probe> probe_world(const SharedGame& game, std::string_view path) {
    const StatePath parts(to_lower(path));
    if (parts.text == "waves")
        return count_probe(parts.text, [waves = std::ssize(game->waves)](const Simulation& /*simulation*/) {
            return Value(std::int64_t{waves});
        });
    // An entity with no field names nothing.
    const std::string owner = parts.text.ends_with(']') ? "" : parts.owner;
    if (owner == "enemies") return probe_list<Enemy>(game, parts);
    if (owner == "towers") return probe_list<Tower>(game, parts);
    if (owner == "bullets") return probe_list<Bullet>(game, parts);
    if (owner == "drops") return probe_list<Drop>(game, parts);
    if (parts.text == "poisons.count")
        return count_probe(parts.text, [](const Simulation& simulation) {
            std::int64_t count = 0;
            world_of(simulation).for_each_poison([&](const Poison& /*poison*/) { ++count; });
            return Value(count);
        });
    if (owner == "upgrades" && parts.key) return probe_upgrade(game, parts);
    if (owner == "hero" && !parts.key)
        return probe_field<Hero>(game, parts, parts.field, [](const World& world) {
            return world.game->hero.exists ? std::optional(world.hero) : std::nullopt;
        });
    return probe_field<Globals>(game, parts, parts.text, [](const World& world) { return world.globals; },
                                {"refused", "hash", "hero.mana", "enemies.count", "enemies[ID].hp",
                                 "towers.count", "bullets.count", "drops.count", "upgrades[KIND].level"});
}

}  // namespace redoubt
