#include "sim/interface/state.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

namespace redoubt {
namespace {

/// Writes fields whose paths all begin with the same `skipped` characters.
void write_nested(json::Writer& out, std::span<const StateField> fields, std::size_t skipped) {
    for (auto field = fields.begin(); field != fields.end();) {
        const std::string_view path = field->path;
        const std::size_t dot = path.find('.', skipped);
        out.key(path.substr(skipped, dot - skipped));
        if (dot == std::string_view::npos) {
            write_json(out, field++->value);
            continue;
        }
        const auto end = std::find_if(field, fields.end(), [&](const StateField& other) {
            return !other.path.starts_with(path.substr(0, dot + 1));
        });
        out.object(std::bind_front(write_nested, std::ref(out), std::span(field, end), dot + 1));
        field = end;
    }
}

EntityList read_list(const json::Cursor& in, std::string name) {
    EntityList list{std::move(name)};
    in.for_each_item([&](const json::Cursor& entity) {
        if (list.columns.empty())
            entity.for_each_member(
                [&](std::string_view key, const json::Cursor& /*value*/) { list.columns.emplace_back(key); });
        for (const std::string& column : list.columns) read_json(entity[column], list.cells.emplace_back());
    });
    return list;
}

/// Any other array is no list of a state, but may stand beside one in a result.
bool holds_only_objects(json::Value array) {
    return std::ranges::all_of(array.items(),
                               [](json::Value item) { return item.type() == json::Type::object; });
}

/// It goes as deep as the JSON does, which the parser limits.
void read_member(const std::string& prefix, GameState& state, std::string_view key,
                 const json::Cursor& member) {
    std::string path = prefix + std::string(key);
    if (member.value().type() == json::Type::object)
        member.for_each_member(std::bind_front(read_member, path + '.', std::ref(state)));
    else if (member.value().type() != json::Type::array)
        read_json(member, state.fields.emplace_back(StateField{std::move(path), {}}).value);
    else if (holds_only_objects(member.value()))
        state.lists.push_back(read_list(member, std::move(path)));
}

/// Goes through two lists side by side, until it has found `limit` differences in all.
void compare_lists(const EntityList& a, const EntityList& b, std::size_t limit,
                   std::vector<Difference>& found) {
    const auto path = [&](const Value& key, std::string_view column) {
        return fmt::format("{}[{}].{}", a.name, to_string(key), column);
    };
    std::vector<std::size_t> column_in_b;
    column_in_b.reserve(a.columns.size());
    for (const std::string& column : a.columns)
        column_in_b.push_back(std::ranges::find(b.columns, column) - b.columns.begin());

    for (std::size_t i = 0, j = 0; (i < a.size() || j < b.size()) && found.size() < limit;) {
        if (j == b.size() || (i < a.size() && a.key(i) < b.key(j))) {
            found.push_back({path(a.key(i), "id"), a.key(i), {}});
            ++i;
        } else if (i == a.size() || a.key(i) != b.key(j)) {
            found.push_back({path(b.key(j), "id"), {}, b.key(j)});
            ++j;
        } else {
            for (std::size_t column = 0; column < a.columns.size(); ++column) {
                const Value& in_a = a.row(i)[column];
                const Value in_b =
                    column_in_b[column] < b.columns.size() ? b.row(j)[column_in_b[column]] : Value();
                if (in_a != in_b) found.push_back({path(a.key(i), a.columns[column]), in_a, in_b});
            }
            ++i;
            ++j;
        }
    }
}

}  // namespace

Value EntityList::key(std::size_t index) const {
    return has_ids() ? row(index).front() : Value(static_cast<std::int64_t>(index));
}

void EntityList::write_row(json::Writer& out, std::size_t index) const {
    out.object([&] {
        for (std::size_t column = 0; column < columns.size(); ++column)
            write_json(out.key(columns[column]), row(index)[column]);
    });
}

const Value* GameState::find_field(std::string_view path) const {
    const auto found = std::ranges::find(fields, path, &StateField::path);
    return found == fields.end() ? nullptr : &found->value;
}

const EntityList* GameState::find_list(std::string_view name) const {
    const auto found = std::ranges::find(lists, name, &EntityList::name);
    return found == lists.end() ? nullptr : &*found;
}

void write_members(json::Writer& out, const GameState& state) {
    write_nested(out, state.fields, 0);
    for (const EntityList& list : state.lists) {
        out.key(list.name).array([&] {
            for (std::size_t i = 0; i < list.size(); ++i) list.write_row(out, i);
        });
    }
}

void write_json(json::Writer& out, const GameState& state) {
    out.object([&] { write_members(out, state); });
}

void read_json(const json::Cursor& in, GameState& state) {
    in.for_each_member(std::bind_front(read_member, "", std::ref(state)));
}

std::vector<Difference> differences(const GameState& a, const GameState& b, std::size_t limit) {
    std::vector<Difference> found;
    for (const auto& [path, value] : a.fields) {
        const Value* other = b.find_field(path);
        if (other == nullptr || value != *other)
            found.push_back({path, value, other == nullptr ? Value() : *other});
    }
    for (const auto& [path, value] : b.fields) {
        if (a.find_field(path) == nullptr) found.push_back({path, {}, value});
    }
    for (const EntityList& list : a.lists) {
        const EntityList* other = b.find_list(list.name);
        const EntityList none{list.name};
        compare_lists(list, other == nullptr ? none : *other, limit, found);
    }
    for (const EntityList& list : b.lists) {
        if (a.find_list(list.name) == nullptr) compare_lists({list.name}, list, limit, found);
    }
    found.resize(std::min(found.size(), limit));
    return found;
}

}  // namespace redoubt
