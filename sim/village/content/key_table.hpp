#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/io/json.hpp"
#include "sim/village/content/keys.hpp"
#include "sim/village/rules/raw.hpp"

// What follows from the table of keys: their spellings and their defaults.
namespace redoubt {

/// A struct that the table has keys for. In a file it is an object.
template <class T>
concept Record = requires(T& record) { for_each_key(record, nullptr); };

/// A field that holds one number.
template <class T>
concept Number = std::signed_integral<T> || requires(T quantity) { quantity.raw; };

/// A field that holds one for each level of a tower.
template <class T>
concept NumberByLevel = Number<typename T::value_type> && requires(T levels) { levels.fill({}); };

/// One that holds a number for each of some names.
template <class T>
concept NumberByName = Number<typename T::mapped_type>;

/// One that holds a word out of a few.
template <class T>
concept Choice = std::is_enum_v<T> && requires(T choice) { names_of(choice); };

/// Words that can stand for one of ours in any key.
inline constexpr std::array<std::pair<std::string_view, std::string_view>, 2> kKeySynonyms{
    {{"cooldown", "interval"}, {"radius", "range"}}};

/// The keys of one Record, to look up by name.
class KeyTable {
public:
    template <Record R>
    static const KeyTable& of() {
        static const KeyTable section(R{});
        return section;
    }

    template <Record R>
    bool is() const {
        return this == &of<R>();
    }

    const std::vector<Key>& keys() const { return keys_; }

    /// The key that `name` spells, or null. Case, separators and synonyms do not matter.
    const Key* find(std::string_view name) const;

    /// The first value that an object gives one of the keys, in whatever spelling.
    std::optional<json::Value> find_value(std::optional<json::Value> object, std::string_view name) const;

    /// The spelling of one of the keys that `name` misspells, if any.
    std::optional<std::string_view> nearest_key(std::string_view name) const;

    /// The end of a message about a key that the section does not have.
    std::string suggest_key(std::string_view name) const;

private:
    template <Record R>
    explicit KeyTable(const R& record) {
        for_each_key(record, [this](const auto& /*field*/, const Key& key) { add(key); });
    }

    void add(const Key& key);

    std::vector<Key> keys_;
    std::vector<std::string_view> spellings_;                  ///< Each name and alias.
    std::vector<std::pair<std::string, std::size_t>> folded_;  ///< The same, with the index of its key.
};

/// The default of a key that holds numbers, as an integer of the rules.
std::int64_t default_units(const Key& key);

/// What a field is if a file leaves its key out. A Record needs no key.
template <class T>
T default_of(const Key& key = {}) {
    T value{};
    if constexpr (Number<T>)
        value = from_raw<T>(default_units(key));
    else if constexpr (NumberByLevel<T>)
        value.fill(default_of<typename T::value_type>(key));
    else if constexpr (Record<T>)
        for_each_key(value,
                     []<class Field>(Field& field, const Key& each) { field = default_of<Field>(each); });
    return value;
}

/// Like `for_each_key`, but only for the keys that are written out.
void for_each_written_key(const auto& record, auto&& visit) {
    for_each_key(record, [&]<class Field>(const Field& field, const Key& key) {
        if constexpr (!std::same_as<Field, IgnoreList>) {
            if (key.presence != Key::Presence::optional || field != default_of<Field>(key)) visit(field, key);
        }
    });
}

/// The bullet that the tower kind with this canonical name has by default, if it has one.
std::optional<BulletKind> standard_bullet(std::string_view tower);

}  // namespace redoubt
