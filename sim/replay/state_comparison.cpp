#include "sim/replay/state_comparison.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/replay/playthrough.hpp"

// Both sides are taken apart into values by path, so it makes no difference whether a line nests its objects
// or spells out their paths.
namespace redoubt {
namespace {

constexpr std::size_t kMostStateDifferences = 100;

/// Nothing below a longer path is looked at, since each value there would repeat it.
constexpr std::size_t kLongestStatePath = 512;

/// The top-level key that a path leads into.
std::string_view root_of(std::string_view path) { return path.substr(0, path.find_first_of(".[")); }

Value plain_value(json::Value in) {
    json::Cursor::Errors errors;
    Value value;
    read_json(json::Cursor(in, errors), value);
    return value;
}

/// Null unless the item is an entity.
Value id_of(json::Value item) {
    const std::optional<json::Value> id = item.find("id");
    return id ? plain_value(*id) : Value();
}

std::string item_path(std::string_view list, const Value& id, std::int64_t index) {
    return fmt::format("{}[{}]", list, id.is_null() ? std::to_string(index) : id.exact_text());
}

/// A fixed-point value is rounded as in an expectation. Any other must be exactly the same.
bool is_same_value(const Value& recorded, const Value& played) {
    const std::optional<FixedPoint> fixed = played.fixed_point();
    if (!fixed || !recorded.number()) return recorded == played;
    return to_nearest_units(*recorded.number(), fixed->scale) == fixed->raw;
}

/// The part of a state that lies under some top-level keys.
struct ValuesByPath {
    std::map<std::string, Value> values;
    std::map<std::string, std::map<std::string, Value>> entities;  ///< For each list, the ids by path.
    std::set<std::string> lists;

    ValuesByPath(const GameState& state, const std::set<std::string_view>& roots) {
        for (const auto& [path, value] : state.fields) {
            if (roots.contains(root_of(path))) add(path, value);
        }
        for (const EntityList& list : state.lists) {
            if (roots.contains(root_of(list.name))) add(list);
        }
    }

    void add(const EntityList& list) {
        lists.insert(list.name);
        values[list.name + ".count"] = Value(static_cast<std::int64_t>(list.size()));
        for (std::size_t i = 0; i < list.size(); ++i) {
            const std::string path = item_path(list.name, list.key(i), static_cast<std::int64_t>(i));
            if (list.has_ids()) entities[list.name][path] = list.key(i);
            for (std::size_t column = 0; column < list.columns.size(); ++column)
                add(path + '.' + list.columns[column], list.row(i)[column]);
        }
    }

    void add(const std::string& path, const Value& value) {
        if (path.size() > kLongestStatePath) return;
        if (value.is_null() || value.number() || value.word() || value.boolean().has_value()) {
            values[path] = value;
            return;
        }
        std::ignore = json::read_text(path, json::to_text(value), "bad-value", [&](const json::Cursor& in) {
            add(path, in.value());
            return true;
        });
    }

    void add(const std::string& path, json::Value in) {  // NOLINT(misc-no-recursion): kMaxDepth bounds it.
        if (path.size() > kLongestStatePath) return;
        if (in.type() == json::Type::array) {
            lists.insert(path);
            values[path + ".count"] = Value(static_cast<std::int64_t>(in.size()));
        } else if (in.type() != json::Type::object) {
            values[path] = plain_value(in);
        }
        for (const json::Member member : in.members())
            add(fmt::format("{}.{}", path, member.name()), member.value);
        for (std::int64_t index = 0; const json::Value item : in.items()) {
            const Value id = id_of(item);
            const std::string inner = item_path(path, id, index++);
            if (!id.is_null()) entities[path][inner] = id;
            add(inner, item);
        }
    }
};

/// Goes through what a line gives, and notes where the play has something else.
class StateComparison {
public:
    StateComparison(const Playthrough& play, const std::set<std::string_view>& roots)
        : play_(play), played_(play.simulation().state(), roots) {}

    // NOLINTNEXTLINE(misc-no-recursion): json::kMaxDepth bounds it.
    void compare(const std::string& path, json::Value recorded) {
        if (differences.size() == kMostStateDifferences) return;
        const bool is_empty_object = recorded.type() == json::Type::object && recorded.size() == 0;
        if (path.size() > kLongestStatePath) {
            note({path}, fmt::format("has the path {}, which is longer than the limit of {} bytes",
                                     quote(path), kLongestStatePath));
        } else if (recorded.type() == json::Type::array ||
                   (is_empty_object && played_.lists.contains(path))) {
            compare_list(path, recorded);  // Lua writes an empty list as an object.
        } else if (recorded.type() == json::Type::object &&
                   !(is_empty_object && played_.values.contains(path))) {
            for (const json::Member member : recorded.members())
                compare(fmt::format("{}.{}", path, member.name()), member.value);
        } else {
            compare_value(path, plain_value(recorded));
        }
    }

