#include "sim/legacy/difference.hpp"

#include <fmt/format.h>

namespace redoubt::inline legacy {
namespace {

using NamedValues = std::vector<std::pair<const char*, FieldValue>>;

template <class Part>
NamedValues values_of(const Part& part) {
    NamedValues values;
    Part::fields(part,
                 [&](const char* name, auto field) { values.emplace_back(name, FieldValue::of(field)); });
    return values;
}

/// What an entity is listed by.
FieldValue key_of(const auto& entity) {
    if constexpr (requires { entity.id; })
        return FieldValue::of(entity.id);
    else
        return {to_raw(entity.kind)};
}

struct Comparison {
    std::size_t limit;
    std::vector<RawDifference> found{};

    void add(RawDifference difference) {
        if (found.size() < limit) found.push_back(std::move(difference));
    }

    void compare(std::string_view prefix, const NamedValues& a, const NamedValues& b) {
        for (std::size_t i = 0; i < a.size(); ++i) {
            if (a[i].second.raw != b[i].second.raw)
                add({fmt::format("{}{}", prefix, a[i].first), a[i].second, b[i].second});
        }
    }

    template <class Entity>
    void compare_lists(const char* name, const std::vector<Entity>& in_a, const std::vector<Entity>& in_b) {
        const auto path = [&](const Entity& entity) {
            return fmt::format("{}[{}]", name, key_of(entity).raw);
        };
        auto a = in_a.begin();
        auto b = in_b.begin();
        while ((a != in_a.end() || b != in_b.end()) && found.size() < limit) {
            if (b == in_b.end() || (a != in_a.end() && key_of(*a).raw < key_of(*b).raw)) {
                add({path(*a) + ".id", key_of(*a), std::nullopt});
                ++a;
            } else if (a == in_a.end() || key_of(*b).raw < key_of(*a).raw) {
                add({path(*b) + ".id", std::nullopt, key_of(*b)});
                ++b;
            } else {
                if (*a != *b) compare(path(*a) + '.', values_of(*a), values_of(*b));
                ++a;
                ++b;
            }
        }
    }
};

}  // namespace

std::vector<RawDifference> differences(const State& a, const State& b, std::size_t limit) {
    Comparison comparison{limit};
    comparison.compare("", values_of(a.globals), values_of(b.globals));
    comparison.compare("hero.", values_of(a.hero), values_of(b.hero));
    State::lists(a, [&]<class List>(const char* name, const List& in_a) {
        State::lists(b, [&]<class Other>(const char* /*name*/, const Other& in_b) {
            if constexpr (std::is_same_v<List, Other>) comparison.compare_lists(name, in_a, in_b);
        });
    });
    return std::move(comparison.found);
}

}  // namespace redoubt::inline legacy
