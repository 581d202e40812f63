#include "sim/replay/format/replay.hpp"

#include <filesystem>

#include <fmt/format.h>

#include "core/io/json_cursor.hpp"
#include "core/io/text.hpp"
#include "sim/replay/format/field_log.hpp"
#include "sim/replay/language/script.hpp"

namespace redoubt {
namespace {

/// What was parsed from the string at `in`, or else an error there.
template <class T>
T value_or_fail(json::Cursor in, Result<T> parsed) {
    if (!parsed) in.fail(parsed.error().message);
    return parsed ? *std::move(parsed) : T{};
}

std::optional<Hash> hash_in(json::Value text) { return parse_hex(text.string().value_or("")); }

Checkpoint read_checkpoint(json::Cursor in, Tick tick, std::string_view line) {
    Checkpoint checkpoint{.tick = tick, .line = line};
    in.for_each_member([&](std::string_view name, json::Cursor text) {
        const std::optional<Hash> hash = hash_in(text.value());
        if (name == "input")
            checkpoint.input = hash;
        else if (hash)
            checkpoint.sections += hash_text(name, *hash);
    });
    return checkpoint;
}

Ending read_ending(json::Cursor in, Tick tick, const Replay& recording) {
    const GameDefinition& game = *recording.header.game;
    const auto find = [&](std::string_view key) {
        return recording.needs_whole_ending() ? in[key] : in.find_value(key, false);
    };
    Ending ending{tick};
    if (const auto home_hp = game.has_score() ? find("home_hp") : std::nullopt)
        ending.home_hp = home_hp->number();
    if (const auto outcome = find("outcome")) ending.outcome = outcome->string();
    if (const auto hash = find("hash")) ending.hash = hash->string();
    if (const auto count = find("checkpoints")) ending.checkpoints = count->integer(0, kMaxExactInteger);
    if (const auto unplayed = in.find("unplayed")) {
        unplayed->for_each_item([&](json::Cursor item) {
            const ScheduledCommand command =
                value_or_fail(item, parse_scheduled_command(game, Words(item.string())));
            if (command.tick < (ending.unplayed.empty() ? tick : ending.unplayed.back().tick))
                item.fail("the ticks run backwards here");
            ending.unplayed.push_back(command);
        });
    }
    return ending;
}

/// Other tools and loggers use the word too. In a field log, a line with only the tick or only the object is
/// taken for one, so that the mistake is reported.
bool is_state_line(json::Value line, const ReplayHeader& header) {
    const std::optional<json::Value> state = line.find("state");
    if (!state) return false;
    const bool is_object = state->type() == json::Type::object;
    const bool has_tick = line.find("tick").has_value();
    return header.is_field_log ? is_object || has_tick : is_object && has_tick;
}

bool is_foreign(json::Value line, const ReplayHeader& header) {
    return !line.find("do") && !line.find("hashes") && !line.find("snapshot") && !line.find("end") &&
           !line.find("crash") && !is_state_line(line, header);
}

/// Whether it is more than empty objects, which ask for nothing.
bool gives_value(json::Value state) {  // NOLINT(misc-no-recursion): json::kMaxDepth bounds it.
    return state.type() != json::Type::object ||
           std::ranges::any_of(state.members(), gives_value, &json::Member::value);
}

Result<> read_line(json::Value line, std::string_view text, Replay& recording) {
    if (const auto format = line.find("format");
        format && (line.find("game") || format->string() == kReplayFormat))
        return Diagnostic{"bad-replay", "a second header begins here; a file holds one recording",
                          line.position()};
    if (is_foreign(line, recording.header)) {
        recording.foreign_lines.emplace_back(text);
        return {};
    }

    json::Cursor::Errors errors{"bad-replay"};
    const json::Cursor in(line, errors);
    const GameDefinition& game = *recording.header.game;
    if (in["tick"].value().number() > kMaxTick.raw)
        return Diagnostic{"limit",
                          fmt::format("this tick is past the limit of {} hours ({} ticks)",
                                      kMaxTick / game.tick_rate().second / 3600, kMaxTick.raw),
                          in["tick"].value().position()};
    const Tick tick{in["tick"].integer(0, kMaxTick.raw)};
    if (recording.ending) in.fail("this line comes after the end line");
    if (tick < recording.last_tick)
        in["tick"].fail(
            fmt::format("the ticks run backwards here, from {} to {}", recording.last_tick.raw, tick.raw));
    recording.last_tick = tick;

    if (const auto command = in.find("do"))
        recording.commands.push_back(
            {tick, value_or_fail(*command, game.parse_command(Words(command->string())))});
    if (is_state_line(line, recording.header)) {
        const json::Cursor state = in["state"];
        if (state.value().type() != json::Type::object)
            state.fail("'state' takes an object of values by key");
        if (gives_value(state.value()))
            recording.states.push_back(
                {tick, recording.commands.size(), trim(member_text(line, text, "state"))});
    }
    if (const auto hashes = in.find("hashes"))
        recording.checkpoints.push_back(read_checkpoint(*hashes, tick, text));
    if (in.find("snapshot")) recording.snapshots.push_back({tick, text});
    if (const auto end = in.find("end")) recording.ending = read_ending(*end, tick, recording);
    if (in.find("crash")) recording.crash_tick = tick;
    return errors.result();
}

/// Refuses a line for its length before any time or memory goes into parsing it.
Result<> check_length(const Source& source, std::string_view line,
                      std::initializer_list<std::string_view> long_kinds) {
    const std::string_view opening = line.substr(0, 4096);
    const auto is_named = [&](std::string_view kind) { return opening.find(kind) != std::string_view::npos; };
    if (line.size() <= kMaxReplayLineBytes || std::ranges::any_of(long_kinds, is_named)) return {};
    return Diagnostic{"limit",
                      "the line is longer than the limit of 1 MiB, which only a replay's header, snapshots "
                      "and end may pass",
                      source.position(line)};
}

std::vector<std::string_view> filled_lines(const Source& source) {
    std::vector<std::string_view> lines;
    for (std::size_t i = 0; i < source.line_count(); ++i) {
        // A Markdown fence comes along when a replay is copied out of a ticket.
        const std::string_view line = trim(source.line(i));
        if (!line.empty() && !line.starts_with("```")) lines.push_back(line);
    }
    return lines;
}

/// Names the cause if a line that is not JSON goes on in the next, as after a trip through mail or a ticket.
Result<> check_not_wrapped(const Source& source, std::span<const std::string_view> lines, std::size_t index) {
    const std::string_view line = lines[index];
    if (index + 1 == lines.size() || !line.starts_with(R"({")") || lines[index + 1].starts_with(R"({"tick")"))
        return {};
    return Diagnostic{
        "bad-replay",
        "this line seems to have been wrapped onto the next; pass a replay on as an attached file",
        source.position(line.substr(line.size()))};
}

/// Whether a line may have been torn off in the writing, which is before its first brace is closed.
bool may_be_torn(std::string_view line) {
    // A lost or curly quote would make the last braces look like part of a string.
    if (line.ends_with('}') && std::ranges::count(line, '{') == std::ranges::count(line, '}')) return false;
    int depth = 0;
    bool is_in_string = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '"') is_in_string = !is_in_string;
        if (is_in_string) {
            if (line[i] == '\\') ++i;
        } else if (line[i] == '{') {
            ++depth;
        } else if (line[i] == '}' && --depth == 0) {
            return false;
        }
    }
    return true;
}

Result<ReplayHeader> parse_header(const Source& source, std::span<const std::string_view> lines,
                                  const Ruleset& rules, OtherRules other_rules,
                                  const GameSupplier& supply_game) {
    const std::string_view line = lines.front();
    REDOUBT_TRY(check_length(source, line, {kReplayFormat, R"("build")"}));
    const Result<json::Document> document = json::Document::parse(source, line);
    if (document) return read_header(document->root(), line, rules, other_rules, supply_game);
    if (line.find(kReplayFormat) != std::string_view::npos) {
        REDOUBT_TRY(check_no_prefix(source, line));
        REDOUBT_TRY(check_not_wrapped(source, lines, 0));
    }
    Diagnostic error = document.error();
    error.message = line.find(kReplayFormat) == std::string_view::npos
                        ? "this is not a replay: its first line is not a whole JSON object"
                        : "the replay's header is damaged or cut short: " + error.message;
    return error;
}

/// Keeps a line that is not JSON if it is a game's other output, and drops it if it is the torn last line of
/// the replay. Any other is an error.
Result<> skip_bad_line(std::span<const std::string_view> lines, std::size_t index, Diagnostic error,
                       Replay& recording) {
    const std::string_view line = lines[index];
    const std::span<const std::string_view> rest = lines.subspan(index + 1);
    const bool is_field_log = recording.header.is_field_log;
    if (is_field_log && is_game_output(line)) {
        recording.foreign_lines.push_back(output_as_json(line));
        return {};
    }
    // A game that dies in the middle of a line may still print its last words.
    const bool is_last = is_field_log ? std::ranges::all_of(rest, is_game_output) : rest.empty();
    if (is_last && !recording.ending && may_be_torn(line)) return {};
    REDOUBT_TRY(is_field_log ? check_no_prefix(*recording.source, line)
                             : check_not_wrapped(*recording.source, lines, index));
    if (is_field_log)
        error.message = "this line seems to belong to the replay, but is not JSON: " + error.message;
    return error;
}

}  // namespace

Tick Replay::complete_through() const {
    const bool is_closed = ending || (!checkpoints.empty() && checkpoints.back().tick == last_tick);
    return is_closed ? last_tick : last_tick - kOneTick;
}

std::vector<std::string> Replay::mismatches(const Checkpoint& checkpoint, const StateHash& played) const {
    Hash sum = 0;
    for (const auto& [name, hash] : played.sections) sum += hash_text(name, hash);
    if (sum == checkpoint.sections) return {};

    const json::Document line = *json::Document::parse(*source, checkpoint.line);
    std::vector<std::string> names;
    for (const auto& [name, hash] : played.sections) {
        const std::optional<json::Value> recorded = line.root().find("hashes")->find(name);
        if (!recorded || hash_in(*recorded) != hash) names.emplace_back(name);
    }
    return names;
}

std::optional<GameState> Replay::read(const SnapshotLine& snapshot) const {
    const Result<json::Document> document = json::Document::parse(*source, snapshot.text);
    if (!document) return std::nullopt;
    json::Cursor::Errors errors;
    GameState state = header.game->read_snapshot(json::Cursor(document->root(), errors)["snapshot"]);
    return errors.first ? std::nullopt : std::optional(std::move(state));
}

Result<Replay> parse_replay(Source source, const Ruleset& rules, OtherRules other_rules,
                            const GameSupplier& supply_game) {
    const auto file = std::make_shared<const Source>(std::move(source));
    const std::vector<std::string_view> lines = filled_lines(*file);
    if (lines.empty()) return Diagnostic{"bad-replay", "the file is empty", {file->name(), 1, 1}};
    const std::size_t header_at = find_header(lines);
    REDOUBT_TRY_ASSIGN(ReplayHeader header, parse_header(*file, std::span(lines).subspan(header_at), rules,
                                                         other_rules, supply_game));

    Replay recording{file, std::move(header)};
    recording.last_tick = recording.header.start_tick();
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (i == header_at) continue;
        REDOUBT_TRY(check_length(*file, lines[i], {R"("snapshot")", R"("end")"}));
        const Result<json::Document> line = json::Document::parse(*file, lines[i]);
        if (line && i < header_at && !is_foreign(line->root(), recording.header))
            return Diagnostic{"bad-replay", "this line comes before the header", line->root().position()};
        REDOUBT_TRY(line ? read_line(line->root(), lines[i], recording)
                         : skip_bad_line(lines, i, line.error(), recording));
    }
    return recording;
}

Result<Source> read_replay_source(const std::string& path) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored))
        return Diagnostic{"bad-replay", "this is a folder, not a replay; 'redoubt run' plays a game", {path}};
    return Source::read(path, kMaxReplayBytes);
}

Result<Replay> read_replay(const std::string& path, const Ruleset& rules, OtherRules other_rules,
                           const GameSupplier& supply_game) {
    REDOUBT_TRY_ASSIGN(Source source, read_replay_source(path));
    return parse_replay(std::move(source), rules, other_rules, supply_game);
}

}  // namespace redoubt