    std::vector<Difference> differences;
    std::string message;  ///< Of the first.

private:
    /// An entity that one side lacks is listed once, by its id.
    // NOLINTNEXTLINE(misc-no-recursion): json::kMaxDepth bounds it.
    void compare_list(const std::string& path, json::Value recorded) {
        const auto known = played_.entities.find(path);
        const std::map<std::string, Value> none;
        const std::map<std::string, Value>& entities = known == played_.entities.end() ? none : known->second;
        const bool exists = played_.values.contains(path + ".count");
        const std::size_t found_before = differences.size();
        std::set<std::string> listed;
        for (std::int64_t index = 0; const json::Value item : recorded.items()) {
            if (!exists || differences.size() == kMostStateDifferences) break;
            const Value id = id_of(item);
            const std::string inner = item_path(path, id, index++);
            if (id.is_null() && !entities.empty()) {
                note({inner + ".id"}, fmt::format("has an entity with no id in {}", printable(path)));
                return;
            }
            if (!id.is_null() && !entities.contains(inner))
                note({inner + ".id", id}, fmt::format("has {}, but the play does not", printable(inner)));
            else
                compare(inner, item);
            listed.insert(inner);
        }
        for (const auto& [inner, id] : entities) {
            if (differences.size() == kMostStateDifferences) break;
            if (!listed.contains(inner))
                note({inner + ".id", {}, id}, fmt::format("lacks {}, which the play has", printable(inner)));
        }
        if (differences.size() == found_before)
            compare_value(path + ".count", Value(static_cast<std::int64_t>(recorded.size())));
    }

    void compare_value(const std::string& path, const Value& recorded) {
        const Result<Value> played = read(path);
        if (played && is_same_value(recorded, *played)) return;
        const std::string but = played ? "the play has " + shown(*played) : played.error().message;
        note({path, recorded, played ? *played : Value()},
             fmt::format("has {} = {}, but {}", printable(path), shown(recorded), but));
    }

    /// An expectation may also name what is not in the state itself, such as "refused".
    Result<Value> read(const std::string& path) const {
        if (const auto found = played_.values.find(path); found != played_.values.end()) return found->second;
        REDOUBT_TRY_ASSIGN(const Probe probe, parse_probe(play_.game(), path));
        Value value = read_probe(probe, play_);
        if (!value.is_null()) return value;
        return Diagnostic{"bad-value", probe.explain_null ? probe.explain_null(play_.simulation())
                                                          : "the state has no " + quote(path)};
    }

    static std::string shown(const Value& value) {
        return value.word() ? quote(*value.word()) : to_string(value);
    }

    void note(Difference difference, std::string_view what) {
        if (differences.empty()) message = fmt::format("{} {}", kOfStateLine, what);
        if (differences.size() < kMostStateDifferences) differences.push_back(std::move(difference));
    }

    const Playthrough& play_;
    const ValuesByPath played_;
};

/// The sections of a checkpoint that hold those fields.
std::vector<std::string> sections_with(std::span<const Difference> differences, const StateHash& hash) {
    std::set<std::string> names;
    for (const Difference& difference : differences) {
        const std::string_view root = root_of(difference.path);
        names.emplace(std::ranges::count(hash.sections, root, &SectionHash::name) > 0 ? root : "game");
    }
    return {names.begin(), names.end()};
}

}  // namespace

std::optional<Failure> compare_state(const Playthrough& play, const StateLine& line) {
    const Source source = Source::of_line(line.state);
    const json::Document recorded = *json::Document::parse(source, source.text());
    std::set<std::string_view> roots;
    for (const json::Member member : recorded.root().members()) roots.insert(root_of(member.name()));

    StateComparison comparison(play, roots);
    for (const json::Member member : recorded.root().members())
        comparison.compare(std::string(member.name()), member.value);
    if (comparison.differences.empty()) return std::nullopt;
    return Failure{
        .status = Status::desync,
        .tick = play.tick(),
        .message = std::move(comparison.message),
        .desync = Desync{.sections = sections_with(comparison.differences, play.simulation().hash()),
                         .differences_tick = play.tick(),
                         .differences = std::move(comparison.differences)}};
}

}  // namespace redoubt
