#include "sim/tools/diff/other_build.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "core/io/pending_file.hpp"
#include "core/io/temporary_folder.hpp"
#include "core/io/text.hpp"
#include "core/process/exit_code.hpp"
#include "sim/replay/format/replay.hpp"
#include "sim/tools/stored_result.hpp"
#include "sim/tools/verdict.hpp"

namespace redoubt {
namespace {

bool exited_with(const ProcessEnd& end, ExitCode code) { return end.exit_code == static_cast<int>(code); }

Diagnostic build_failed(const OtherBuild& build, std::string_view what) {
    return {"other-build", fmt::format("{} {}", printable(build.program), what)};
}

Diagnostic gave_no_hashes(const OtherBuild& build, const ProcessEnd& end) {
    if (end.exit_code > ProcessEnd::kSignalBase)
        return build_failed(build,
                            fmt::format("was killed by signal {}", end.exit_code - ProcessEnd::kSignalBase));
    // Warnings come first, so the last error is what stopped it.
    std::string_view said;
    for (const std::string_view line : split(end.err, '\n')) {
        if (line.find("error") != std::string_view::npos || said.empty()) said = line;
    }
    return build_failed(build,
                        fmt::format("did not answer 'state --hashes' as redoubt does: it exited with {}{}{}",
                                    end.exit_code, said.empty() ? "" : " and said: ", printable(said)));
}

/// For a word that is a path, or a flag with one after its '='.
bool names_stream(const std::string& word) {
    const std::string path = word.starts_with('-') ? word.substr(word.find('=') + 1) : word;
    std::error_code ignored;
    return path == "/dev/stdin" || (is_stream(path) && !std::filesystem::is_directory(path, ignored));
}

Result<ProcessEnd> ask_for_state(const OtherBuild& build, const std::string& time, const std::string& flag) {
    std::vector<std::string> words{build.program, "state"};
    words.insert(words.end(), build.play.begin(), build.play.end());
    words.insert(words.end(), {"--at", time, flag});
    ProcessOptions options = build.options;
    options.most_bytes = kMostResultBytes;
    REDOUBT_TRY_ASSIGN(ProcessEnd end, run_process(words, options));
    if (!end.was_stopped) return end;
    return build_failed(build, "did not finish in time and may be hanging; raise --timeout to wait longer");
}

/// Reads lines of a tick and its hash, which must go on from `start`. None if it is anything else.
std::vector<Hash> parse_hash_lines(std::string_view text, Tick start) {
    std::vector<Hash> hashes;
    for (const std::string_view line : split(trim(text), '\n')) {
        const std::size_t space = line.find(' ');
        const std::optional<Hash> hash = parse_hex(line.substr(space + 1));
        if (!hash || parse_integer(line.substr(0, space)) != start.raw + std::ssize(hashes)) return {};
        hashes.push_back(*hash);
    }
    return hashes;
}

/// A crash leaves no hashes, so it is made to happen again with a result that has its tick.
Result<Divergence> locate_crash(const OtherBuild& build, const std::string& time, const ProcessEnd& crash) {
    REDOUBT_TRY_ASSIGN(ProcessEnd end, ask_for_state(build, time, "--json"));
    const Result<Verdict> verdict = json::from_text<Verdict>(std::move(end.out));
    if (!verdict || verdict->status != Status::crash || !verdict->failure)
        return gave_no_hashes(build, crash);
    const FailureDetails& failure = *verdict->failure;
    if (!failure.tick)
        return build_failed(build, "crashed before it began to play: " + printable(failure.message));
    return Divergence{Status::crash, failure.tick, failure.message};
}

struct NestedState {
    std::string hash;
    std::optional<GameState> state;

