#include "sim/village/simulation/field.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/interface/words.hpp"
#include "sim/village/content/names.hpp"

namespace redoubt {
namespace {

using Style = Notation::Style;

/// The words for the values 0, 1, 2 and on.
std::vector<std::string_view> words_of(Style style, const Game& game) {
    switch (style) {
        case Style::boolean: return {"false", "true"};
        case Style::outcome: return {"running", "won", "lost"};
        case Style::direction: return {"none", "up", "down", "left", "right"};
        case Style::enemy_kind: return names_of(game.enemies);
        case Style::tower_kind: return names_of(game.towers);
        case Style::number: break;
    }
    return {};
}

/// Converts fields, and makes each word only once, since a million entities may share it.
class FieldConverter {
public:
    explicit FieldConverter(const Game& game) : game_(game) {}

    template <class T>
    Value operator()(T field) {
        constexpr Notation kOwn = kNotation<T>;
        if constexpr (kOwn.style == Style::number) {
            return to_value(game_, kOwn, to_raw(field));
        } else {
            const auto [word, is_new] = words_.try_emplace({kOwn.style, to_raw(field)});
            if (is_new) word->second = to_value(game_, kOwn, to_raw(field));
            return word->second;
        }
    }

private:
    const Game& game_;
    std::map<std::pair<Style, std::int64_t>, Value> words_;
};

}  // namespace

Value to_value(const Game& game, Notation notation, std::int64_t raw) {
    const auto [style, scale] = notation;
    if (style == Style::number) return scale.units == scale.per ? Value(raw) : Value(FixedPoint{raw, scale});
    if (style == Style::boolean) return Value(raw != 0);
    const std::vector<std::string_view> words = words_of(style, game);
    return Value(raw >= 0 && raw < std::ssize(words) ? std::string(words[raw]) : std::to_string(raw));
}

Result<std::int64_t> parse_field(const Game& game, Notation notation, std::string_view word) {
    word = unquoted(word);
    if (notation.style == Style::number) return parse_units(word, notation.scale);

    const std::vector<std::string_view> words = words_of(notation.style, game);
    if (const auto found = std::ranges::find(words, to_lower(word)); found != words.end())
        return found - words.begin();
    if (notation.style != Style::enemy_kind && notation.style != Style::tower_kind)
        return Diagnostic{"bad-value",
                          fmt::format("{} is not a value of this key{}", quote(word), suggest(word, words))};
    REDOUBT_TRY_ASSIGN(const std::size_t kind,
                       find_kind(notation.style == Style::enemy_kind ? "enemy" : "tower", words, word));
    return static_cast<std::int64_t>(kind);
}

GameState to_game_state(const Game& game, const State& state) {
    FieldConverter convert(game);
    GameState converted;
    Globals::fields(state.globals, [&](const char* name, auto field) {
        converted.fields.push_back({name, convert(field)});
    });
    Hero::fields(state.hero, [&](const char* name, auto field) {
        converted.fields.push_back({std::string("hero.") + name, convert(field)});
    });
    State::lists(state, [&]<class Entity>(const char* name, const std::vector<Entity>& entities) {
        EntityList& list = converted.lists.emplace_back(EntityList{name});
        const Entity blank{};
        Entity::fields(blank, [&](const char* column, auto /*field*/) { list.columns.emplace_back(column); });
        list.cells.reserve(entities.size() * list.columns.size());
        for (const Entity& entity : entities)
            Entity::fields(entity,
                           [&](const char* /*name*/, auto field) { list.cells.push_back(convert(field)); });
    });
    return converted;
}

}  // namespace redoubt
