#include "sim/interface/state.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <set>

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

/// Its columns are the keys of all entities together. If every entity has an id, they are sorted by that.
EntityList read_list(const json::Cursor& in, std::string name) {
    EntityList list{std::move(name)};
    std::vector<std::pair<Value, json::Cursor>> by_id;
    bool has_ids = true;
    in.for_each_item([&](const json::Cursor& entity) {
        json::FieldReader{entity}("id", by_id.emplace_back(Value(), entity).first);
        has_ids = has_ids && !by_id.back().first.is_null();
        for (const json::Member member : entity.value().members()) {
            if (std::ranges::count(list.columns, member.name()) == 0)
                list.columns.emplace_back(member.name());
        }
    });
    if (has_ids && !by_id.empty()) {
        const auto id = std::ranges::find(list.columns, "id");
        std::rotate(list.columns.begin(), id, id + 1);
        std::ranges::sort(by_id, [](const auto& a, const auto& b) { return sorts_before(a.first, b.first); });
    }
    for (const auto& [id, entity] : by_id) {
        for (const std::string& column : list.columns)
            json::FieldReader{entity}(column, list.cells.emplace_back());
    }
    return list;
}

/// Objects with hardly a key in common would make a table that is huge and nearly empty, so they stay JSON.
bool is_list(json::Value value) {
    constexpr std::size_t kMostColumns = 500;
    std::set<std::string_view> keys;
    for (const json::Value item : value.items()) {
        for (const json::Member member : item.members()) keys.insert(member.name());
        if (item.type() != json::Type::object || keys.size() > kMostColumns) return false;
    }
    return value.type() == json::Type::array;
}

/// It goes as deep as the JSON does, which the parser limits.
void read_member(const std::string& prefix, GameState& state, std::string_view key,
                 const json::Cursor& member) {
    std::string path = prefix + std::string(key);
    if (member.value().type() == json::Type::object)
        member.for_each_member(std::bind_front(read_member, path + '.', std::ref(state)));
    else if (is_list(member.value()))
        state.lists.push_back(read_list(member, std::move(path)));
    else
        read_json(member, state.fields.emplace_back(StateField{std::move(path), {}}).value);
}

using PathsAndValues = std::vector<std::pair<std::string, Value>>;

void compare_values(const std::string& path, const Value& a, const Value& b, std::size_t limit,
                    std::vector<Difference>& found);

/// What only one side has is null in the other.
// NOLINTNEXTLINE(misc-no-recursion): json::kMaxDepth bounds it.
void compare_by_path(const std::string& prefix, const PathsAndValues& a, const PathsAndValues& b,
                     std::size_t limit, std::vector<Difference>& found) {
    std::map<std::string_view, const Value*> unmatched;
    for (const auto& [path, value] : b) unmatched.emplace(path, &value);
    for (const auto& [path, value] : a) {
        if (const auto other = unmatched.extract(path))
            compare_values(prefix + path, value, *other.mapped(), limit, found);
        else if (found.size() < limit)
            found.push_back({prefix + path, value, {}});
    }
    for (const auto& [path, value] : b) {
        if (unmatched.contains(path) && found.size() < limit) found.push_back({prefix + path, {}, value});
    }
}

// NOLINTNEXTLINE(misc-no-recursion): json::kMaxDepth bounds it.
void compare_values(const std::string& path, const Value& a, const Value& b, std::size_t limit,
                    std::vector<Difference>& found) {
    if (a == b || found.size() >= limit) return;
    const std::size_t before = found.size();
    if (const auto in_a = a.parts(), in_b = b.parts(); in_a && in_b)
        compare_by_path(path, *in_a, *in_b, limit, found);
    if (found.size() == before) found.push_back({path, a, b});
}

PathsAndValues fields_by_path(const GameState& state) {
    PathsAndValues values;
    for (const auto& [path, value] : state.fields) values.emplace_back(path, value);
    return values;
}

/// Goes through two lists side by side, until it has found `limit` differences in all.
void compare_lists(const EntityList& a, const EntityList& b, std::size_t limit,
                   std::vector<Difference>& found) {
    const auto path = [&](const Value& key, std::string_view column) {
        return fmt::format("{}[{}].{}", a.name, to_string(key), column);
    };
    std::vector<std::string_view> columns(a.columns.begin(), a.columns.end());
    std::ranges::copy_if(b.columns, std::back_inserter(columns), [&](const std::string& column) {
        return std::ranges::count(a.columns, column) == 0;
    });
    const bool has_same_columns = a.columns == b.columns;

    for (std::size_t i = 0, j = 0; (i < a.size() || j < b.size()) && found.size() < limit;) {
        if (j == b.size() || (i < a.size() && sorts_before(a.key(i), b.key(j)))) {
            found.push_back({path(a.key(i), "id"), a.key(i), {}});
            ++i;
        } else if (i == a.size() || a.key(i) != b.key(j)) {
            found.push_back({path(b.key(j), "id"), {}, b.key(j)});
            ++j;
        } else {
            const bool is_same = has_same_columns && std::ranges::equal(a.row(i), b.row(j));
            for (const std::string_view column : std::span(columns).first(is_same ? 0 : columns.size())) {
                compare_values(path(a.key(i), column), a.cell(i, column), b.cell(j, column), limit, found);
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

Value EntityList::cell(std::size_t index, std::string_view column) const {
    const auto found = std::ranges::find(columns, column);
    return found == columns.end() ? Value() : row(index)[found - columns.begin()];
}

void write_json(json::Writer& out, const EntityList& list) {
    const auto write_row = [&](std::span<const Value> row) {
        for (std::size_t i = 0; i < row.size(); ++i) write_json(out.key(list.columns[i]), row[i]);
    };
    out.array([&] {
        for (std::size_t i = 0; i < list.size(); ++i) out.object([&] { write_row(list.row(i)); });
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
    for (const EntityList& list : state.lists) write_json(out.key(list.name), list);
}

void write_json(json::Writer& out, const GameState& state) {
    out.object([&] { write_members(out, state); });
}

void read_json(const json::Cursor& in, GameState& state) {
    in.for_each_member(std::bind_front(read_member, "", std::ref(state)));
}

std::vector<Difference> differences(const GameState& a, const GameState& b, std::size_t limit) {
    std::vector<Difference> found;
    compare_by_path("", fields_by_path(a), fields_by_path(b), limit, found);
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
