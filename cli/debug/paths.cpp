#include "cli/debug/paths.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/debug/answer.hpp"
#include "core/io/text.hpp"

namespace redoubt::cli {
namespace {

using Row = std::vector<std::string>;

template <class Part>
Row names_in() {
    Row names;
    const Part blank{};
    Part::fields(blank, [&](const char* name, auto /*field*/) { names.emplace_back(name); });
    return names;
}

template <class Part>
Row values_in(const Game& game, const Part& part) {
    Row values;
    Part::fields(part, [&](const char* /*name*/, auto field) {
        values.push_back(to_string(game, FieldValue::of(field)));
    });
    return values;
}

/// What goes between the brackets: the id, or the kind of an upgrade.
template <class Entity>
std::string key_of(const Game& game, const Entity& entity) {
    if constexpr (requires { entity.id; })
        return std::to_string(to_raw(entity.id));
    else
        return game.kind(entity.kind).name;
}

std::string json_of(const ResultWriter& write) {
    std::string text;
    json::Writer out(text);
    write(out);
    return text;
}

std::string table(const std::vector<Row>& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const Row& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    }
    std::string text;
    for (const Row& row : rows) {
        text += '\n';
        for (std::size_t i = 0; i < row.size(); ++i) text += fmt::format("  {:>{}}", row[i], widths[i]);
    }
    return text;
}

template <class Part>
Shown show_part(const Game& game, const Part& part) {
    const Row names = names_in<Part>();
    const Row values = values_in(game, part);
    std::string text;
    for (std::size_t i = 0; i < names.size(); ++i)
        text += fmt::format("{}{} {}", i == 0 ? "" : ", ", names[i], values[i]);
    return {text,
            json_of([&](json::Writer& out) { out.object([&] { write_readable_fields(out, game, part); }); })};
}

template <class Entity>
void write_list(json::Writer& out, const Game& game, const std::vector<Entity>& list) {
    out.array([&] {
        for (const Entity& entity : list) out.object([&] { write_readable_fields(out, game, entity); });
    });
}

template <class Entity>
Shown show_list(const Game& game, const std::vector<Entity>& list, std::size_t most) {
    std::vector<Row> rows{names_in<Entity>()};
    for (std::size_t i = 0; i < std::min(most, list.size()); ++i) rows.push_back(values_in(game, list[i]));
    std::string text = list.empty() ? "none" : fmt::format("{} in all{}", list.size(), table(rows));
    if (list.size() > most)
        text += fmt::format("\n  and {} more; 'set print.rows N' shows more", list.size() - most);
    return {text, json_of([&](json::Writer& out) { write_list(out, game, list); })};
}

Shown show_state(const Game& game, const State& state) {
    std::string text = fmt::format("{}\n  hero: {}\n ", show_part(game, state.globals).text,
                                   show_part(game, state.hero).text);
    State::lists(state, [&](const char* name, const auto& list) {
        text += fmt::format(" {} {},", name, list.size());
    });
    text.pop_back();
    return {text, json_of([&](json::Writer& out) {
                out.object([&] {
                    write_readable_fields(out, game, state.globals);
                    out.key("hero").literal(show_part(game, state.hero).json);
                    State::lists(state, [&](const char* name, const auto& list) {
                        write_list(out.key(name), game, list);
                    });
                });
            })};
}

Result<std::optional<Shown>> show_field(const Timeline& timeline, std::string_view path) {
    const Game& game = *timeline.header().game;
    REDOUBT_TRY_ASSIGN(const Probe probe, parse_probe(game, path));
    const std::optional<std::int64_t> raw = probe.read(timeline.world(), timeline.refused());
    if (!raw) return std::optional<Shown>();
    const FieldValue value{*raw, probe.notation};
    return std::optional(
        Shown{to_string(game, value), json_of([&](json::Writer& out) { write_readable(out, game, value); })});
}

/// The paths that have no dot or bracket, and the beginnings of those that do.
std::vector<std::string> first_parts() {
    std::vector<std::string> words = names_in<Globals>();
    words.insert(words.end(), {"cheats", "hash", "hero", "refused", "state", "waves"});
    const State blank;
    State::lists(blank, [&](const char* name, const auto& /*list*/) { words.emplace_back(name); });
    return words;
}

bool is_list(std::string_view name) {
    bool found = false;
    const State blank;
    State::lists(blank, [&](const char* list, const auto& /*entities*/) { found = found || name == list; });
    return found;
}

template <class Entity>
void complete_in_list(const Game& game, const std::string& name, const std::vector<Entity>& list,
                      std::string_view start, std::vector<std::string>& words) {
    constexpr std::size_t kMostIds = 200;
    if (const std::size_t close = start.find(']'); close != std::string_view::npos) {
        for (const std::string& field : names_in<Entity>())
            words.push_back(fmt::format("{}].{}", start.substr(0, close), field));
        return;
    }
    for (const Entity& entity : list) {
        std::string word = fmt::format("{}[{}].", name, key_of(game, entity));
        if (word.starts_with(start)) words.push_back(std::move(word));
        if (words.size() == kMostIds) return;
    }
}

}  // namespace

