#include "sim/replay/format/replay.hpp"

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

Ending read_ending(json::Cursor in, Tick tick, Replay& recording) {
    constexpr std::array kOurs{"outcome", "home_hp", "hash", "checkpoints", "unplayed"};
    for (const json::Member member : in.value().members()) {
        if (std::ranges::count(kOurs, member.name()) == 0) recording.has_foreign_keys = true;
    }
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

Result<> read_line(json::Value line, std::string_view text, ChunkLines& chunk, Replay& recording) {
    if (const auto format = line.find("format");
        format && (line.find("game") || format->string() == kReplayFormat))
        return Diagnostic{"bad-replay", "a second header begins here; a file holds one recording",
                          line.position()};
    json::Cursor::Errors errors{"bad-replay"};
    const json::Cursor in(line, errors);
    if (chunk.is_foreign(line)) {
        chunk.add(in, text);
        return {};
    }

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
    chunk.add(in, text);
    if (line.size() > 2) recording.has_foreign_keys = true;
    if (in.find("hashes")) recording.last_checkpoint_tick = tick;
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

/// A line that is not JSON is dropped if it is the torn last line of the replay. Any other is an error.
Result<> skip_torn_line(const TextChunk& text, std::span<const std::string_view> lines, std::size_t index,
                        Diagnostic error, const Replay& recording) {
    const std::string_view line = lines[index];
    const std::span<const std::string_view> rest = lines.subspan(index + 1);
    const bool is_field_log = recording.header.is_field_log;
    // A game that dies in the middle of a line may still print its last words.
    const bool is_last =
        text.is_last && (is_field_log ? std::ranges::all_of(rest, is_game_output) : rest.empty());
    if (is_last && !recording.ending && may_be_torn(line)) return {};
    REDOUBT_TRY(is_field_log ? check_no_prefix(*text.source, line)
                             : check_not_wrapped(*text.source, lines, index));
    if (is_field_log)
        error.message = "this line seems to belong to the replay, but is not JSON: " + error.message;
    return error;
}

/// Reads every line of a chunk but the header.
Result<> read_lines(ChunkLines& chunk, Replay& recording) {
    const Source& source = *chunk.text().source;
    const std::vector<std::string_view> lines = chunk.text().filled_lines();
    const std::ptrdiff_t header_at =
        chunk.text().is_first ? static_cast<std::ptrdiff_t>(find_header(lines)) : -1;
    for (std::ptrdiff_t i = 0; i < std::ssize(lines); ++i) {
        if (i == header_at) continue;
        REDOUBT_TRY(check_length(source, lines[i], {R"("snapshot")", R"("end")"}));
        const Result<json::Document> line = json::Document::parse(source, lines[i]);
        if (line && i < header_at && !chunk.is_foreign(line->root()))
            return Diagnostic{"bad-replay", "this line comes before the header", line->root().position()};
        if (line)
            REDOUBT_TRY(read_line(line->root(), lines[i], chunk, recording));
        else if (!chunk.add_output(lines[i]))
            REDOUBT_TRY(skip_torn_line(chunk.text(), lines, i, line.error(), recording));
    }
    return {};
}

/// Reads what follows the header, and keeps the commands and the place of everything else.
Result<> read_chunks(const ReplayFile& file, Replay& recording) {
    const auto index = std::make_shared<ChunkIndex>(ChunkIndex{file, recording.header.is_field_log});
    recording.chunks = index;
    std::size_t lines_before = 0;
    for (TextChunk text = file.first();;) {
        index->commands_before.push_back(recording.commands.size());
        const auto chunk = std::make_shared<ChunkLines>(text, index->is_field_log, recording.commands.size());
        REDOUBT_TRY(read_lines(*chunk, recording));
        if (!index->first) index->first = chunk;
        recording.checkpoints.extend(index, *chunk);
        recording.snapshots.extend(index, *chunk);
        recording.states.extend(index, *chunk);
        recording.foreign_lines.extend(index, *chunk);
        recording.has_state_values = recording.has_state_values || chunk->has_state_values();
        if (text.is_last) {
            recording.last_line = text.source->position(text.source->line(text.source->line_count() - 1));
            return {};
        }
        lines_before += text.source->line_count();
        REDOUBT_TRY_ASSIGN(text, file.read(index->commands_before.size(), lines_before));
    }
}

}  // namespace

Tick Replay::complete_through() const {
    return ending || last_checkpoint_tick == last_tick ? last_tick : last_tick - kOneTick;
}

std::optional<GameState> Replay::read(const SnapshotLine& snapshot) const {
    const Source source = Source::of_line(snapshot.text);
    const Result<json::Document> document = json::Document::parse(source, source.text());
    if (!document) return std::nullopt;
    json::Cursor::Errors errors;
    GameState state = header.game->read_snapshot(json::Cursor(document->root(), errors)["snapshot"]);
    return errors.first ? std::nullopt : std::optional(std::move(state));
}

Result<Replay> parse_replay(const ReplayFile& file, const Ruleset& rules, OtherRules other_rules,
                            const GameSupplier& supply_game) {
    const Source& source = *file.first().source;
    const std::vector<std::string_view> lines = file.first().filled_lines();
    if (lines.empty()) return Diagnostic{"bad-replay", "the file is empty", {source.name(), 1, 1}};
    REDOUBT_TRY_ASSIGN(ReplayHeader header, parse_header(source, std::span(lines).subspan(find_header(lines)),
                                                         rules, other_rules, supply_game));
    Replay recording{std::move(header)};
    recording.last_tick = recording.header.start_tick();
    REDOUBT_TRY(read_chunks(file, recording));
    return recording;
}

Result<Replay> read_replay(const std::string& path, const Ruleset& rules, OtherRules other_rules,
                           const GameSupplier& supply_game) {
    REDOUBT_TRY_ASSIGN(const ReplayFile file, ReplayFile::open(path));
    return parse_replay(file, rules, other_rules, supply_game);
}

}  // namespace redoubt
