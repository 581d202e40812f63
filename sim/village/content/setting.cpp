#include <fmt/format.h>

#include "core/io/json_fields.hpp"
#include "core/io/text.hpp"
#include "sim/village/content/config_file.hpp"
#include "sim/village/content/names.hpp"
#include "sim/village/content/records.hpp"

namespace redoubt {
namespace {

Diagnostic bad_setting(std::string message) { return {"bad-setting", std::move(message)}; }

double as_written(const NumberType& type, std::int64_t units) {
    const std::string text = json::written([&](json::Writer& out) { write_units(out, type, units); });
    return parse_number(text).value_or(to_number(units, type.scale));
}

/// Follows the path of one setting through a config, and assigns its value to the field at the end.
struct Assignment {
    std::string_view path;   ///< What is left of it.
    std::string_view index;  ///< Such as "[3]", or empty.
    std::string_view value;
    Config& config;
    Problems& problems;

    /// Removes the first part of the path, and returns it.
    std::string_view take_part() {
        const std::size_t dot = path.find('.');
        const std::string_view part = trim(path.substr(0, dot));
        path.remove_prefix(dot == std::string_view::npos ? path.size() : dot + 1);
        return part;
    }

    template <Record R>
    Result<> follow(std::optional<R>& record, const Key& key) {
        if (path.empty()) return assign_whole(record, key);
        return follow(record ? *record : record.emplace(default_of<R>()), key);
    }

    Result<> follow(HeroKind& hero, const Key& key) {
        if (path.empty()) return assign_whole(hero, key);
        return hero.exists ? follow<HeroKind>(hero, key) : bad_setting("the game has no hero");
    }

    template <NumberByName T>
    Result<> follow(T& numbers, const Key& key) {
        return path.empty() ? follow_to_end(numbers, key) : follow(numbers[canonical_name(take_part())], key);
    }

    Result<> assign_whole(auto& part, const Key& key) {
        if (!index.empty()) return bad_setting(quote(key.name) + " has no levels");
        REDOUBT_TRY_ASSIGN(const Source source, Source::decode("", value_as_json(part)));
        REDOUBT_TRY_ASSIGN(const json::Document document, json::Document::parse_file(source));
        read_part(part, {key, key.name, document.root()}, config, problems);
        return {};
    }

    template <Record R>
    Result<> follow(R& record, const Key& /*key*/) {
        const KeyTable& section = KeyTable::of<R>();
        const std::string_view name = take_part();
        const Key* named = section.find(name);
        if (named == nullptr)
            return bad_setting((name.empty() ? "a key is missing" : "unknown key " + quote(name)) +
                               section.suggest_key(name));
        Result<> result;
        for_each_key(record, [&](auto& field, const Key& key) {
            if (key.name == named->name) result = follow(field, key);
        });
        return result;
    }

    template <Record Kind>
    Result<> follow(std::vector<Kind>& kinds, const Key& key) {
        REDOUBT_TRY_ASSIGN(const std::size_t kind, find_kind(key.name, names_of(kinds), take_part()));
        return follow(kinds[kind], key);
    }

    template <class T>
    Result<> follow(T& field, const Key& key) {
        if constexpr (std::same_as<T, ArmorRule>) config.names_armor_rule = true;
        return follow_to_end(field, key);
    }

    template <class T>
    Result<> follow_to_end(T& field, const Key& key) {
        if (!path.empty()) return bad_setting(fmt::format("{} has no key {}", quote(key.name), quote(path)));
        REDOUBT_TRY_ASSIGN(const Source source, Source::decode("", value_as_json(field)));
        REDOUBT_TRY_ASSIGN(const json::Document document, json::Document::parse_file(source));
        const GivenValue given{key, key.name, document.root()};
        if (!index.empty()) return assign_level(field, given);
        if constexpr (std::same_as<T, IgnoreList>)
            config.ignore = read_ignore_list(given.value, problems);
        else
            assign(field, given);
        return {};
    }

    template <class T>
    void assign(T& field, const GivenValue& given) {
        const auto note = [&](auto old) { config.replaced.insert(as_written(given.key.type, to_raw(old))); };
        if constexpr (Number<T>) note(field);
        if constexpr (NumberByLevel<T>) std::ranges::for_each(field, note);
        read_value(field, given, problems);
    }

    /// A shell takes the quotes off a text, so a bare value is read as if it had them.
    template <class T>
    std::string value_as_json(const T& /*field*/) const {
        const bool is_json =
            value.starts_with('[') || value.starts_with('{') || value == "true" || value == "false";
        return (is_json && !std::same_as<T, std::string>) || value.starts_with('"') ? std::string(value)
                                                                                    : json::to_text(value);
    }

    std::string value_as_json(const std::vector<StatusEffect>& /*field*/) const {
        return value.empty() ? "[]" : value_as_json(IgnoreList{});
    }

    /// These names may also stand bare between commas.
    std::string value_as_json(IgnoreList /*field*/) const {
        if (!index.empty()) return value_as_json(std::string());
        return value.starts_with('[') ? std::string(value) : json::to_text(split(value, ','));
    }

    template <class T>
    Result<> assign_level(T& levels, const GivenValue& given) {
        if constexpr (NumberByLevel<T>) {
            const auto level =
                index.ends_with(']') ? parse_unsigned(trim(index.substr(1, index.size() - 2))) : std::nullopt;
            if (!level || *level >= levels.size())
                return bad_setting(
                    fmt::format("{} has the levels [0] to [{}]", quote(given.name), levels.size() - 1));
            assign(levels[*level], given);
            return {};
        } else {
            return bad_setting(quote(given.name) + " has no levels");
        }
    }
};

Result<> change(std::string_view setting, Config& config, Problems& problems) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos)
        return bad_setting("expected KEY=VALUE, as in tower.archer.damage[3]=20");
    const std::string_view left = trim(setting.substr(0, equals));
    const std::string_view path = left.substr(0, left.find('['));
    Assignment assignment{path, left.substr(path.size()), trim(setting.substr(equals + 1)), config, problems};
    return assignment.follow(config.game, {});
}

}  // namespace

void apply_setting(std::string_view setting, Config& config, Problems& problems) {
    Problems own;
    own.ignore(config.ignore);
    if (const Result<> applied = change(setting, config, own); !applied) own.add(applied.error());
    for (const UnreadKey& key : own.unread()) problems.note_unread(key.code, key.name, Position{});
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
