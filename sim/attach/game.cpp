#include "sim/attach/game.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/attach/simulation.hpp"

namespace redoubt::attach {
namespace {

/// The value at a path. Every play has a tick and an outcome, and "state." leads past those to the game's
/// own.
Value read_path(const Simulation& simulation, std::string_view path) {
    constexpr std::string_view kOwn = "state.";
    if (path == "tick") return Value(simulation.tick().raw);
    if (path == "outcome") return Value(std::string(to_string(simulation.outcome())));
    const GameState& state = as_attached(simulation).tables();
    const Value value = find_value(state, path);
    return value.is_null() && path.starts_with(kOwn) ? find_value(state, path.substr(kOwn.size())) : value;
}

Result<Value> parse_outcome(std::string_view word) {
    constexpr std::array kNames = names_of(Outcome{});
    if (std::ranges::count(kNames, to_lower(word)) > 0) return Value(to_lower(word));
    return Diagnostic{"bad-value",
                      fmt::format("there is no outcome {}{}", quote(word), suggest(word, kNames))};
}

}  // namespace

std::unique_ptr<Simulation> AttachedGame::start(std::uint64_t seed) const {
    return std::make_unique<AttachedSimulation>(adapter, WorldRecipe{content, seed});
}

Result<GameCommand> AttachedGame::parse_command(Words words) const {
    const std::string_view text = words.rest();
    if (text.empty()) return words.error("bad-command", "the command is missing");
    if (text.find_first_of("\r\n") != std::string_view::npos)
        return words.error("bad-command", "a command must be one line of text");
    return GameCommand{std::string(text)};
}

void AttachedGame::write(json::Writer& out) const {
    out.object([&] {
        out.member("tick_rate", rate_.second.raw);
        content->write(out);
    });
}

Result<> AttachedGame::check_recordable() const {
    if (content->form != GameFiles::Form::too_large) return {};
    return Diagnostic{
        "limit",
        fmt::format("a recording embeds the game, which is over the limit of {} MiB or {} files; have the "
                    "simulation list the files that play depends on, as 'files' in its answer to 'describe'",
                    kMostEmbeddedBytes >> 20, kMostEmbeddedFiles),
        {content->path}};
}

bool AttachedGame::equals(const GameDefinition& other) const {
    return *content == *static_cast<const AttachedGame&>(other).content;
}

std::vector<std::string_view> AttachedGame::changed_parts(const GameDefinition& other) const {
    if (equals(other)) return {};
    return {"files"};
}

// Any path may come to exist during a play, so none is refused beforehand.
Result<Probe> AttachedGame::probe(std::string_view path) const {
    const std::string text(path);
    Probe probe{text, path != "outcome", [text](const Simulation& now) { return read_path(now, text); },
                parse_any_value};
    if (path == "outcome") probe.parse = parse_outcome;
    probe.explain_null = [text](const Simulation& now) {
        return explain_missing(as_attached(now).tables(), text);
    };
    return probe;
}

std::unique_ptr<Simulation> AttachedGame::load(const json::Cursor& in) const {
    if (!can_save()) in.fail("this is a saved game, and the simulation does not list 'save' in 'can'");
    return AttachedSimulation::load(adapter, content, in);
}

std::int64_t AttachedGame::most_copies() const {
    // Without `reuse`, each takes a process.
    return adapter->description().can.reuse ? 300 : 30;
}

GameFacts AttachedGame::facts() const {
    constexpr double kLongestSide = 1e9;
    const auto [width, height] = adapter->description().size.value_or(std::array{0.0, 0.0});
    return {.width = static_cast<int>(std::ceil(std::min(width, kLongestSide))),
            .height = static_cast<int>(std::ceil(std::min(height, kLongestSide))),
            .contents = counted(std::ssize(content->files), "file")};
}

std::vector<CommandHelp> AttachedGame::commands() const {
    std::vector<CommandHelp> help;
    for (const CommandForm& command : adapter->description().commands) {
        help.push_back({command.name, command.usage, "A command of the game"});
        for (const ArgumentForm& argument : command.args) help.back().choices.emplace_back(argument.one_of);
    }
    return help;
}

std::vector<GameFile> AttachedGame::files() const {
    std::vector<GameFile> all = content->files;
    for (GameFile& file : all) file.name.insert(0, "game/");
    return all;
}

std::string AttachedGame::path_among_files() const {
    if (content->files.empty()) return "";
    return content->form == GameFiles::Form::file ? "game/" + content->files.front().name : "game";
}

}  // namespace redoubt::attach
