#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/io/text.hpp"
#include "sim/village/content/load.hpp"
#include "sim/village/content/records.hpp"

// Keys that we do not read. Some only describe a game. Without the others it is a different game, which is
// not played unless the user agrees.
namespace redoubt {
namespace {

// These lists hold folded keys.

/// How the keys of mechanics that we do not have begin.
constexpr auto kMechanicPrefixes = std::to_array<std::string_view>(
    {"armor", "armour", "defense", "defence", "flying", "magicresist", "sell", "shield", "soldier"});

/// The keys with which a word chooses such a mechanic, as in "target": "strongest".
constexpr auto kMechanicsByWord = std::to_array<std::string_view>(
    {"ability",    "armor",      "armortype", "armour",     "armourtype", "attacktype", "becomes",
     "boss",       "damagetype", "effect",    "flight",     "flying",     "hits",       "immune",
     "movement",   "movetype",   "nextwave",  "ondeath",    "resist",     "shield",     "spawnondeath",
     "splitsinto", "target",     "targeting", "targetmode", "upgrades",   "weakness",   "dmgtype",
     "element",    "immuneto",   "immunity",  "priority",   "upgradesto", "wavemode",   "weakto"});

/// Those with which it chooses the way of an entry's enemies.
constexpr auto kRouteKeys = std::to_array<std::string_view>({"lane", "path", "route"});

/// How the keys begin that describe a file, or set up the program around a game.
constexpr auto kNoRulePrefixes = std::to_array<std::string_view>(
    {"asset",     "audio",      "author", "camera", "comment", "debug",      "description",
     "display",   "editor",     "font",   "fps",    "frame",   "fullscreen", "graphics",
     "levelid",   "log",        "maxfps", "meta",   "music",   "mute",       "note",
     "resizable", "resolution", "schema", "screen", "sound",   "tags",       "targetfps",
     "tilesize",  "version",    "video",  "volume", "vsync",   "window"});

/// Whatever these say, it changes how many enemies come.
constexpr auto kCountKeys = std::to_array<std::string_view>({"amount", "count", "quantity", "repeat"});

constexpr auto kFlagWords = std::to_array<std::string_view>({"false", "no", "off", "on", "true", "yes"});

bool starts_with_any(std::string_view folded, std::span<const std::string_view> prefixes) {
    return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return folded.starts_with(prefix); });
}

bool names_mechanic(const KeyTable& section, std::string_view folded) {
    // Towers and the hero do attack, so there such a key is more likely a spelling that we do not know.
    return folded.starts_with("attack") ? section.is<EnemyKind>()
                                        : starts_with_any(folded, kMechanicPrefixes);
}

/// Whether a value is or holds a number, a flag or a list, rather than only text.
// NOLINTNEXTLINE(misc-no-recursion): json::kMaxDepth bounds it.
bool holds_data(json::Value value) {
    if (const std::optional<std::string_view> text = value.string()) {
        const std::string word = to_lower(trim(*text));
        // People also write "1,336", "2-5", "x5", "25%" and "5s".
        const bool is_number = word.find_first_of("0123456789") != std::string::npos &&
                               word.find_first_not_of("0123456789 ,.+-~:/*%xs") == std::string::npos;
        return is_number || parse_quoted_number(word) || std::ranges::count(kFlagWords, word) > 0;
    }
    if (value.type() != json::Type::object) return value.type() != json::Type::null;
    return std::ranges::any_of(value.members(), holds_data, &json::Member::value);
}

/// Whether a word under this key would choose a mechanic that we do not have.
bool is_choice(const KeyTable& section, const std::string& folded, json::Value value) {
    if (std::ranges::count(kMechanicsByWord, folded) > 0) return true;
    if (section.is<WaveEntry>()) return std::ranges::count(kRouteKeys, folded) > 0;
    if (folded != "type") return false;
    const std::string word = fold(value.string().value_or(""));
    return section.is<BulletKind>() || word == "flying" || word == "air";
}

/// The full path of the key with this name, if it belongs to an object that is easily mistaken for `section`.
std::string proper_place(const KeyTable& section, std::string_view name) {
    const auto in = [&](const KeyTable& other, std::string_view path) {
        const Key* key = other.find(name);
        return key ? fmt::format("{}.{}", path, key->name) : "";
    };
    if (section.is<TowerKind>()) return in(KeyTable::of<BulletKind>(), "tower.KIND.bullet");
    if (section.is<BulletKind>()) return in(KeyTable::of<TowerKind>(), "tower.KIND");
    if (section.is<Game>() || section.is<Window>()) return in(KeyTable::of<Settings>(), "rules");
    return {};
}

