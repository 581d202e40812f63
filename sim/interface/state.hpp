#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/interface/value.hpp"

namespace redoubt {

/// A field in which two states differ. An entity that one lacks is listed once, by id, with null there.
struct Difference {
    std::string path;  ///< Such as "enemies[37].hp".
    Value a{};
    Value b{};

    static void fields(auto& self, auto&& field) {
        field("path", self.path);
        field("a", self.a);
        field("b", self.b);
    }
};

/// A value of a state that belongs to no entity.
struct StateField {
    std::string path;  ///< Such as "coins" or "hero.mana". Fields that share a prefix must be adjacent.
    Value value;
};

/// The entities of one sort, as a table. If its first column is "id", the rows are sorted by that.
struct EntityList {
    std::string name;
    std::vector<std::string> columns{};
    std::vector<Value> cells{};  ///< Row by row.

    std::size_t size() const { return columns.empty() ? 0 : cells.size() / columns.size(); }
    bool has_ids() const { return !columns.empty() && columns.front() == "id"; }
    std::span<const Value> row(std::size_t index) const {
        return std::span(cells).subspan(index * columns.size(), columns.size());
    }

    /// What a difference calls a row: its id, or else its place in the list.
    Value key(std::size_t index) const;

    /// Null if there is no such column.
    Value cell(std::size_t index, std::string_view column) const;
};

/// The whole state of any simulation at one tick, as people and tools read it.
struct GameState {
    std::vector<StateField> fields{};
    std::vector<EntityList> lists{};

    /// Each is null if there is none of that name.
    const Value* find_field(std::string_view path) const;
    const EntityList* find_list(std::string_view name) const;
};

/// Writes a state into an open object. A dotted path becomes a nested object, and a list an array of objects.
void write_members(json::Writer& out, const GameState& state);

void write_json(json::Writer& out, const EntityList& list);
void write_json(json::Writer& out, const GameState& state);

/// Takes any object. Each array of objects is a list, and the order of keys and of entities means nothing.
void read_json(const json::Cursor& in, GameState& state);

/// The first `limit` differences: those of the fields, then those of each list by id.
std::vector<Difference> differences(const GameState& a, const GameState& b, std::size_t limit);

}  // namespace redoubt
