#include "sim/village/content/config_file.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/village/content/names.hpp"
#include "sim/village/content/records.hpp"

namespace redoubt {
namespace {

using json::Type;

/// A kind's canonical name, and the member of its section that defines it.
struct Definition {
    std::string name;
    json::Member member;
};

/// Gives one warning for all the keys of an object whose defaults now decide how the game plays.
void warn_of_defaults(Section section, const json::Member& object, const Members& members, Problems& problems,
                      bool is_healer = false) {
    std::string defaults;
    for (const Key& key : keys_of(section)) {
        const bool expected =
            key.expected == Expected::always || (key.expected == Expected::of_healers && is_healer);
        if (expected && !members[key])
            defaults += fmt::format("{}'{}' is {}", defaults.empty() ? "" : ", ", key.name, key.fallback);
    }
    if (defaults.empty()) return;
    problems.warning("missing-key", object.key,
                     fmt::format("{} leaves keys out, so by default {}", quote(object.name()), defaults));
}

/// Reads one of the sections that appear once. Nothing if it is absent or is not an object.
std::optional<Members> read_section(Section section, const std::optional<json::Member>& member, Record record,
                                    Problems& problems) {
    set_defaults(section, record);
    if (!member || !expect_type(*member, Type::object, problems)) return std::nullopt;
    const Members members = read_record(section, member->value, record, problems);
    warn_of_defaults(section, *member, members, problems);
    return members;
}

Window read_window(const std::optional<json::Member>& section, Problems& problems) {
    Window window;
    const std::optional<Members> members = read_section(Section::basic, section, &window, problems);
    const std::optional<json::Member> title = members ? (*members)["window_title"] : std::nullopt;
    if (title && expect_type(*title, Type::string, problems)) window.title = *title->value.string();
    return window;
}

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

/// The kinds that the `tower` or `enemy` section defines, sorted by name.
std::vector<Definition> find_definitions(const json::Member& section, Problems& problems) {
    std::vector<Definition> definitions;
    KindIndex index;
    for (const json::Member member : section.value.members()) {
        std::optional<std::string> name = read_name(member.key, problems);
        if (!name) continue;
        if (const std::optional<std::size_t> earlier = index.find(*name)) {
            expect_agreement(std::exchange(definitions[*earlier].member, member), member, problems);
            continue;
        }
        if (definitions.size() == kMaxKinds) {
            problems.error(
                "limit", member.key,
                fmt::format("{} has more kinds than the limit of {}", quote(section.name()), kMaxKinds));
            break;
        }
        index.add(*name);
        definitions.push_back({*std::move(name), member});
    }
    std::ranges::sort(definitions, {}, &Definition::name);
    return definitions;
}

EnemyKind read_enemy(const Definition& definition, Problems& problems) {
    EnemyKind enemy{.name = definition.name};
    set_defaults(Section::enemy, &enemy);
    if (!expect_type(definition.member, Type::object, problems)) return enemy;
    const Members members = read_record(Section::enemy, definition.member.value, &enemy, problems);
    const bool meant_to_heal =
        !members["recover_range"] && members["recover_intensity"] && enemy.heal_amount > Hp{};
    warn_of_defaults(Section::enemy, definition.member, members, problems, enemy.heals() || meant_to_heal);
    return enemy;
}

TowerKind default_tower(std::string_view name) {
    TowerKind tower{.name = std::string(name)};
    set_defaults(Section::tower, &tower);
    set_defaults(Section::bullet, &tower.bullet);
    tower.bullet = standard_bullet(name).value_or(tower.bullet);
    return tower;
}

void read_tower(const Definition& definition, Config& config, Problems& problems) {
    TowerKind& tower = config.towers.emplace_back(default_tower(definition.name));
    if (!expect_type(definition.member, Type::object, problems)) return;
    const Members members = read_record(Section::tower, definition.member.value, &tower, problems);
    warn_of_defaults(Section::tower, definition.member, members, problems);

    const bool is_new = !standard_bullet(tower.name);
    const std::optional<json::Member>& bullet = members["bullet"];
    if (!bullet && is_new)
        config.without_bullet[tower.name] = {std::string(definition.member.name()),
                                             definition.member.key.position()};
    if (!bullet || !expect_type(*bullet, Type::object, problems)) return;
    const Members bullet_members = read_record(Section::bullet, bullet->value, &tower.bullet, problems);
    if (is_new && !bullet_members["speed"])
        problems.error("required-key", bullet->key, "the bullet of a new kind of tower needs a 'speed'");
}

void read_towers(json::Value root, const std::optional<json::Member>& section, Config& config,
                 Problems& problems) {
    if (!section) {
        problems.warning("missing-key", root,
                         "there is no 'tower' section, so archer, axeman and gunner have their defaults");
        config.towers = {default_tower("archer"), default_tower("axeman"), default_tower("gunner")};
    } else if (expect_type(*section, Type::object, problems)) {
        for (const Definition& tower : find_definitions(*section, problems))
            read_tower(tower, config, problems);
    }
}

/// The standard tower that the config lacks and that `name` misspells or contains, if there is one.
std::optional<std::string_view> standard_tower_meant_by(const std::string& name,
                                                        const std::set<std::string, std::less<>>& defined) {
    std::vector<std::string_view> lacking;
    for (const std::string_view known : kKnownKinds) {
        if (!standard_bullet(known) || defined.contains(known)) continue;
        if (name.find(known) != std::string::npos) return known;
        lacking.push_back(known);
    }
    return nearest(name, lacking);
}

}  // namespace

std::optional<Config> read_config(const Source& source, Problems& problems) {
    const Result<json::Document> document = json::Document::parse_file(source);
    if (!document) problems.add(document.error());
    if (!document || !expect_type(document->root(), Type::object, "a config", problems)) return std::nullopt;

    const json::Value root = document->root();
    const Members sections(Section::config, root, problems);
    Config config{.window = read_window(sections["basic"], problems)};
    const std::optional<Members> rules =
        read_section(Section::rules, sections["rules"], &config.settings, problems);
    if (rules && (*rules)["ignore"]) config.ignore = read_ignore_list((*rules)["ignore"]->value, problems);
    read_section(Section::player, sections["player"], &config.hero, problems);
    if (!sections["player"])
        problems.warning("missing-key", root, "there is no 'player' section, so the hero has its defaults");
    read_towers(root, sections["tower"], config, problems);

    if (const std::optional<json::Member>& enemies = sections["enemy"]) {
        if (!expect_type(*enemies, Type::object, problems)) return std::nullopt;
        for (const Definition& enemy : find_definitions(*enemies, problems))
            config.enemies.push_back(read_enemy(enemy, problems));
    }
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
    for (const TowerKind& tower : config.towers) defined.insert(tower.name);
    std::erase_if(config.towers, [&](const TowerKind& tower) {
        const auto found = config.without_bullet.find(tower.name);
        if (found == config.without_bullet.end() || tower.bullet.speed > Speed{}) return false;
        const Config::Unarmed& unarmed = found->second;
        const std::optional<std::string_view> meant = standard_tower_meant_by(tower.name, defined);
        const std::string_view code = meant ? "unknown-key" : "not-simulated";
        if (UnreadKey* key = problems.note_unread(code, unarmed.key, unarmed))
            key->meant = meant.value_or("");
        if (problems.ignores(unarmed.key)) return true;
        problems.warning(
            code, unarmed,
            meant
                ? fmt::format("the tower {} is left out, having no 'bullet'; did you mean '{}'?",
                              quote(tower.name), *meant)
                : fmt::format("the tower {} is left out: only towers that shoot are simulated; to build it, "
                              "give it a 'bullet' with a 'speed'",
                              quote(tower.name)));
        return true;
    });
}

}  // namespace redoubt
