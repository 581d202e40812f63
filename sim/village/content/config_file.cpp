#include "sim/village/content/config_file.hpp"

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/village/content/names.hpp"
#include "sim/village/content/records.hpp"

namespace redoubt {
namespace {

using json::Type;

/// The canonical name of the kind that a key defines, if it can have one.
std::optional<std::string> read_name(json::Value key, Problems& problems) {
    const std::string_view written = *key.string();
    std::string name = written.size() > kMaxNameBytes ? std::string(written) : canonical_name(written);
    if (name.size() > kMaxNameBytes) {
        problems.error(
            "limit", key,
            fmt::format("the name {} is longer than the limit of {} bytes", quote(name), kMaxNameBytes));
        return std::nullopt;
    }
    if (name.empty() || printable(name) != name) {
        problems.error("bad-name", key, quote(written) + " cannot name a kind; use letters and digits");
        return std::nullopt;
    }
    return name;
}

/// The members of the `tower` or `enemy` section, by the canonical names of the kinds that they define.
std::map<std::string, json::Member> find_kinds(const GivenValue& section, Problems& problems) {
    std::vector<std::pair<std::string, json::Member>> kinds;
    KindIndex index;
    for (const json::Member member : section.value.members()) {
        std::optional<std::string> name = read_name(member.key, problems);
        if (!name) continue;
        if (const std::optional<std::size_t> earlier = index.find(*name)) {
            expect_agreement(std::exchange(kinds[*earlier].second, member), member, problems);
            continue;
        }
        if (kinds.size() == kMaxKinds) {
            problems.error(
                "limit", member.key,
                fmt::format("{} has more kinds than the limit of {}", quote(section.name), kMaxKinds));
            break;
        }
        index.add(*name);
        kinds.emplace_back(*std::move(name), member);
    }
    return {kinds.begin(), kinds.end()};
}

template <class Kind>
Kind default_kind(std::string_view name) {
    auto kind = default_of<Kind>();
    kind.name = name;
    if constexpr (std::same_as<Kind, TowerKind>) kind.bullet = standard_bullet(name).value_or(kind.bullet);
    return kind;
}

/// Reads each type of field that a config has.
struct ConfigReader {
    Config& config;
    Problems& problems;

    template <class T>
    void read(T& field, const GivenValue& given) {
        read_value(field, given, problems);
    }

    void read(IgnoreList& /*field*/, const GivenValue& given) {
        config.ignore = read_ignore_list(given.value, problems);
    }

    template <Record R>
    void read(R& record, const GivenValue& given) {
        if (expect_type(given, Type::object, problems))
            check(record, given, ObjectMembers::read(record, given.value, *this, problems));
    }

    template <Record Kind>
    void read(std::vector<Kind>& kinds, const GivenValue& given) {
        if (!expect_type(given, Type::object, problems)) return;
        for (const auto& [name, member] : find_kinds(given, problems))
            read(kinds.emplace_back(default_kind<Kind>(name)),
                 {given.key, member.name(), member.value, member.key});
    }

    /// Each `check` reports what an object leaves out.
    template <class R>
    void check(const R& /*record*/, const GivenValue& given, const ObjectMembers& members) {
        warn_of_defaults(KeyTable::of<R>(), given, members, false);
    }

    void check(const EnemyKind& enemy, const GivenValue& given, const ObjectMembers& members) {
        const bool meant_to_heal =
            !members["recover_range"] && members["recover_intensity"] && enemy.heal_amount > Hp{};
        warn_of_defaults(KeyTable::of<EnemyKind>(), given, members, enemy.heals() || meant_to_heal);
    }

    void check(const TowerKind& tower, const GivenValue& given, const ObjectMembers& members) {
        warn_of_defaults(KeyTable::of<TowerKind>(), given, members, false);
        if (!members["bullet"] && !standard_bullet(tower.name))
            config.without_bullet[tower.name] = {std::string(given.name), given.place.position()};
    }

