#include "sim/interface/path.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/interface/simulation.hpp"

namespace redoubt {
namespace {

/// Reads a word as the value that it looks like.
Result<Value> parse_any_value(std::string_view word) {
    if (const std::optional<std::int64_t> integer = parse_integer(word)) return Value(*integer);
    if (const std::optional<std::uint64_t> large = parse_unsigned(word)) return Value(*large);
    if (const std::optional<double> number = parse_number(word)) return Value(*number);
    return word == "true" || word == "false" ? Value(word == "true") : Value(std::string(word));
}

Value value_at(const GameState& state, const StatePath& path) {
    if (const Value* field = state.find_field(path.text)) return *field;
    const EntityList* list = state.find_list(path.owner);
    if (list == nullptr) return path.field == "count" && !path.key ? Value(std::int64_t{0}) : Value();
    if (!path.key) return Value(static_cast<std::int64_t>(list->size()));

    const Value key = *parse_any_value(*path.key);
    for (std::size_t i = 0; i < list->size(); ++i) {
        if (list->key(i) == key) return list->cell(i, path.field);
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
    for (const StateField& field : sample.fields) known.emplace_back(field.path);
    return unknown_path(path, path.text, known);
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

Result<Probe> probe_whole_state(const GameState& sample, const StatePath& path) {
    REDOUBT_TRY(check_path(sample, path));
    const Value example = value_at(sample, path);
    const bool is_number = example.number().has_value();
    return Probe{path.text, is_number || example.is_null(),
                 [path](const Simulation& simulation) { return value_at(simulation.state(), path); },
                 [is_number](std::string_view word) -> Result<Value> {
                     if (is_number && !parse_number(word)) return parse_units(word, {}).error();
                     return parse_any_value(word);
                 }};
}

}  // namespace redoubt