Result<std::optional<Shown>> show_path(const Timeline& timeline, std::string_view path, std::size_t rows) {
    const Game& game = *timeline.header().game;
    std::string whole = to_lower(path);
    // Completion leaves a dot after an entity.
    if (whole.ends_with("].") || whole == "hero.") whole.pop_back();
    const std::string name = whole.substr(0, whole.find('['));
    const std::string cheats = std::to_string(timeline.cheats());
    if (whole == "cheats") return std::optional(Shown{cheats, cheats});
    if (whole == "hero") return std::optional(show_part(game, timeline.world().hero));
    if (whole == "state") return std::optional(show_state(game, state_of(timeline.world())));
    if (whole.find_first_of(".[") == std::string::npos && !is_list(name)) {
        const std::vector<std::string> known = first_parts();
        if (std::ranges::count(known, whole) == 0)
            return bad_arguments(
                fmt::format("the state has no {}{}", quote(path),
                            suggest(whole, std::vector<std::string_view>(known.begin(), known.end()))));
    }
    if (!is_list(name) || (whole != name && !whole.ends_with(']'))) return show_field(timeline, whole);

    // An entity's kind is a field that all but drops have, and reading a field checks the brackets.
    if (whole != name) REDOUBT_TRY(parse_probe(game, whole + (name == "drops" ? ".id" : ".kind")));
    std::optional<Shown> shown;
    const State state = state_of(timeline.world());
    State::lists(state, [&](const char* list_name, const auto& list) {
        if (name != list_name) return;
        if (whole == name) shown = show_list(game, list, rows);
        for (std::size_t i = 0; i < list.size() && !shown; ++i) {
            if (whole == fmt::format("{}[{}]", name, key_of(game, list[i]))) shown = show_part(game, list[i]);
        }
    });
    return shown;
}

std::vector<std::string> complete_path(const Timeline& timeline, std::string_view start) {
    const std::string name(start.substr(0, start.find_first_of(".[")));
    std::vector<std::string> words;
    if (name == "hero") {
        for (const std::string& field : names_in<Hero>()) words.push_back("hero." + field);
    } else if (start.size() > name.size() && start[name.size()] == '[') {
        const State state = state_of(timeline.world());
        State::lists(state, [&](const char* list_name, const auto& list) {
            if (name == list_name) complete_in_list(*timeline.header().game, name, list, start, words);
        });
    } else {
        // A word that others go on from is offered with them, so that it gets no space after it.
        for (const std::string& word : first_parts()) {
            words.push_back(word == "hero" ? "hero." : word);
            if (is_list(word)) words.push_back(word + '[');
            if (is_list(word) && word == name && word != "upgrades") words.push_back(word + ".count");
        }
    }
    return words;
}

}  // namespace redoubt::cli
