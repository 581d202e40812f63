#include "sim/legacy/format/lines.hpp"

#include "sim/legacy/field.hpp"
#include "sim/legacy/language/command_text.hpp"
#include "sim/village/rules/world.hpp"
#include "sim/village/simulation/snapshot.hpp"

namespace redoubt::inline legacy {
namespace {

/// {"tick":T,"key":...}, where `write_value` writes the rest.
std::string line_of(Tick tick, std::string_view key, auto&& write_value) {
    std::string line;
    json::Writer out(line);
    out.object([&] {
        out.member("tick", tick.raw);
        write_value(out.key(key));
    });
    line += '\n';
    return line;
}

}  // namespace

std::string command_line(Tick tick, std::string_view command) {
    return line_of(tick, "do", [&](json::Writer& out) { out.value(command); });
}

std::string checkpoint_line(Tick tick, Hash input, const StateHash& hash) {
    return line_of(tick, "hashes", [&](json::Writer& out) {
        out.object([&] {
            out.member("input", to_hex(input));
            for (std::size_t i = 0; i < hash.sections.size(); ++i)
                out.member(StateHash::kSections[i], to_hex(hash.sections[i]));
        });
    });
}

std::string snapshot_line(const World& world) {
    return line_of(world.tick(), "snapshot",
                   [&](json::Writer& out) { write_snapshot(out, state_of(world)); });
}

std::string crash_line(Tick tick, std::string_view cause) {
    return line_of(tick, "crash", [&](json::Writer& out) { out.value(cause); });
}

std::string end_line(const World& world, const StateHash& hash, std::int64_t checkpoints,
                     std::span<const TimedCommand> unplayed) {
    return line_of(world.tick(), "end", [&](json::Writer& out) {
        out.object([&] {
            out.member("outcome", to_string(world.globals.outcome));
            out.member("home_hp", to_number(world.globals.home_hp.raw, kScale<Hp>));
            out.member("hash", to_hex(hash.whole()));
            out.member("checkpoints", checkpoints);
            if (unplayed.empty()) return;
            out.key("unplayed").array([&] {
                for (const TimedCommand& command : unplayed) out.value(to_string(*world.game, command));
            });
        });
    });
}

}  // namespace redoubt::inline legacy
