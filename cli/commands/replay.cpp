#include "cli/plans.hpp"
#include "cli/play_options.hpp"
#include "cli/play_result.hpp"
#include "cli/watched_playback.hpp"
#include "core/io/file.hpp"
#include "sim/replay/recorder.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kFile{"FILE", "", "The replay", Option::Count::required};
constexpr Option kUpdate{"--update", "",
                         "Rewrite the file with fresh hashes, and any overrides and expectations"};
constexpr Option kAllowTruncated{"--allow-truncated", "", "Let a recording with no end line pass"};
constexpr Option kInvariants{"--invariants", "", "Check the world's invariants at every tick"};

Result<ExitCode> answer(Invocation& call, const std::string& path, const Plan& plan, const Playback& playback,
                        bool updated) {
    const std::optional<Ending>& recorded = plan.recording->ending;
    return call.answer(exit_code_of(playback), [&](json::Writer& out) {
        out.member("file", path);
        write_play_result(out, playback);
        out.member("checked", playback.checked());
        out.member("updated", updated);
        if (!recorded || plan.compares_hashes) return;
        out.key("previous").object([&] {
            out.member("outcome", recorded->outcome);
            out.member("tick", recorded->tick.raw);
            out.member("home_hp", recorded->home_hp);
            out.member("hash", recorded->hash);
        });
    });
}

ExitCode refuse(Invocation& call, const std::string& path, const Diagnostic& error) {
    if (error.code == "usage") return call.fail(error);
    return call.fail(error, [&](json::Writer& out) {
        out.member("file", path);
        out.member("status",
                   to_string(error.code == kUnsupportedCode ? Status::unsupported : Status::unreadable));
        out.key("failure").object([&] {
            out.key("tick").null();
            out.member("message", error.message);
        });
    });
}

/// Whether the overrides came to the recorded game and rules, so that the recorded hashes may still be good.
bool changes_nothing(const Plan& plan) {
    const Header& recorded = plan.recording->header;
    return !plan.compares_hashes && recorded.rules == kRulesName && *recorded.game == *plan.header.game;
}

Result<ExitCode> update(Invocation& call, const std::string& path, Plan plan) {
    forget_hashes(plan);
    plan.truncation = Truncation::is_the_end;
    WatchedPlayback playback(plan, WatchedPlayback::Pass::scouting);
    std::string text = playback.play().journal();
    Recorder recorder([&](std::string_view lines) { text += lines; }, {.planned = plan.commands});
    for (const std::string_view line : plan.recording->foreign_lines) text.append(line) += '\n';
    playback.play().watch(recorder);
    playback.play_to_end();
    REDOUBT_TRY(write_file(path, text));
    return answer(call, path, plan, playback, true);
}

Result<ExitCode> replay(Invocation& call) {
    const Arguments& arguments = call.arguments();
    const std::string path = arguments.all(kFile).front();
    Result<Recording> recording = open_recording(call, path);
    if (!recording) return refuse(call, path, recording.error());
    if (recording->header.is_saved_game && arguments.has(kUpdate))
        return Diagnostic{"usage", "--update rewrites replays, and this is a saved game", {path}};

    REDOUBT_TRY_ASSIGN(Plan plan, plan_replay(call, *std::move(recording)));
    if (arguments.has(kUpdate) && changes_nothing(plan)) {
        Plan verifying = plan_to_verify(*plan.recording);
        verifying.header.expectations = std::move(plan.header.expectations);
        plan = std::move(verifying);
    }
    plan.checks_invariants = arguments.has(kInvariants);
    if (arguments.has(kAllowTruncated)) plan.truncation = Truncation::is_the_end;
    WatchedPlayback playback(plan);
    playback.play_to_end();

    const bool has_new_expectations =
        plan.header.expectations.size() > plan.recording->header.expectations.size();
    if (arguments.has(kUpdate) && (playback.is_stale() || has_new_expectations))
        return update(call, path, plan);
    return answer(call, path, plan, playback, false);
}

}  // namespace

Subcommand replay_command() {
    return {"replay",
            "Play a recording and verify it",
            "redoubt replay win.replay --expect 'always home_hp >= 5'",
            {{"Options", {kFile, kExpect, kUpdate, kAllowTruncated, kInvariants}}, override_options()},
            replay};
}

}  // namespace redoubt::cli
