#include "sim/attach/picture/scene.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <tuple>

#include <fmt/format.h>

#include "core/io/text.hpp"

namespace redoubt::attach::picture {
namespace {

/// They are light enough for a dark letter, and far apart.
constexpr std::array kKindColours{rgb(0xff6b6b), rgb(0xff9f43), rgb(0xffe14d), rgb(0xb4e647),
                                  rgb(0x3ecf6e), rgb(0x3fe0d0), rgb(0x4db5ff), rgb(0x8c95ff),
                                  rgb(0xcf8bff), rgb(0xff8fd0), rgb(0xd2b48c), rgb(0xeef1f6)};

std::optional<double> finite(const Value& value) {
    const std::optional<double> number = value.number();
    return number && std::isfinite(*number) ? number : std::nullopt;
}

Marker marker_of(const Group& group, std::string_view kind) {
    const Hash list = hash_text(group.name);
    const Hash both = hash_text(kind, list);
    const std::string name = to_lower(kind.empty() ? group.name : kind);
    const auto first =
        std::ranges::find_if(name, [](char c) { return is_ascii_letter(c) || is_ascii_digit(c); });
    const char letter = first != name.end() ? *first : static_cast<char>('a' + (both >> 32) % 26);
    return {group.is_list ? static_cast<int>(list % Marker::kListForms) : Marker::kListForms,
            kKindColours[(both >> 40) % kKindColours.size()],
            (both >> 24) % 2 == 1,
            {static_cast<char>(is_ascii_letter(letter) ? letter - 'a' + 'A' : letter)}};
}

/// Adds what `read(key)` tells of one entity. Returns whether that has a place.
bool add_entity(Group& group, const Value& id, const auto& read) {
    const auto either = [&](std::string_view key, std::string_view other) {
        const Value value = read(key);
        return value.is_null() ? read(other) : value;
    };
    const Value kind_name = either("kind", "type");
    Kind& kind = group.kinds[kind_name.is_null() ? "" : to_string(kind_name)];
    ++kind.count;
    const std::optional<double> x = finite(read("x"));
    const std::optional<double> y = finite(read("y"));
    if (!x || !y) return false;

    const std::optional<double> w = finite(either("w", "width"));
    const std::optional<double> h = finite(either("h", "height"));
    const std::optional<double> radius = finite(read("radius"));
    kind.entities.push_back({.id = id,
                             .at = {*x, *y},
                             .radius = radius > 0 ? radius : std::nullopt,
                             .size = w > 0 && h > 0 ? std::optional(Vec{*w, *h}) : std::nullopt,
                             .angle = finite(read("angle")),
                             .hp = read("hp"),
                             .max_hp = finite(read("max_hp"))});
    return true;
}

void choose_markers(std::span<Group> groups) {
    std::map<std::tuple<int, int, int, bool, std::string>, int> uses;
    for (Group& group : groups) {
        for (auto& [name, kind] : group.kinds) {
            Marker& marker = kind.marker = marker_of(group, name);
            const int use =
                ++uses[{marker.form, marker.colour.r, marker.colour.g, marker.is_hollow, marker.letter}];
            if (use > 1) marker.letter += std::to_string(use);
        }
    }
}

}  // namespace

Scene::Scene(const GameState& state) {
    std::map<std::string_view, const EntityList*> lists;
    for (const EntityList& list : state.lists) lists[list.name] = &list;
    for (const auto& entry : lists) {
        const EntityList& list = *entry.second;
        Group& group = groups.emplace_back(Group{list.name, true, list.size()});
        if (std::ranges::count(list.columns, "x") == 0 || std::ranges::count(list.columns, "y") == 0)
            continue;
        for (std::size_t row = 0; row < list.size(); ++row) {
            const auto read = [&](std::string_view key) { return list.cell(row, key); };
            if (!add_entity(group, read("id"), read)) ++unplaced;
        }
    }

    std::map<std::string_view, const Value*> fields;
    for (const StateField& field : state.fields) fields[field.path] = &field.value;
    for (const auto& [path, value] : fields) {
        if (!path.ends_with(".x")) continue;
        const std::string name(path.substr(0, path.size() - 2));
        if (!fields.contains(name + ".y")) continue;
        const auto read = [&](std::string_view key) {
            const auto found = fields.find(fmt::format("{}.{}", name, key));
            return found == fields.end() ? Value() : *found->second;
        };
        if (!add_entity(groups.emplace_back(Group{name, false, 1}), Value(name), read)) ++unplaced;
    }
    choose_markers(groups);
}

const Entity* Scene::find(const EntityName& name) const {
    for (const bool is_list : {false, true}) {
        for (const Group& group : groups) {
            if (group.is_list != is_list || (!name.list.empty() && group.name != name.list)) continue;
            for (const auto& [kind_name, kind] : group.kinds) {
                const auto found = std::ranges::find(
                    kind.entities, name.id, [](const Entity& entity) { return to_string(entity.id); });
                if (found != kind.entities.end()) return &*found;
            }
        }
    }
    return nullptr;
}

std::optional<Area> Scene::round_bounds() const {
    constexpr double kAspect = 0.6;
    constexpr double kOverhang = 0.02;  // Of the width. The margin has room for it.
    const auto reach = [](Vec at) { return std::max(std::abs(at.x), std::abs(at.y)); };
    std::vector<Vec> places;
    for_each([&](const Marker& /*marker*/, const Entity& entity) { places.push_back(entity.at); });
    if (places.empty()) return std::nullopt;

    // One that has flown off must not shrink the others to a dot.
    const auto median = places.begin() + (std::ssize(places) - 1) / 2;
    std::ranges::nth_element(places, median, {}, reach);
    const double farthest = std::min(100 * std::max(reach(*median), 10.0), 1e12);
    Vec low;
    Vec high;
    for (const Vec at : places) {
        if (reach(at) > farthest) continue;
        low = {std::min(low.x, at.x), std::min(low.y, at.y)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y)};
    }
    // Each axis starts at zero, or else has zero in its middle.
    for (double width = 1;; width = round_number_from(width * 1.5)) {
        const Vec size{width, width * kAspect};
        const Vec overhang = Vec{width, width} * kOverhang;
        const Vec corner{low.x < -overhang.x ? -size.x / 2 : 0, low.y < -overhang.y ? -size.y / 2 : 0};
        const Area reached{corner - overhang, size + overhang * 2};
        if (reached.contains(low) && reached.contains(high)) return Area{corner, size};
    }
}

std::string brief(const Value& value) {
    const std::optional<double> number = value.number();
    const bool is_fraction = number && *number != std::floor(*number);
    if (!is_fraction) return to_string(value);
    return std::abs(*number) < 1000 ? fmt::format("{:.4g}", *number) : fmt::format("{:.1f}", *number);
}

}  // namespace redoubt::attach::picture
