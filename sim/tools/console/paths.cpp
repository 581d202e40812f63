#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/tools/console/session.hpp"

namespace redoubt::console {
namespace {

/// What goes between the brackets. A list with no ids may name its rows in its first column.
std::string key_of(const EntityList& list, std::size_t row) {
    return to_string(list.row(row).front().word() ? list.row(row).front() : list.key(row));
}

/// The fields that one owner has, such as "hero", without its name.
GameState fields_of(const GameState& state, std::string_view owner) {
    GameState part;
    for (const auto& [text, value] : state.fields) {
        if (const StatePath path(text); path.owner == owner) part.fields.push_back({path.field, value});
    }
    return part;
}

std::set<std::string> groups_of(const GameState& state) {
    std::set<std::string> groups;
    for (const StateField& field : state.fields) groups.insert(StatePath(field.path).owner);
    groups.erase("");
    return groups;
}

GameState entity_at(const EntityList& list, std::size_t row) {
    GameState entity;
    for (std::size_t i = 0; i < list.columns.size(); ++i)
        entity.fields.push_back({list.columns[i], list.row(row)[i]});
    return entity;
}

std::string fields_text(const GameState& part) {
    return join(part.fields, ", ",
                [](const StateField& field) { return field.path + ' ' + to_string(field.value); });
}

std::string state_text(const GameState& state) {
    std::string text = fields_text(fields_of(state, ""));
    for (const std::string& group : groups_of(state))
        text += fmt::format("\n  {}: {}", group, fields_text(fields_of(state, group)));
    for (const EntityList& list : state.lists)
        text += fmt::format("{} {} {}", &list == state.lists.data() ? "\n " : ",", list.name, list.size());
    return text;
}

std::string list_text(const EntityList& list, std::size_t most_rows) {
    if (list.size() == 0) return "none";
    const std::size_t columns = list.columns.size();
    Strings cells = list.columns;
    for (const Value& value : std::span(list.cells).first(std::min(most_rows, list.size()) * columns))
        cells.push_back(to_string(value));
    std::vector<std::size_t> widths(columns);
    for (std::size_t i = 0; i < cells.size(); ++i)
        widths[i % columns] = std::max(widths[i % columns], cells[i].size());

    std::string text = fmt::format("{} in all", list.size());
    for (std::size_t i = 0; i < cells.size(); ++i)
        text += fmt::format("{}  {:>{}}", i % columns == 0 ? "\n" : "", cells[i], widths[i % columns]);
    if (list.size() > most_rows)
        text += fmt::format("\n  and {} more; 'set print.rows N' shows more", list.size() - most_rows);
    return text;
}

/// The paths that have no dot or bracket, and the beginnings of those that do.
Strings first_parts(const Session& session, const GameState& state) {
    Strings words;
    for (const StateField& field : fields_of(state, "").fields) words.push_back(field.path);
    std::set<std::string> others = groups_of(state);
    others.insert({"cheats", "hash", "refused", "state"});
    if (session.game().has_score()) others.insert("waves");
    words.insert(words.end(), others.begin(), others.end());
    for (const EntityList& list : state.lists) words.push_back(list.name);
    return words;
}

Result<PathValue> show_exact_path(const Session& session, const std::string& path) {
    const auto shown = [&](std::string text, const auto& value) {
        return PathValue{path, std::move(text), {json::to_text(value)}, true};
    };
    const Timeline& timeline = session.timeline;
    if (path == "cheats") return shown(std::to_string(timeline.cheats()), timeline.cheats());

    // One value is read by a probe, which is far quicker than taking the whole state.
    const Result<Probe> probe = parse_probe(session.game(), path);
    if (probe) {
        const Value value = read_probe(*probe, timeline.play());
        if (!value.is_null()) return shown(to_string(value), value);
        if (!probe->explain_null) return PathValue{path};
    }
    const GameState state = timeline.simulation().state();
    if (path == "state") return shown(state_text(state), state);
    if (const EntityList* list = state.find_list(path)) return shown(list_text(*list, session.rows), *list);

    // Completion leaves a dot after a group or an entity, and so an empty field.
    const StatePath parts(path);
    const std::string& name = parts.field.empty() && !parts.key ? parts.owner : path;
    if (groups_of(state).contains(name))
        return shown(fields_text(fields_of(state, name)), fields_of(state, name));
    if (const EntityList* list = state.find_list(parts.owner); list && parts.key && parts.field.empty()) {
        for (std::size_t row = 0; row < list->size(); ++row) {
            if (key_of(*list, row) == *parts.key)
                return shown(fields_text(entity_at(*list, row)), entity_at(*list, row));
        }
        // Reading one of its fields tells a bad key from an entity that is gone.
        const bool has_kind = std::ranges::count(list->columns, "kind") > 0;
        REDOUBT_TRY(parse_probe(session.game(),
                                fmt::format("{}[{}].{}", parts.owner, *parts.key, has_kind ? "kind" : "id")));
        return PathValue{path};
    }
    if (probe) {
        const std::string why = probe->explain_null(timeline.simulation());
        return why == kNoSuchEntity || why == kIsNull ? Result<PathValue>(PathValue{path})
                                                      : Diagnostic{"bad-command", why};
    }
    if (path.find_first_of(".[") != std::string::npos) return probe.error();
    const Strings known = first_parts(session, state);
    return unknown_path(parts, path, std::vector<std::string_view>(known.begin(), known.end()));
}

/// The fields of the entity with that key, or without one the entities of now.
Strings complete_entity(const EntityList& list, const std::optional<std::string>& key,
                        std::string_view start) {
    Strings words;
    if (key) {
        for (const std::string& column : list.columns)
            words.push_back(fmt::format("{}[{}].{}", list.name, *key, column));
        return words;
    }
    for (std::size_t row = 0; row < list.size() && words.size() < kMostIds; ++row) {
        std::string word = fmt::format("{}[{}].", list.name, key_of(list, row));
        if (word.starts_with(start)) words.push_back(std::move(word));
    }
    return words;
}

}  // namespace

Result<PathValue> show_path(const Session& session, std::string_view path) {
    Result<PathValue> lower = show_exact_path(session, to_lower(path));
    const bool is_found = lower && (lower->exists || !session.context.rules.attached_name());
    if (is_found || to_lower(path) == path) return lower;
    // A simulation may have capitals in its names.
    const Result<PathValue> exact = show_exact_path(session, std::string(path));
    return exact ? exact : lower;
}

Strings complete_path(const Session& session, std::string_view start, const Strings& others) {
    const GameState state = session.timeline.simulation().state();
    const std::set<std::string> groups = groups_of(state);
    // A path with an open bracket names its list before that.
    const bool is_closed = start.find(']') != std::string_view::npos;
    const StatePath path(std::string(is_closed ? start : start.substr(0, start.find('['))));
    const std::string& name = path.owner.empty() ? path.field : path.owner;
    const EntityList* list = state.find_list(name);
    if (list != nullptr && start.starts_with(name + '[')) return complete_entity(*list, path.key, start);

    Strings words = others;
    if (groups.contains(name)) {
        for (const StateField& field : state.fields) words.push_back(field.path);
        return words;
    }
    // A word that others go on from is offered with them, so that it gets no space after it.
    for (const std::string& word : first_parts(session, state))
        words.push_back(groups.contains(word) ? word + '.' : word);
    for (const EntityList& each : state.lists) words.push_back(each.name + '[');
    if (list != nullptr && list->has_ids()) words.push_back(name + ".count");
    return words;
}

}  // namespace redoubt::console
