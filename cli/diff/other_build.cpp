#include "cli/diff/other_build.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "cli/play_options.hpp"
#include "core/io/json_cursor.hpp"
#include "core/io/text.hpp"
#include "report/result.hpp"
#include "sim/legacy/state_hash.hpp"

namespace redoubt::cli {
namespace {

using report::Node;

/// The hashes of the longest play take an eighth of this.
constexpr std::size_t kMostOutputBytes = std::size_t{1} << 30;

bool exited_with(const ProcessEnd& end, ExitCode code) { return end.exit_code == static_cast<int>(code); }

Diagnostic failed(const OtherBuild& build, std::string_view what) {
    return {"other-build", fmt::format("{} {}", printable(build.program), what)};
}

Diagnostic gave_no_hashes(const OtherBuild& build, const ProcessEnd& end) {
    if (end.exit_code > ProcessEnd::kSignalBase)
        return failed(build, fmt::format("was killed by signal {}", end.exit_code - ProcessEnd::kSignalBase));
    // Warnings come first, so the last error is what stopped it.
    std::string_view said;
    for (const std::string_view line : split(end.err, '\n')) {
        if (line.find("error") != std::string_view::npos || said.empty()) said = line;
    }
    return failed(build, fmt::format("did not answer 'state --hashes' as redoubt does: it exited with {}{}{}",
                                     end.exit_code, said.empty() ? "" : " and said: ", printable(said)));
}

Result<ProcessEnd> ask(const OtherBuild& build, const std::string& time, const char* form) {
    std::vector<std::string> words{build.program, "state"};
    words.insert(words.end(), build.play.begin(), build.play.end());
    words.insert(words.end(), {"--at", time, form});
    ProcessOptions options = build.options;
    options.most_bytes = kMostOutputBytes;
    REDOUBT_TRY_ASSIGN(ProcessEnd end, run_process(words, options));
    if (!end.was_stopped) return end;
    return failed(build, "did not finish in time, so it may hang; --timeout allows it longer");
}

std::optional<Trail> parse_trail(std::string_view text) {
    Trail trail;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(text.size(), line.size() + 1));
        const std::size_t space = line.find(' ');
        const std::optional<std::int64_t> tick = parse_integer(line.substr(0, space));
        const std::optional<Hash> hash = parse_hex(line.substr(space + 1));
        if (!tick || !hash || *tick < 0 || *tick > kMaxTick.raw) return std::nullopt;
        if (trail.hashes.empty()) trail.start = {*tick};
        trail.hashes.push_back(*hash);
        if (trail.last().raw != *tick) return std::nullopt;
    }
    return trail.hashes.empty() ? std::nullopt : std::optional(std::move(trail));
}

/// The reverse of `write_readable`.
std::optional<std::int64_t> read_readable(json::Value value, const Game& game, Notation notation) {
    if (value.boolean()) return *value.boolean() ? 1 : 0;
    if (value.number()) return to_nearest_units(*value.number(), notation.scale);
    const std::vector<std::string_view> words = words_of(notation.style, game);
    const auto word = std::ranges::find(words, value.string().value_or(""));
    return word == words.end() ? std::nullopt : std::optional(word - words.begin());
}

/// Reads the result of `state`. Unlike a saved game, that also holds a state that breaks the invariants.
Result<State> parse_state(const Game& game, std::string text) {
    REDOUBT_TRY_ASSIGN(const Source source, Source::decode("its state", std::move(text)));
    REDOUBT_TRY_ASSIGN(const json::Document document, json::Document::parse(source, source.text()));
    json::Cursor::Errors errors{"other-build"};
    const auto read = [&]<class Part>(json::Cursor in, Part& part) {
        Part::fields(part, [&]<class T>(const char* name, T& field) {
            const std::optional<std::int64_t> raw = read_readable(in[name].value(), game, kNotation<T>);
            if (!raw) in.fail(fmt::format("its {} has a value that this build does not know", name));
            field = from_raw<T>(raw.value_or(0));
        });
    };
    const json::Cursor root(document.root(), errors);
    State state;
    read(root, state.globals);
    read(root["hero"], state.hero);
    State::lists(state, [&](const char* name, auto& list) {
        root[name].for_each_item([&](json::Cursor item) { read(item, list.emplace_back()); });
    });
    REDOUBT_TRY(errors.result());
    return state;
}

Result<Departure> explain(const OtherBuild& build, const Game& game, Tick tick, Hash hash) {
    REDOUBT_TRY_ASSIGN(ProcessEnd end, ask(build, std::to_string(tick.raw), "--json"));
    Result<State> state = parse_state(game, std::move(end.out));
    if (!state) return Departure{Status::desync, tick, "its state cannot be read: " + state.error().message};
    const bool is_same = hash_of(*state).whole() == hash;
    return Departure{
        Status::desync, tick,
        is_same ? "" : "its fields do not give its hash: it hashes others, or does not repeat itself",
        *std::move(state)};
}

/// A crash leaves no hashes, so it is made to happen again with a result that has its tick.
Result<Departure> locate_crash(const OtherBuild& build, const std::string& time, const ProcessEnd& crash) {
    REDOUBT_TRY_ASSIGN(ProcessEnd end, ask(build, time, "--json"));
    const Result<report::StoredResult> result = report::StoredResult::of("its result", std::move(end.out));
    if (!result || result->root()["status"].raw() != "crash") return gave_no_hashes(build, crash);
    const Node failure = result->root()["failure"];
    if (!failure["tick"])
        return failed(build, "crashed before it began to play: " + failure["message"].text());
    return Departure{Status::crash, Tick{failure["tick"].integer()}, failure["message"].text()};
}

}  // namespace

std::vector<std::string> spell_play(const Arguments& arguments, const Option& play) {
    std::vector<std::string> words;
    arguments.spell(std::array{play, kScript, kBot, kSeed, kTicks, kLoad}, words);
    arguments.spell(override_options().options, words);
    return words;
}

Result<std::optional<Departure>> find_departure(const OtherBuild& build, const Game& game,
                                                const Trail& trail) {
    std::string time = std::to_string(trail.last().raw);
    REDOUBT_TRY_ASSIGN(ProcessEnd end, ask(build, time, "--hashes"));
    if (exited_with(end, ExitCode::cannot_run)) {
        // Its game may end sooner than ours.
        REDOUBT_TRY_ASSIGN(end, ask(build, time = "end", "--hashes"));
    }
    std::optional<Departure> crash;
    if (exited_with(end, ExitCode::crashed)) {
        REDOUBT_TRY_ASSIGN(crash, locate_crash(build, time, end));
        const Tick tick = crash->tick.value_or(trail.start);
        if (tick <= trail.start) return crash;
        REDOUBT_TRY_ASSIGN(end, ask(build, std::to_string(tick.raw - 1), "--hashes"));
    }
    const bool has_played = exited_with(end, ExitCode::ok) || exited_with(end, ExitCode::check_failed);
    const std::optional<Trail> other = parse_trail(end.out);
    if (!has_played || !other || other->start != trail.start) return gave_no_hashes(build, end);

    const auto [ours, theirs] = std::ranges::mismatch(trail.hashes, other->hashes);
    const Tick tick = trail.start + Tick{ours - trail.hashes.begin()};
    if (ours == trail.hashes.end()) return std::optional<Departure>();
    if (theirs == other->hashes.end())
        return std::optional(crash.value_or(Departure{Status::truncated, tick, "it has ended by then"}));
    REDOUBT_TRY_ASSIGN(Departure departure, explain(build, game, tick, *theirs));
    return std::optional(std::move(departure));
}

}  // namespace redoubt::cli
