#include "cli/games.hpp"
#include "cli/plans.hpp"
#include "cli/play_options.hpp"
#include "cli/verify.hpp"
#include "report/play_text.hpp"
#include "report/result.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kFile{"FILE", "", "The replay", Option::Count::required};

Result<ExitCode> replay(Invocation& call) {
    const std::string path = call.arguments().all(kFile).front();
    REDOUBT_TRY(check_verify_options(call.arguments()));
    Result<Recording> recording = open_recording(call, path);
    if (!recording) {
        const Diagnostic& error = recording.error();
        return call.fail(error, [&](json::Writer& out) {
            write_unplayed(out, path, status_of_unread(error), error.message);
        });
    }
    REDOUBT_TRY_ASSIGN(const Verified verdict,
                       verify(call, path, *std::move(recording), WatchedPlayback::Pass::logged,
                              Updating{call.arguments().has(kUpdate)}));
    call.game_notes().overrides = override_words(call.arguments());
    return call.answer(
        verdict.status == Status::passed ? ExitCode::ok : ExitCode::check_failed,
        [&](json::Writer& out) { report::StoredResult::ours(verdict.result).root().write_members(out); });
}

}  // namespace

Subcommand replay_command() {
    return {"replay",
            "Play a recording and verify it",
            "redoubt replay win.replay --expect 'always home_hp >= 5'",
            {{"Options", {kFile}}, verify_options(), override_options()},
            replay,
            report::untyped<report::describe_play>};
}

}  // namespace redoubt::cli
