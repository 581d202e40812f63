#include "sim/replay/format/recorded_lines.hpp"

#include "core/io/text.hpp"
#include "sim/replay/format/field_log.hpp"

namespace redoubt {
namespace {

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

}  // namespace

std::vector<std::string> Checkpoint::mismatches(const StateHash& played) const {
    Hash sum = 0;
    for (const auto& [name, hash] : played.sections) sum += hash_text(name, hash);
    if (sum == sections) return {};

    const Source source = Source::of_line(line);
    const json::Document parsed = *json::Document::parse(source, source.text());
    std::vector<std::string> names;
    for (const auto& [name, hash] : played.sections) {
        const std::optional<json::Value> recorded = parsed.root().find("hashes")->find(name);
        if (!recorded || hash_in(*recorded) != hash) names.emplace_back(name);
    }
    return names;
}

// Other tools and loggers use the word too. In a field log, a line with only the tick or only the object is
// taken for one, so that the mistake is reported.
bool ChunkLines::is_state_line(json::Value line) const {
    const std::optional<json::Value> state = line.find("state");
    if (!state) return false;
    const bool is_object = state->type() == json::Type::object;
    const bool has_tick = line.find("tick").has_value();
    return is_field_log_ ? is_object || has_tick : is_object && has_tick;
}

bool ChunkLines::is_foreign(json::Value line) const {
    return !line.find("hashes") && !line.find("do") && !line.find("snapshot") && !line.find("end") &&
           !line.find("crash") && !is_state_line(line);
}

void ChunkLines::add(const json::Cursor& in, std::string_view text) {
    if (is_foreign(in.value())) {
        push(ForeignLine{std::string(text)});
        return;
    }
    const Tick tick{in["tick"].integer(0, kMaxTick.raw)};
    if (in.find("do")) ++commands_;
    if (is_state_line(in.value())) {
        const json::Cursor state = in["state"];
        if (state.value().type() != json::Type::object)
            state.fail("'state' takes an object of values by key");
        has_state_values_ = has_state_values_ || gives_value(state.value());
        if (state.value().size() > 0)
            push(StateLine{tick, commands_, trim(member_text(in.value(), text, "state"))});
    }
    if (const auto hashes = in.find("hashes")) push(read_checkpoint(*hashes, tick, text));
    if (in.find("snapshot")) push(SnapshotLine{tick, text});
}

bool ChunkLines::add_output(std::string_view text) {
    if (!is_field_log_ || !is_game_output(text)) return false;
    push(ForeignLine{output_as_json(text)});
    return true;
}

std::shared_ptr<const ChunkLines> ChunkIndex::read(std::size_t chunk) {
    if (chunk == 0) return first;
    if (chunk == latest.first) return latest.second;
    if (error) return nullptr;
    const Result<TextChunk> text = file.read(chunk, 0);
    if (!text) {
        error = text.error();
        return nullptr;
    }
    auto lines = std::make_shared<ChunkLines>(*text, is_field_log, commands_before[chunk]);
    json::Cursor::Errors none;
    for (const std::string_view line : text->filled_lines()) {
        if (const Result<json::Document> parsed = json::Document::parse(*text->source, line))
            lines->add(json::Cursor(parsed->root(), none), line);
        else
            lines->add_output(line);
    }
    latest = {chunk, lines};
    return lines;
}

}  // namespace redoubt
