#include "sim/interface/path.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/interface/simulation.hpp"

namespace redoubt {
namespace {

/// If a path begins with a whole name, the rest of it.
std::optional<std::string_view> after_name(std::string_view path, std::string_view name) {
    if (!path.starts_with(name)) return std::nullopt;
    const std::string_view rest = path.substr(name.size());
    return rest.empty() || rest.starts_with('.') || rest.starts_with('[') ? std::optional(rest)
                                                                          : std::nullopt;
}

Value descend(Value value, std::string_view path) {
    while (!path.empty()) {
        const auto parts = value.parts();
        if (!parts) return {};
        const auto part = std::ranges::find_if(
            *parts, [&](const auto& one) { return after_name(path, one.first).has_value(); });
        if (part == parts->end()) return path == ".count" ? Value(std::int64_t{std::ssize(*parts)}) : Value();
        path.remove_prefix(part->first.size());
        value = part->second;
    }
    return value;
}

/// The row that a path such as "[37].hp" leads into, and the rest of the path.
std::optional<std::pair<std::size_t, std::string_view>> find_row(const EntityList& list,
                                                                 std::string_view path) {
    const std::size_t bracket = path.find(']');
    if (!path.starts_with('[') || bracket == std::string_view::npos) return std::nullopt;
    const std::string_view word = path.substr(1, bracket - 1);
    const Value key = *parse_any_value(word);
    for (std::size_t row = 0; row < list.size(); ++row) {
        if (list.key(row) == key || list.key(row).word() == word)
            return std::pair(row, path.substr(bracket + 1));
    }
    return std::nullopt;
}

Value find_in_list(const EntityList& list, std::string_view path) {
    if (path == ".count") return Value(static_cast<std::int64_t>(list.size()));
    const auto row = find_row(list, path);
    for (std::size_t column = 0; row && column < list.columns.size(); ++column) {
        if (const auto rest = after_name(row->second, '.' + list.columns[column]))
            return descend(list.row(row->first)[column], *rest);
    }
    return {};
}

Result<> check_path(const GameState& sample, const StatePath& path) {
    if (sample.find_field(path.text) != nullptr) return {};
    std::vector<std::string_view> known;
    if (const EntityList* list = sample.find_list(path.owner)) {
        if (!path.key) return path.field == "count" ? Result<>() : bad_list_path(path);
        // A list that was read while it was empty cannot tell which fields its entities will have.
        if (list->columns.empty() || std::ranges::count(list->columns, path.field) > 0) return {};
        known.assign(list->columns.begin(), list->columns.end());
        return unknown_path(path, path.field, known);
    }
    if (sample.find_list(path.text) != nullptr) return bad_list_path(StatePath(path.text + "[ID]"));
    const bool is_into_list = path.key || path.field == "count";
    for (const EntityList& list : sample.lists) known.emplace_back(list.name);
    if (!is_into_list) known.clear();
    for (const StateField& field : sample.fields) known.emplace_back(field.path);
    return unknown_path(path, is_into_list ? path.owner : path.text, known);
}

}  // namespace

StatePath::StatePath(std::string path) : text(std::move(path)) {
    const std::size_t dot = text.ends_with(']') ? text.size() : text.rfind('.');
    if (dot == std::string::npos) {
        field = text;
        return;
    }
    owner = text.substr(0, dot);
    field = text.substr(std::min(dot + 1, text.size()));
    const std::size_t bracket = owner.find('[');
    if (bracket == std::string::npos || !owner.ends_with(']')) return;
    key = owner.substr(bracket + 1, owner.size() - bracket - 2);
    owner.resize(bracket);
}

Probe count_probe(std::string path, std::function<Value(const Simulation&)> read) {
    return {std::move(path), true, std::move(read), [](std::string_view word) -> Result<Value> {
                REDOUBT_TRY_ASSIGN(const std::int64_t count, parse_units(word, {}));
                return Value(count);
            }};
}

Diagnostic unknown_path(const StatePath& path, std::string_view name,
                        std::span<const std::string_view> known) {
    return {"bad-command", fmt::format("the state has no {}{}", quote(path.text), suggest(name, known))};
}

Diagnostic bad_list_path(const StatePath& path) {
    return {"bad-command",
            fmt::format("the state has no {0}; write {1}.count, or {1}[ID].FIELD for the one with that id",
                        quote(path.text), path.owner)};
}

Result<Value> parse_any_value(std::string_view word) {
    if (const std::optional<std::int64_t> integer = parse_integer(word)) return Value(*integer);
    if (const std::optional<std::uint64_t> large = parse_unsigned(word)) return Value(*large);
    if (const std::optional<double> number = parse_number(word)) return Value(*number);
    return word == "true" || word == "false" ? Value(word == "true") : Value(std::string(word));
}

Value find_value(const GameState& state, std::string_view path) {
    for (const StateField& field : state.fields) {
        if (const auto rest = after_name(path, field.path)) return descend(field.value, *rest);
    }
    for (const EntityList& list : state.lists) {
        if (const auto rest = after_name(path, list.name)) return find_in_list(list, *rest);
    }
    return {};
}

std::string explain_missing(const GameState& state, std::string_view path) {
    const StatePath parts{std::string(path)};
    const EntityList* list = state.find_list(parts.owner);
    if (list != nullptr && parts.key && !find_row(*list, path.substr(parts.owner.size())))
        return std::string(kNoSuchEntity);
    const Result<> known = check_path(state, parts);
    return known ? std::string(kIsNull) : known.error().message;
}

Result<Probe> probe_whole_state(const GameState& sample, const StatePath& path) {
    REDOUBT_TRY(check_path(sample, path));
    const Value example = find_value(sample, path.text);
    const bool is_number = example.number().has_value();
    return Probe{path.text, is_number || example.is_null(),
                 [path](const Simulation& simulation) { return find_value(simulation.state(), path.text); },
                 [is_number](std::string_view word) -> Result<Value> {
                     if (is_number && !parse_number(word)) return parse_units(word, {}).error();
                     return parse_any_value(word);
                 }};
}

}  // namespace redoubt
