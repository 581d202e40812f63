#include "sim/village/content/setting.hpp"

#include <fmt/format.h>

#include "core/io/json_writer.hpp"
#include "core/io/text.hpp"
#include "sim/village/content/names.hpp"
#include "sim/village/content/records.hpp"

namespace redoubt {
namespace {

/// The part of a config that a path has led to so far.
struct Target {
    Section section;
    Record record;
};

/// The place of a setting, which is in no file.
struct Nowhere {
    static Position position() { return {}; }
};

/// Removes the first part of a dotted path, and returns it.
std::string_view take_part(std::string_view& path) {
    const std::size_t dot = path.find('.');
    const std::string_view part = trim(path.substr(0, dot));
    path.remove_prefix(dot == std::string_view::npos ? path.size() : dot + 1);
    return part;
}

Result<const Key*> take_key(Section section, std::string_view& path) {
    const std::string_view name = take_part(path);
    if (const Key* key = find_key(section, name)) return key;
    if (name.empty()) return Diagnostic{"bad-setting", "a key is missing" + suggest_key(section, name)};
    return Diagnostic{"bad-setting", "unknown key " + quote(name) + suggest_key(section, name)};
}

template <class Kind>
Result<Target> take_kind(Section section, std::vector<Kind>& kinds, std::string_view& path) {
    const char* what = section == Section::tower ? "tower" : "enemy";
    REDOUBT_TRY_ASSIGN(const std::size_t index, find_kind(what, names_of(kinds), take_part(path)));
    return Target{section, &kinds[index]};
}

Result<Target> take_section(Config& config, std::string_view& path) {
    REDOUBT_TRY_ASSIGN(const Key* section, take_key(Section::config, path));
    if (section->name == "basic") return Target{Section::basic, &config.window};
    if (section->name == "rules") return Target{Section::rules, &config.settings};
    if (section->name == "player") return Target{Section::player, &config.hero};
    if (section->name == "tower") return take_kind(Section::tower, config.towers, path);
    return take_kind(Section::enemy, config.enemies, path);
}

Result<std::size_t> parse_level(const Key& key, std::string_view index) {
    if (key.levels <= 1) return Diagnostic{"bad-setting", quote(key.name) + " has no levels"};
    const auto level =
        index.ends_with(']') ? parse_unsigned(trim(index.substr(1, index.size() - 2))) : std::nullopt;
    if (level && *level < key.levels) return static_cast<std::size_t>(*level);
    return Diagnostic{"bad-setting",
                      fmt::format("{} has the levels [0] to [{}]", quote(key.name), key.levels - 1)};
}

/// A value as JSON. A shell takes the quotes off a text, so a bare value is read as if it had them.
std::string to_json(const Key& key, std::string_view value) {
    if (value.starts_with('"') || (value.starts_with('[') && key.holds_numbers())) return std::string(value);
    std::string text;
    json::Writer(text).value(value);
    return text;
}

Result<> assign(const Key& key, Record record, std::string_view index, std::string_view text,
                Problems& problems) {
    REDOUBT_TRY_ASSIGN(const Source source, Source::decode("", to_json(key, text)));
    REDOUBT_TRY_ASSIGN(const json::Document document, json::Document::parse_file(source));
    const json::Value value = document.root();
    if (!index.empty()) {
        REDOUBT_TRY_ASSIGN(const std::size_t level, parse_level(key, index));
        if (const auto units = read_number(key, key.name, value, problems)) key.set(record, level, *units);
    } else if (key.holds_numbers()) {
        read_levels(key, key.name, value, record, problems);
    } else {
        std::get<Window*>(record)->title = *value.string();  // No other key of a config holds a text.
    }
    return {};
}

/// The names are a JSON array, or stand bare between commas.
Result<> assign_ignore_list(std::string_view text, Config& config, Problems& problems) {
    if (!text.starts_with('[')) {
        const std::vector<std::string_view> names = split(text, ',');
        config.ignore = {names.begin(), names.end()};
        return {};
    }
    REDOUBT_TRY_ASSIGN(const Source source, Source::decode("", std::string(text)));
    REDOUBT_TRY_ASSIGN(const json::Document document, json::Document::parse_file(source));
    config.ignore = read_ignore_list(document.root(), problems);
    return {};
}

Result<> change(std::string_view setting, Config& config, Problems& problems) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos)
        return Diagnostic{"bad-setting", "expected KEY=VALUE, as in tower.archer.damage[3]=20"};
    const std::string_view left = trim(setting.substr(0, equals));
    std::string_view path = left.substr(0, left.find('['));
    const std::string_view index = left.substr(path.size());

    REDOUBT_TRY_ASSIGN(Target target, take_section(config, path));
    REDOUBT_TRY_ASSIGN(const Key* key, take_key(target.section, path));
    if (key->name == "bullet") {
        target = {Section::bullet, &std::get<TowerKind*>(target.record)->bullet};
        REDOUBT_TRY_ASSIGN(key, take_key(target.section, path));
    }
    if (!path.empty())
        return Diagnostic{"bad-setting", fmt::format("{} has no key {}", quote(key->name), quote(path))};
    const std::string_view value = trim(setting.substr(equals + 1));
    if (key->name == "ignore" && index.empty()) return assign_ignore_list(value, config, problems);
    return assign(*key, target.record, index, value, problems);
}

}  // namespace

void apply_setting(std::string_view setting, Config& config, Problems& problems) {
    Problems own;
    own.ignore(config.ignore);
    if (const Result<> applied = change(setting, config, own); !applied) own.add(applied.error());
    for (const UnreadKey& key : own.unread()) problems.note_unread(key.code, key.name, Nowhere{});
    std::vector<Diagnostic> found;
    std::move(own).move_to(found);
    for (const Diagnostic& problem : found) {
        problems.add({problem.code,
                      fmt::format("in the setting {}: {}", quote(setting), problem.message),
                      {},
                      problem.severity});
    }
}

}  // namespace redoubt
