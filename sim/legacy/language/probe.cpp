#include "sim/legacy/language/probe.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/legacy/hash.hpp"
#include "sim/legacy/language/value_text.hpp"
#include "sim/village/rules/world.hpp"

namespace redoubt::inline legacy {
namespace {

using Reading = std::optional<std::int64_t>;

Diagnostic unknown_key(const std::string& path, std::string_view name,
                       std::span<const std::string_view> known) {
    return {"bad-command", fmt::format("the state has no {}{}", quote(path), suggest(name, known))};
}

/// A probe for one field of the Part that `find` returns from a world. `others` are more names to suggest.
template <class Part>
Result<Probe> probe_field(const std::string& path, std::string_view name, auto find,
                          std::vector<std::string_view> others = {}) {
    std::vector<std::string_view> names;
    std::vector<Notation> notations;
    const Part blank{};
    Part::fields(blank, [&]<class T>(const char* field_name, T /*field*/) {
        names.emplace_back(field_name);
        notations.push_back(kNotation<T>);
    });
    const auto wanted = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    others.insert(others.begin(), names.begin(), names.end());
    if (wanted == names.size()) return unknown_key(path, name, others);

    return Probe{path, notations[wanted], [find, wanted](const World& world, std::int64_t /*refused*/) {
                     Reading value;
                     std::size_t index = 0;
                     if (const std::optional<Part> part = find(world)) {
                         Part::fields(*part, [&](const char* /*name*/, auto field) {
                             if (index++ == wanted) value = to_raw(field);
                         });
                     }
                     return value;
                 }};
}

/// How to count and to go through one list of a world.
template <class Entity>
struct List;

template <>
struct List<Enemy> {
    static std::size_t size(const World& world) { return world.enemies.size(); }
    static void for_each(const World& world, auto&& visit) { world.for_each_enemy(visit); }
};
template <>
struct List<Tower> {
    static std::size_t size(const World& world) { return world.towers.all().size(); }
    static void for_each(const World& world, auto&& visit) {
        std::ranges::for_each(world.towers.all(), visit);
    }
};
template <>
struct List<Bullet> {
    static std::size_t size(const World& world) { return world.bullets.size(); }
    static void for_each(const World& world, auto&& visit) { std::ranges::for_each(world.bullets, visit); }
};
template <>
struct List<Drop> {
    static std::size_t size(const World& world) { return world.drops.size(); }
    static void for_each(const World& world, auto&& visit) { world.drops.for_each(world.tick(), visit); }
};

/// A path taken apart: "list[index].field", "list.field" or "field".
struct Path {
    std::string text;
    std::string list{};
    std::optional<std::string> index{};
    std::string field{};

    explicit Path(std::string_view path) : text(to_lower(path)), field(text) {
        const std::size_t dot = text.rfind('.');
        if (dot == std::string::npos) return;
        list = text.substr(0, dot);
        field = text.substr(dot + 1);
        const std::size_t bracket = list.find('[');
        if (bracket == std::string::npos || !list.ends_with(']')) return;
        index = list.substr(bracket + 1, list.size() - bracket - 2);
        list.resize(bracket);
    }
};

template <class Entity>
Result<Probe> probe_list(const Path& path) {
    if (!path.index && path.field == "count")
        return Probe{path.text, {}, [](const World& world, std::int64_t /*refused*/) {
                         return Reading(List<Entity>::size(world));
                     }};
    const std::optional<std::int64_t> id = parse_integer(path.index.value_or(""));
    if (!id)
        return Diagnostic{
            "bad-command",
            fmt::format("the state has no {0}; write {1}.count, or {1}[ID].FIELD for the one with that id",
                        quote(path.text), path.list)};
    return probe_field<Entity>(path.text, path.field, [id = Id{*id}](const World& world) {
        std::optional<Entity> found;
        List<Entity>::for_each(world, [&](const Entity& entity) {
            if (entity.id == id) found = entity;
        });
        return found;
    });
}

Result<Probe> probe_upgrade(const Game& game, const Path& path) {
    REDOUBT_TRY_ASSIGN(const std::int64_t kind, parse_value(game, kNotation<TowerKindId>, *path.index));
    return probe_field<Upgrade>(path.text, path.field,
                                [kind](const World& world) { return world.towers.upgrades()[kind]; });
}

}  // namespace

Result<Probe> parse_probe(const Game& game, std::string_view path) {
    const Path parts(path);
    if (parts.text == "refused")
        return Probe{parts.text, {}, [](const World& /*world*/, std::int64_t refused) { return refused; }};
    if (parts.text == "waves")
        return Probe{parts.text, {}, [](const World& world, std::int64_t /*refused*/) {
                         return std::ssize(world.game->waves);
                     }};
    if (parts.text == "hash") {
        return Probe{parts.text, {Notation::Style::hash}, [](const World& world, std::int64_t /*refused*/) {
                         return to_raw(hash_of(world).whole());
                     }};
    }
    if (parts.list == "enemies") return probe_list<Enemy>(parts);
    if (parts.list == "towers") return probe_list<Tower>(parts);
    if (parts.list == "bullets") return probe_list<Bullet>(parts);
    if (parts.list == "drops") return probe_list<Drop>(parts);
    if (parts.list == "upgrades" && parts.index) return probe_upgrade(game, parts);
    if (parts.list == "hero" && !parts.index)
        return probe_field<Hero>(parts.text, parts.field, [](const World& world) { return world.hero; });
    return probe_field<Globals>(parts.text, parts.text, [](const World& world) { return world.globals; },
                                {"refused", "hash", "hero.mana", "enemies.count", "enemies[ID].hp",
                                 "towers.count", "bullets.count", "drops.count", "upgrades[KIND].level"});
}

}  // namespace redoubt::inline legacy
