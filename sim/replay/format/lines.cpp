#include "sim/replay/format/lines.hpp"

#include "sim/replay/language/script.hpp"
#include "sim/replay/playthrough.hpp"

namespace redoubt {
namespace {

/// {"tick":T,"key":...}, where `write_value` writes the rest.
std::string line_of(Tick tick, std::string_view key, auto&& write_value) {
    std::string line = json::written_object([&](json::Writer& out) {
        out.member("tick", tick.raw);
        write_value(out.key(key));
    });
    return line += '\n';
}

}  // namespace

std::string journal_of(const RunSpec& spec) {
    std::string text = header_line(spec.header);
    for (const auto& [tick, command] : spec.commands) text += command_line(tick, command.text);
    return text;
}

std::string checkpoint_line(const Playthrough& play) {
    const StateHash hash = play.simulation().hash();
    return line_of(play.tick(), "hashes", [&](json::Writer& out) {
        out.object([&] {
            out.member("input", to_hex(play.input_hash()));
            for (const SectionHash& section : hash.sections) out.member(section.name, to_hex(section.hash));
        });
    });
}

std::string snapshot_line(const Simulation& simulation) {
    return line_of(simulation.tick(), "snapshot", [&](json::Writer& out) { simulation.write_snapshot(out); });
}

std::string state_line(Tick tick, std::string_view state_json) {
    return line_of(tick, "state", [&](json::Writer& out) { out.literal(state_json); });
}

std::string crash_line(Tick tick, std::string_view cause) {
    return line_of(tick, "crash", [&](json::Writer& out) { out.value(cause); });
}

std::string end_line(const Simulation& simulation, std::int64_t checkpoints,
                     std::span<const ScheduledCommand> unplayed) {
    return line_of(simulation.tick(), "end", [&](json::Writer& out) {
        out.object([&] {
            out.member("outcome", to_string(simulation.outcome()));
            if (const std::optional<Score> score = simulation.score()) out.member("home_hp", score->home_hp);
            out.member("hash", to_hex(simulation.hash().whole()));
            out.member("checkpoints", checkpoints);
            if (unplayed.empty()) return;
            out.key("unplayed").array([&] {
                for (const ScheduledCommand& command : unplayed) out.value(to_string(command));
            });
        });
    });
}

}  // namespace redoubt
