#include "sim/village/content/key_table.hpp"

#include <algorithm>

#include "core/io/text.hpp"
#include "sim/village/content/names.hpp"

namespace redoubt {
namespace {

std::string fold_key(std::string_view name) {
    std::string folded = fold(name);
    for (const auto& [theirs, ours] : kKeySynonyms) {
        if (const std::size_t at = folded.find(theirs); at != std::string::npos)
            folded.replace(at, theirs.size(), ours);
    }
    return folded;
}

}  // namespace

void KeyTable::add(const Key& key) {
    for (const std::string_view spelling : {key.name, key.alias}) {
        if (spelling.empty()) continue;
        spellings_.push_back(spelling);
        folded_.emplace_back(fold_key(spelling), keys_.size());
    }
    keys_.push_back(key);
}

const Key* KeyTable::find(std::string_view name) const {
    // Nearly every key of a long level is found here, with no folding.
    for (const Key& key : keys_) {
        if (name == key.name || (name == key.alias && !name.empty())) return &key;
    }
    const std::string folded = fold_key(name);
    for (const auto& [spelling, index] : folded_) {
        if (folded == spelling) return &keys_[index];
    }
    return nullptr;
}

std::optional<json::Value> KeyTable::find_value(std::optional<json::Value> object,
                                                std::string_view name) const {
    if (!object) return std::nullopt;
    for (const json::Member member : object->members()) {
        if (find(member.name()) == find(name)) return member.value;
    }
    return std::nullopt;
}

std::optional<std::string_view> KeyTable::nearest_key(std::string_view name) const {
    return nearest(name, spellings_);
}

std::string KeyTable::suggest_key(std::string_view name) const {
    if (const std::optional<std::string_view> meant = nearest_key(name))
        return suggest(name, std::array{*meant});
    return suggest(name, names_of(keys_));
}

std::int64_t default_units(const Key& key) {
    const std::int64_t units = to_nearest_units(key.default_number, key.type.scale);
    const bool is_duration = key.type.rule == NumberType::Rule::duration;
    return is_duration ? std::max(units, kOneTick.raw) : units;
}

std::optional<BulletKind> standard_bullet(std::string_view tower) {
    if (std::ranges::count(kStandardTowers, tower) == 0) return std::nullopt;
    auto bullet = default_of<BulletKind>();
    bullet.speed = tiles_per_second(tower == "axeman" ? 5 : 6);
    if (tower == "axeman") bullet.slow = kStandardSlow.amount;
    if (tower == "gunner") bullet.splash = kTile * 2;
    return bullet;
}

}  // namespace redoubt
