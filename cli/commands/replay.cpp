#include "cli/play_options.hpp"
#include "cli/verify_options.hpp"
#include "report/results.hpp"
#include "sim/tools/play/open.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kFile{"FILE", "", "The replay to verify", Option::Count::required};

Result<ExitCode> replay(Invocation& call) {
    const std::string path = call.arguments().all(kFile).front();
    REDOUBT_TRY_ASSIGN(VerifyOptions options, parse_verify_options(call));
    options.logs_commands = true;
    Result<Replay> read = open_replay(path, options.game, call.context());
    if (!read) {
        const ReplayResult unread = unreadable_replay(path, read.error());
        return call.fail(read.error(), report::forms_of(unread).members);
    }
    REDOUBT_TRY_ASSIGN(const ReplayResult result,
                       verify_replay(path, *std::move(read), options, call.context()));
    return call.answer(report::forms_of(result));
}

}  // namespace

Subcommand replay_command() {
    return {"replay",
            "Verify that a replay still plays as it was recorded",
            "redoubt replay win.replay --expect 'always home_hp >= 5'",
            {{"Options", {kFile, kAnswerTimeout, kSimMemoryLimit}}, verify_options(), override_options()},
            replay,
            report::reopen<ReplayResult, report::forms_of>};
}

}  // namespace redoubt::cli