    static void fields(auto& self, auto&& field) {
        field("hash", self.hash);
        field("state", self.state);
    }
};

/// Asks for the state at a tick for which the build gave `hash`, and we have another.
Result<BuildDivergence> explain_desync(const OtherBuild& build, const GameDefinition& game, Tick tick,
                                       Hash hash) {
    REDOUBT_TRY_ASSIGN(ProcessEnd end, ask_for_state(build, std::to_string(tick.raw), "--json"));
    // An attached game has its state under a key of its own.
    if (const auto own = json::from_text<NestedState>(end.out); own && own->state)
        return BuildDivergence{
            {Status::desync, tick, std::string(own->hash == to_hex(hash) ? "" : kUnexplainedHash)},
            own->state};
    Result<GameState> state = json::from_text<GameState>(std::move(end.out));
    const Value* new_hash = state ? state->find_field("hash") : nullptr;
    if (new_hash == nullptr)
        return BuildDivergence{
            {Status::desync, tick,
             "its state cannot be read: " + (state ? "it gave none" : state.error().message)}};
    const bool repeats_itself = *new_hash == Value(to_hex(hash));

    // The state shares its object with the other members of a result.
    const GameState known = game.start(0)->state();
    std::erase_if(state->fields,
                  [&](const StateField& field) { return known.find_field(field.path) == nullptr; });
    std::erase_if(state->lists,
                  [&](const EntityList& list) { return known.find_list(list.name) == nullptr; });
    return BuildDivergence{{Status::desync, tick, std::string(repeats_itself ? "" : kUnexplainedHash)},
                           *std::move(state)};
}

}  // namespace

Result<> check_can_read_again(std::span<const std::string> words, std::string_view reader) {
    const auto pipe = std::ranges::find_if(words, names_stream);
    if (pipe == words.end()) return {};
    return usage_error("{} must read {} again, but it is a pipe or device; use a regular file", reader,
                       quote(*pipe));
}

Result<BuildDivergence> OtherBuild::find_divergence(const GameDefinition& game,
                                                    const TickHashes& ours) const {
    std::string time = std::to_string(ours.last().raw);
    REDOUBT_TRY_ASSIGN(ProcessEnd end, ask_for_state(*this, time, "--hashes"));
    if (exited_with(end, ExitCode::cannot_run)) {
        // Its game may end sooner than ours.
        REDOUBT_TRY_ASSIGN(end, ask_for_state(*this, time = "end", "--hashes"));
    }
    std::optional<Divergence> crash;
    if (exited_with(end, ExitCode::crashed)) {
        REDOUBT_TRY_ASSIGN(crash, locate_crash(*this, time, end));
        if (*crash->tick <= ours.start) return BuildDivergence{*crash};
        REDOUBT_TRY_ASSIGN(end, ask_for_state(*this, std::to_string(crash->tick->raw - 1), "--hashes"));
    }
    const bool has_played = exited_with(end, ExitCode::ok) || exited_with(end, ExitCode::check_failed);
    const std::vector<Hash> theirs = parse_hash_lines(end.out, ours.start);
    if (!has_played || theirs.empty()) return gave_no_hashes(*this, end);

    const auto [our_hash, their_hash] = std::ranges::mismatch(ours.hashes, theirs);
    const Tick tick = ours.start + Tick{our_hash - ours.hashes.begin()};
    if (our_hash == ours.hashes.end()) return BuildDivergence{};
    if (their_hash != theirs.end()) return explain_desync(*this, game, tick, *their_hash);
    return BuildDivergence{
        crash.value_or(Divergence{Status::truncated, tick, "the other play has already ended"})};
}

Result<ReplayHeader> OtherBuild::saved_at(Tick tick, const Ruleset& rules) const {
    REDOUBT_TRY_ASSIGN(const TemporaryFolder folder, TemporaryFolder::create());
    const std::string path = folder / "other.save";
    REDOUBT_TRY(ask_for_state(*this, std::to_string(tick.raw), "--save=" + path));
    REDOUBT_TRY_ASSIGN(Replay saved, read_replay(path, rules, OtherRules::accept));
    return std::move(saved.header);
}

}  // namespace redoubt
