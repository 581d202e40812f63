#include "cli/debug/events.hpp"

#include <fmt/format.h>

#include "sim/legacy/field.hpp"

namespace redoubt::cli {
namespace {

/// Empty for the hero's own.
std::string_view kind_of(const Game& game, const Event& event) {
    if (event.type >= EventType::collected) return {};
    if (event.is_about_enemy()) return game.enemies[event.kind].name;
    return game.towers[event.kind].name;
}

std::string describe_place(Point at) {
    return fmt::format("{:.1f}, {:.1f}", to_number(at.x.raw, kScale<Length>),
                       to_number(at.y.raw, kScale<Length>));
}

}  // namespace

std::string describe(const Game& game, const Event& event) {
    const std::string_view kind = kind_of(game, event);
    const std::int64_t id = to_raw(event.subject);
    const std::string at = describe_place(event.at);
    switch (event.type) {
        case EventType::upgraded: return fmt::format("{} was upgraded", kind);
        case EventType::built:
        case EventType::hit: return fmt::format("{} {} was {} at {}", kind, id, name_of(event.type), at);
        case EventType::struck: return fmt::format("{} bullet {} struck at {}", kind, id, at);
        case EventType::fired:
            return fmt::format("{} {} fired towards {}", kind, id, describe_place(event.target));
        case EventType::collected: return fmt::format("drop {} was collected at {}", id, at);
        case EventType::flash:
        case EventType::impact: return fmt::format("the hero's {} began at {}", name_of(event.type), at);
        default: return fmt::format("{} {} {} at {}", kind, id, name_of(event.type), at);
    }
}

void write_event(json::Writer& out, const Game& game, const Event& event) {
    const std::string_view kind = kind_of(game, event);
    out.object([&] {
        out.member("tick", event.tick.raw);
        out.member("type", name_of(event.type));
        event.subject == Id::none ? out.key("id").null() : out.member("id", to_raw(event.subject));
        kind.empty() ? out.key("kind").null() : out.member("kind", kind);
        write_readable(out.key("x"), game, FieldValue::of(event.at.x));
        write_readable(out.key("y"), game, FieldValue::of(event.at.y));
    });
}

}  // namespace redoubt::cli
