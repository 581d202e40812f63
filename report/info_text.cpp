#include <fmt/format.h>

#include "core/io/text.hpp"
#include "report/play_text.hpp"
#include "report/results.hpp"
#include "sim/interface/time.hpp"

namespace redoubt::report {
namespace {

std::string describe_ending(const ReplayDescription& replay, TickRate rate) {
    const std::string when = describe_tick(replay.tick, rate);
    if (replay.saved_game) return "a saved game at " + when;
    if (replay.truncated) return "truncated (it has no end line) at " + when;
    return fmt::format("{} at {}{}{}", replay.outcome.value_or("ends"), when,
                       replay.home_hp ? fmt::format(", home hp {}", *replay.home_hp) : "",
                       replay.hash ? ", state hash " + *replay.hash : "");
}

std::string describe_facts(const GameFacts& facts) {
    std::string text;
    if (facts.width > 0)
        text = fmt::format(", {} x {}{}", facts.width, facts.height, facts.waves ? " tiles" : "");
    if (facts.waves) text += ", " + counted(*facts.waves, "wave");
    if (facts.spawns) text += " with " + counted(*facts.spawns, "enemy spawn");
    return text;
}

std::string describe_recording(const std::string& file, const ReplayDescription& replay, TickRate rate) {
    std::string text = printable(fmt::format("{}: {}", file, describe_ending(replay, rate))) + '\n';
    const auto row = [&](std::string_view label, const std::string& value) {
        text += fmt::format("  {:<10}{}\n", label, printable(value));
    };
    row("game", replay.game + describe_facts(replay.facts));
    for (const std::string& key : replay.ignored_keys) row("ignores", "the key " + key);
    row("seed", replay.seed);
    if (replay.bot) row("bot", *replay.bot);
    if (!replay.saved_game) {
        if (replay.start_tick > Tick{})
            row("starts", "from a saved game at " + describe_tick(replay.start_tick, rate));
        row("contains",
            fmt::format("{}, {} (state hashes), {} (full states){}", counted(replay.commands, "command"),
                        counted(replay.checkpoints, "checkpoint"), counted(replay.snapshots, "snapshot"),
                        replay.state_lines ? ", " + counted(*replay.state_lines, "state line") : ""));
    }
    for (const std::string& expectation : replay.expectations) row("expects", expectation);
    for (const auto& [key, value] : replay.meta) row("meta", fmt::format("{}={}", key, value));
    row("rules", replay.rules);
    if (!replay.build.empty()) row("build", replay.build);
    return text;
}

std::string describe_info(const InfoResult& result, TickRate rate) {
    std::string text;
    for (const FileInfo& info : result.files) {
        if (info.description)
            text += describe_recording(info.file, *info.description,
                                       {info.description->tick_rate.value_or(rate.second)});
    }
    return text + describe_written(result.extracted);
}

}  // namespace

Forms forms_of(const InfoResult& result) { return plain_forms(result, describe_info); }

}  // namespace redoubt::report