    void check(const BulletKind& bullet, const GivenValue& given, const ObjectMembers& members) {
        if (!members["speed"] && bullet.speed == Speed{})
            problems.error("required-key", given.place, "the bullet of a new kind of tower needs a 'speed'");
    }

    /// Gives one warning for all the keys of an object whose defaults now decide how the game plays.
    void warn_of_defaults(const KeyTable& section, const GivenValue& given, const ObjectMembers& members,
                          bool heals) {
        std::string defaults;
        for (const Key& key : section.keys()) {
            const bool is_expected =
                key.presence == keys::expected || (key.presence == keys::of_healers && heals);
            if (is_expected && !members[key.name])
                defaults +=
                    fmt::format("{}'{}' is {}", defaults.empty() ? "" : ", ", key.name, key.default_number);
        }
        if (defaults.empty()) return;
        problems.warning("missing-key", given.place,
                         fmt::format("{} leaves keys out, so by default {}", quote(given.name), defaults));
    }
};

/// The standard tower that the config lacks and that `name` misspells or contains, if there is one.
std::optional<std::string_view> standard_tower_meant_by(const std::string& name,
                                                        const std::set<std::string, std::less<>>& defined) {
    std::vector<std::string_view> lacking;
    for (const std::string_view known : kStandardTowers) {
        if (defined.contains(known)) continue;
        if (name.find(known) != std::string::npos) return known;
        lacking.push_back(known);
    }
    return nearest(name, lacking);
}

}  // namespace

std::optional<Config> read_config(const Source& source, Problems& problems) {
    const std::optional<json::Document> document = problems.take(json::Document::parse_file(source));
    if (!document || !expect_type(document->root(), Type::object, "a config", problems)) return std::nullopt;

    const json::Value root = document->root();
    Config config{default_of<Game>()};
    ConfigReader reader{config, problems};
    const ObjectMembers sections = ObjectMembers::read(config.game, root, reader, problems);
    if (!sections["player"])
        problems.warning("missing-key", root, "there is no 'player' section, so the hero has its defaults");
    if (!sections["tower"]) {
        problems.warning("missing-key", root,
                         "there is no 'tower' section, so archer, axeman and gunner have their defaults");
        for (const std::string_view name : kStandardTowers)
            config.game.towers.push_back(default_kind<TowerKind>(name));
    }
    if (sections["enemy"] && sections["enemy"]->value.type() != Type::object) return std::nullopt;
    return config;
}

std::vector<std::string> read_ignore_list(json::Value list, Problems& problems) {
    std::vector<std::string> names;
    if (!expect_type(list, Type::array, "'ignore', which lists names of keys,", problems)) return names;
    for (const json::Value item : list.items()) {
        if (expect_type(item, Type::string, "a name in 'ignore'", problems))
            names.emplace_back(*item.string());
    }
    return names;
}

void leave_out_unarmed_towers(Config& config, Problems& problems) {
    std::set<std::string, std::less<>> defined;
    for (const TowerKind& tower : config.game.towers) defined.insert(tower.name);
    std::erase_if(config.game.towers, [&](const TowerKind& tower) {
        const auto found = config.without_bullet.find(tower.name);
        if (found == config.without_bullet.end() || tower.bullet.speed > Speed{}) return false;
        const Config::Definition& unarmed = found->second;
        const std::optional<std::string_view> meant = standard_tower_meant_by(tower.name, defined);
        const std::string_view code = meant ? "unknown-key" : "not-simulated";
        if (UnreadKey* key = problems.note_unread(code, unarmed.key, unarmed.where))
            key->meant = meant.value_or("");
        if (problems.ignores(unarmed.key)) return true;
        problems.warning(
            code, unarmed.where,
            meant
                ? fmt::format("the tower {} is left out because it has no 'bullet'; did you mean '{}'?",
                              quote(tower.name), *meant)
                : fmt::format("the tower {} is left out: only towers that shoot are simulated; to build it, "
                              "give it a 'bullet' with a 'speed'",
                              quote(tower.name)));
        return true;
    });
}

}  // namespace redoubt
