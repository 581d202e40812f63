#include "sim/replay/format/field_log.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/io/text.hpp"
#include "sim/replay/format/replay.hpp"

namespace redoubt {
namespace {

bool mentions(std::string_view line, std::string_view part) {
    return line.find(part) != std::string_view::npos;
}

class UnknownGame final : public GameDefinition {
public:
    std::string_view rules() const override { return {}; }
    std::unique_ptr<Simulation> start(std::uint64_t /*seed*/) const override { std::abort(); }
    void write(json::Writer& out) const override { out.null(); }

    Result<GameCommand> parse_command(Words words) const override {
        std::string text(words.next());
        while (!words.peek().empty()) (text += ' ') += words.next();
        return GameCommand{text};
    }

    Result<Probe> probe(std::string_view path) const override {
        return Probe{.path = std::string(path), .parse = [](std::string_view word) -> Result<Value> {
                         return Value(std::string(word));
                     }};
    }
};

}  // namespace

std::size_t find_header(std::span<const std::string_view> lines) {
    const auto header = std::ranges::find_if(
        lines, [](std::string_view line) { return mentions(line, R"("redoubt-replay")"); });
    const bool is_of_field_log =
        header != lines.end() && mentions(*header, "{") && !mentions(*header, R"("checkpoint_every")");
    return is_of_field_log ? header - lines.begin() : 0;
}

bool is_game_output(std::string_view line) {
    // A character takes up to six as JSON, and the line must stay within the limit after an update.
    if (line.size() > kMaxReplayLineBytes / 8) return false;
    // Printing an object without encoding it gives {'tick': 30} in Python, and { tick: 30 } in JavaScript.
    if (line.starts_with(R"({")") || (line.starts_with('{') && mentions(line, "tick"))) return false;
    return std::ranges::none_of(std::array{R"("tick")", R"(\"tick\")", R"("do":)", R"("redoubt-replay")"},
                                [&](std::string_view key) { return mentions(line, key); });
}

std::string output_as_json(std::string_view line) {
    return json::written_object([&](json::Writer& out) { out.member("log", line); });
}

bool gives_value(json::Value state) {  // NOLINT(misc-no-recursion): json::kMaxDepth bounds it.
    return state.type() != json::Type::object ||
           std::ranges::any_of(state.members(), gives_value, &json::Member::value);
}

Result<> check_no_prefix(const Source& source, std::string_view line) {
    if (line.starts_with('{') || !mentions(line, "{") || mentions(line, R"("checkpoint_every")")) return {};
    return Diagnostic{"bad-replay",
                      "this line has other text before its JSON object; print each object on a line of its "
                      "own, with no prefix",
                      source.position(line)};
}

Result<> supply_unknown_game(ReplayHeader& header) {
    if (!header.game) header.game = std::make_shared<UnknownGame>();
    return {};
}

}  // namespace redoubt