/// Whether data under this key could be a part of the rules.
bool could_be_rule(const KeyTable& section, const std::string& folded) {
    if (!section.is<Window>() && !section.is<Game>() && !section.is<LevelObject>()) return true;
    return folded != "id" && folded != "ui" && !starts_with_any(folded, kNoRulePrefixes);
}

/// Whether `name` misspells a key whose value is a word of the rules.
bool is_misspelt_word_key(const KeyTable& section, std::string_view name) {
    if (section.is<Window>() || section.is<Game>() || section.is<LevelObject>()) return false;
    const std::optional<std::string_view> meant = section.nearest_key(name);
    return meant && std::ranges::count(kMechanicsByWord, fold(*meant)) > 0;
}

bool is_refused(const UnreadKey& key, const AllowedCodes& allowed) {
    return !key.is_ignored && !allowed.contains(key.code);
}

/// "'armor' in config.json, 'count', 'pont' (did you mean 'point'?) in level.json". One file alone is left to
/// the error's position.
std::string list_keys(std::span<const UnreadKey* const> keys) {
    constexpr std::size_t kMaxListed = 20;
    const std::size_t listed = std::min(keys.size(), kMaxListed);
    const bool names_files = keys.front()->where.file != keys.back()->where.file;
    std::string text;
    for (std::size_t i = 0; i < listed; ++i) {
        const UnreadKey& key = *keys[i];
        text += (i == 0 ? "" : ", ") + quote(key.name);
        if (!key.meant.empty()) text += fmt::format(" (did you mean {}?)", quote(key.meant));
        const bool ends_file = i + 1 == listed || keys[i + 1]->where.file != key.where.file;
        if (names_files && ends_file && !key.where.file.empty()) text += " in " + printable(key.where.file);
    }
    return listed < keys.size() ? text + fmt::format(" and {} more", keys.size() - listed) : text;
}

}  // namespace

void report_unknown_key(const KeyTable& section, const json::Member& member, Problems& problems) {
    const std::string_view name = member.name();
    if (name == "$schema") return;
    const std::string folded = fold(name);
    const bool has_value = member.value.type() != json::Type::null;
    const bool is_data =
        holds_data(member.value) || (has_value && std::ranges::count(kCountKeys, folded) > 0);
    const bool chooses_mechanic = has_value && !is_data && is_choice(section, folded, member.value);
    const bool is_mechanic = chooses_mechanic || names_mechanic(section, folded);
    const std::string_view code = is_mechanic ? "not-simulated" : "unknown-key";

    const std::string place = proper_place(section, name);
    // Any text counts under one of our own keys that is misplaced or misspelt.
    const auto is_ours = [&] { return has_value && (!place.empty() || is_misspelt_word_key(section, name)); };
    if (could_be_rule(section, folded) && (is_data || chooses_mechanic || is_ours())) {
        if (UnreadKey* key = problems.note_unread(code, name, member.key))
            key->meant = place.empty() && !is_mechanic ? section.nearest_key(name).value_or("") : place;
    }
    if (problems.ignores(name)) return;
    if (!place.empty())
        problems.warning(code, member.key,
                         fmt::format("{} is ignored here; it belongs at {}", quote(name), place));
    else if (is_mechanic)
        problems.warning(code, member.key, quote(name) + " is not simulated, so it has no effect");
    else
        problems.warning(code, member.key,
                         fmt::format("unknown key {} is ignored{}", quote(name),
                                     problems.has_room_for(code) ? section.suggest_key(name) : ""));
}

AllowedCodes codes_to_allow(std::span<const UnreadKey> keys, const AllowedCodes& allowed) {
    AllowedCodes codes;
    for (const UnreadKey& key : keys) {
        if (is_refused(key, allowed)) codes.insert(key.code);
    }
    return codes;
}

Result<> check_all_read(std::span<const UnreadKey> keys, const AllowedCodes& allowed,
                        std::string_view how_to_allow) {
    std::vector<const UnreadKey*> refused;
    std::set<std::string> seen;
    for (const UnreadKey& key : keys) {
        if (is_refused(key, allowed) && seen.insert(fold(key.name)).second) refused.push_back(&key);
    }
    if (refused.empty()) return {};
    const Position& first = refused.front()->where;
    return Diagnostic{
        "unread-keys",
        fmt::format("the game is not played, because Redoubt would ignore {0}; to play without {1}, "
                    "use {2} {3}, or list {1} under rules.ignore in the config",
                    list_keys(refused), refused.size() == 1 ? "it" : "them", how_to_allow,
                    fmt::join(codes_to_allow(keys, allowed), ",")),
        {first.file, first.line, first.column}};
}

}  // namespace redoubt
