#include "sim/replay/language/script.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/interface/time.hpp"

namespace redoubt {
namespace {

constexpr std::size_t kMaxErrors = 100;

Result<> parse_line(const GameDefinition& game, const Source& source, std::string_view line, Script& script) {
    if (line.size() > kMaxScriptLineBytes)
        return Diagnostic{"limit",
                          fmt::format("the line is longer than the limit of {} bytes", kMaxScriptLineBytes),
                          source.position(line)};
    const Words words(without_comment(line), &source);
    Words ahead = words;
    const std::string when = to_lower(ahead.next());
    if (when.empty()) return {};
    if (to_lower(ahead.peek()) == "expect") {
        REDOUBT_TRY_ASSIGN(Expectation expectation, parse_expectation(game, words));
        script.expectations.push_back(std::move(expectation));
        return {};
    }
    if (when == "always" || when == "end")
        return ahead.error(
            "bad-time",
            fmt::format("only expect can follow {}; a command needs a time such as 150 (ticks), 2.5s or 1:23",
                        quote(when)));
    REDOUBT_TRY_ASSIGN(ScheduledCommand command, parse_scheduled_command(game, words));
    script.commands.push_back(std::move(command));
    return {};
}

/// Commands of one tick keep their order.
void sort_by_tick(std::vector<ScheduledCommand>& commands) {
    if (std::ranges::is_sorted(commands, {}, &ScheduledCommand::tick)) return;
    std::multimap<Tick, GameCommand> by_tick;
    for (const auto& [tick, command] : commands) by_tick.emplace(tick, command);
    commands.clear();
    for (const auto& [tick, command] : by_tick) commands.push_back({tick, command});
}

}  // namespace

Result<ScheduledCommand> parse_scheduled_command(const GameDefinition& game, Words words) {
    const std::string_view time = words.next();
    REDOUBT_TRY_ASSIGN(const Tick tick, words.placed(parse_time(time, game.tick_rate())));
    REDOUBT_TRY_ASSIGN(GameCommand command, game.parse_command(words));
    return ScheduledCommand{tick, std::move(command)};
}

std::string to_string(const ScheduledCommand& scheduled) {
    return fmt::format("{} {}", scheduled.tick.raw, scheduled.command.text);
}

std::string commands_text(std::span<const ScheduledCommand> commands) {
    std::vector<GivenCommand> given;
    for (const auto& [tick, command] : commands) given.push_back({tick, command.text});
    return json::to_text(given);
}

Result<std::vector<ScheduledCommand>> read_commands(const GameDefinition& game, std::string text) {
    REDOUBT_TRY_ASSIGN(const auto all, json::from_text<std::vector<GivenCommand>>(std::move(text)));
    std::vector<ScheduledCommand> commands;
    for (const GivenCommand& given : all) {
        REDOUBT_TRY_ASSIGN(GameCommand command, game.parse_command(Words(given.text)));
        commands.push_back({given.tick, std::move(command)});
    }
    return commands;
}

std::string_view without_comment(std::string_view line) {
    return line.substr(0, std::min(line.find('#'), line.find("//")));
}

ParsedScript parse_script(const GameDefinition& game, const Source& source) {
    ParsedScript parsed;
    for (std::size_t i = 0; i < source.line_count() && parsed.errors.size() < kMaxErrors; ++i) {
        const Result<> result = parse_line(game, source, source.line(i), parsed.script);
        if (!result) parsed.errors.push_back(result.error());
    }
    sort_by_tick(parsed.script.commands);
    return parsed;
}

std::string to_string(const Script& script) {
    std::string text;
    for (const ScheduledCommand& command : script.commands) text += to_string(command) + '\n';
    for (const Expectation& expectation : script.expectations) text += to_string(expectation) + '\n';
    return text;
}

}  // namespace redoubt
