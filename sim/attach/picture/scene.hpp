#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/attach/picture/layout.hpp"
#include "sim/interface/graphics.hpp"

namespace redoubt::attach::picture {

/// How the entities of one kind look. It follows from the names of their list and kind.
struct Marker {
    int form = 0;  ///< Below kListForms, or that itself for an object outside any list.
    Colour colour{};
    bool is_hollow = false;
    std::string letter{};  ///< A number follows it if another kind in the scene would look the same.

    static constexpr int kListForms = 7;
};

/// An entity, or an object of the state, with a finite `x` and `y`. Its other numbers are finite too.
struct Entity {
    Value id;  ///< The name of an object. Null in a list without ids.
    Vec at;
    std::optional<double> radius{};
    std::optional<Vec> size{};
    std::optional<double> angle{};
    Value hp{};
    std::optional<double> max_hp{};
};

struct Kind {
    Marker marker{};
    std::size_t count = 0;  ///< With those that have no place.
    std::vector<Entity> entities{};
};

/// A list of the state, or one object.
struct Group {
    std::string name;
    bool is_list = true;
    std::size_t count = 0;
    std::map<std::string, Kind> kinds{};  ///< None if it has no `x` and `y`. A missing kind is "".
};

/// What a state has to draw.
struct Scene {
    explicit Scene(const GameState& state);

    /// Calls `visit(marker, entity)` from back to front.
    void for_each(const auto& visit) const {
        for (const Group& group : groups) {
            for (const auto& [name, kind] : group.kinds) {
                for (const Entity& entity : kind.entities) visit(kind.marker, entity);
            }
        }
    }

    /// Null if there is none. With no list in the name, an object counts first, and then the first list.
    const Entity* find(const EntityName& name) const;

    /// A field around the entities, if there are any. Its sides are round numbers, so it seldom changes.
    std::optional<Area> round_bounds() const;

    std::vector<Group> groups;  ///< The lists by name, and then the objects.
    std::size_t unplaced = 0;   ///< Those whose `x` or `y` is no finite number.
};

/// A value in few characters, if it is a number.
std::string brief(const Value& value);

}  // namespace redoubt::attach::picture
