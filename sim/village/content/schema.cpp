#include "sim/village/content/schema.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/io/json.hpp"
#include "core/io/json_writer.hpp"
#include "core/io/text.hpp"
#include "sim/village/content/keys.hpp"
#include "sim/village/content/names.hpp"

namespace redoubt {
namespace {

using json::Writer;
using Rule = Measure::Rule;

/// By Section.
constexpr std::array<std::string_view, 10> kSectionNames{"config", "basic", "player", "rules", "tower",
                                                         "bullet", "enemy", "level",  "wave",  "entry"};

/// What `parse_written` reads.
constexpr std::string_view kQuotedNumber =
    R"(^\s*[-+]?((\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|\d+\s*/\s*\+?0*[1-9]\d*)\s*$)";

std::string_view name_of(Section section) { return kSectionNames[static_cast<std::size_t>(section)]; }

std::string name_of(Section section, const Key& key) {
    return fmt::format("{}.{}", name_of(section), key.name);
}

/// Schemas have no flag for ignoring case, so each letter is a class.
std::string word_pattern(std::string_view word) {
    std::string pattern;
    for (const char c : word)
        pattern += c >= 'a' ? fmt::format("[{}{}]", static_cast<char>(c - 'a' + 'A'), c) : std::string(1, c);
    return pattern;
}

/// Matches a name or its alias in any case, and with any of the usual separators.
std::string spelling_pattern(std::string_view name, std::string_view alias = {}) {
    const auto with_synonym = [](std::string_view word) {
        for (const auto& [theirs, ours] : kKeySynonyms) {
            if (word == theirs || word == ours)
                return fmt::format("({}|{})", word_pattern(ours), word_pattern(theirs));
        }
        return word_pattern(word);
    };
    const auto pattern_of = [&](std::string_view spelling) {
        std::string pattern;
        for (const std::string_view word : split(spelling, '_')) {
            if (!pattern.empty()) pattern += "[-_ ]*";
            pattern += with_synonym(word);
        }
        return pattern;
    };
    if (alias.empty() || pattern_of(alias) == pattern_of(name)) return fmt::format("^{}$", pattern_of(name));
    return fmt::format("^({}|{})$", pattern_of(name), pattern_of(alias));
}

void write_reference(Writer& out, std::string_view definition) {
    out.on_one_line(
        [&] { out.object([&] { out.member("$ref", fmt::format("#/definitions/{}", definition)); }); });
}

/// The keywords of a number. Each has no effect on a value of another type.
void write_number(Writer& out, const Measure& measure, std::size_t levels) {
    out.key("type").literal(fmt::format(R"(["{}", "string"{}])",
                                        measure.rule == Rule::whole ? "integer" : "number",
                                        levels > 1 ? R"(, "array")" : ""));
    if (measure.rule == Rule::whole)
        out.member("minimum", 1);
    else if (measure.rule == Rule::positive && measure.min == 0)
        out.member("exclusiveMinimum", to_number(1, measure.scale) / 2);
    else if (measure.rule != Rule::reach)
        out.member("minimum", measure.min);
    out.member("maximum", to_number(measure.max, measure.scale));
    out.member("pattern", kQuotedNumber);
}

void write_numbers(Writer& out, Section section, const Key& key) {
    // A bullet's defaults depend on its tower.
    if (section != Section::bullet) out.member("default", key.fallback);
    write_number(out, key.measure, key.levels);
    if (key.levels == 1) return;
    out.member("minItems", 1);
    out.member("maxItems", key.levels);
    out.key("items").object([&] { write_number(out, key.measure, 1); });
}

void write_list(Writer& out, Section items, int min, int max) {
    out.member("type", "array");
    out.member("minItems", min);
    out.member("maxItems", max);
    write_reference(out.key("items"), name_of(items));
}

/// Demands a key in any spelling. Naming it plainly first gives editors a readable message.
void write_required(Writer& out, const Key& key) {
    out.key("anyOf").array([&] {
        out.literal(fmt::format(R"({{"required": ["{}"]}})", key.name));
        out.literal(fmt::format(R"({{"not": {{"propertyNames": {{"not": {{"pattern": "{}"}}}}}}}})",
                                spelling_pattern(key.name, key.alias)));
    });
}

/// The keywords of an object with the keys of a section.
void write_members(Writer& out, Section section) {
    out.key("properties").object([&] {
        if (section == Section::config || section == Section::level)
            out.key("$schema").literal(R"({"description": "Where an editor finds this schema."})");
        for (const Key& key : keys_of(section)) write_reference(out.key(key.name), name_of(section, key));
    });
    out.key("patternProperties").object([&] {
        for (const Key& key : keys_of(section))
            write_reference(out.key(spelling_pattern(key.name, key.alias)), name_of(section, key));
    });
    out.member("additionalProperties", false);
}

void write_object(Writer& out, Section section) {
    out.member("type", "object");
    write_members(out, section);
}

std::vector<std::string_view> known_kinds_of(Section section) {
    std::vector<std::string_view> kinds(kKnownKinds.begin(), kKnownKinds.end());
    std::erase_if(kinds, [&](std::string_view kind) {
        return standard_bullet(kind).has_value() != (section == Section::tower);
    });
    return kinds;
}

/// The keywords of an object in which each key defines a tower or an enemy.
void write_kinds(Writer& out, Section section) {
    out.member("type", "object");
    out.member("maxProperties", kMaxKinds);
    out.key("propertyNames").object([&] {
        out.member("maxLength", kMaxNameBytes);
        out.member("pattern", R"([0-9A-Za-z]|[^\x00-\x7f])");
    });
    out.key("properties").object([&] {
        for (const std::string_view kind : known_kinds_of(section))
            write_reference(out.key(kind), name_of(section));
    });
    if (section == Section::tower) {
        out.key("patternProperties").object([&] {
            for (const std::string_view kind : known_kinds_of(section))
                write_reference(out.key(spelling_pattern(kind)), "tower");
        });
    }
    write_reference(out.key("additionalProperties"), section == Section::tower ? "new_tower" : "enemy");
}

/// A tower with no standard bullet, whose own must therefore give its speed.
void write_new_tower(Writer& out) {
    out.key("allOf").array([&] { write_reference(out, "tower"); });
    out.key("patternProperties").object([&] {
        out.key(spelling_pattern("bullet")).object([&] {
            write_required(out, *find_key(Section::bullet, "speed"));
        });
    });
}

void write_key(Writer& out, Section section, const Key& key) {
    out.member("description", key.alias.empty()
                                  ? fmt::format("{}.", key.meaning)
                                  : fmt::format("{}. Also spelt '{}'.", key.meaning, key.alias));
    const auto* const held = std::ranges::find(kSectionNames, key.name);
    if (key.holds_numbers()) {
        write_numbers(out, section, key);
    } else if (key.name == "waves") {
        write_list(out, Section::wave, 1, kMaxWaves);
    } else if (key.name == "spawn_list") {
        write_list(out, Section::entry, 1, kMaxLevelEntries);
    } else if (key.name == "ignore") {
        out.member("type", "array");
        out.key("items").literal(R"({"type": "string"})");
    } else if (section == Section::entry) {
        out.member("type", "string");
        out.key("examples").array([&] {
            for (const std::string_view kind : known_kinds_of(Section::enemy)) out.value(kind);
        });
    } else if (held == kSectionNames.end()) {
        out.member("type", "string");
    } else if (const auto inner = static_cast<Section>(held - kSectionNames.begin());
               inner == Section::tower || inner == Section::enemy) {
        write_kinds(out, inner);
    } else {
        write_object(out, inner);
    }
}

/// A whole schema. `write_objects` adds the definitions of objects that no one key holds.
std::string write_schema(std::string_view file, std::initializer_list<Section> sections, auto&& write_root,
                         auto&& write_objects) {
    std::string text;
    Writer out(text, json::kMaxDepth);
    out.object([&] {
        out.member("$schema", "http://json-schema.org/draft-07/schema#");
        out.member("title", fmt::format("Redoubt {}", file));
        // Visual Studio Code reads these two.
        out.member("allowComments", true);
        out.member("allowTrailingCommas", true);
        write_root(out);
        out.key("definitions").object([&] {
            write_objects(out);
            for (const Section section : sections) {
                for (const Key& key : keys_of(section))
                    out.key(name_of(section, key)).object([&] { write_key(out, section, key); });
            }
        });
    });
    return text + '\n';
}

}  // namespace

std::string write_level_schema() {
    const auto write_root = [](Writer& out) {
        out.key("if").literal(R"({"type": "object"})");
        out.key("then").object([&] {
            write_members(out, Section::level);
            write_required(out, *find_key(Section::level, "waves"));
        });
        write_reference(out.key("else"), "level.waves");
    };
    const auto write_objects = [](Writer& out) {
        out.key("wave").object([&] { write_object(out, Section::wave); });
        out.key("entry").object([&] {
            write_object(out, Section::entry);
            write_required(out, *find_key(Section::entry, "enemy"));
        });
    };
    return write_schema("level.json", {Section::level, Section::wave, Section::entry}, write_root,
                        write_objects);
}

std::string write_config_schema() {
    using enum Section;
    const auto write_root = [](Writer& out) { write_object(out, config); };
    const auto write_objects = [](Writer& out) {
        out.key("tower").object([&] { write_object(out, tower); });
        out.key("new_tower").object([&] { write_new_tower(out); });
        out.key("enemy").object([&] { write_object(out, enemy); });
    };
    return write_schema("config.json", {config, basic, rules, player, tower, bullet, enemy}, write_root,
                        write_objects);
}

}  // namespace redoubt
