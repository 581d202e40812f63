#include "sim/tools/audit/audit.hpp"

#include "cli/play_options.hpp"
#include "cli/pool_options.hpp"
#include "report/results.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kWay{"--way", "NAME,...",
                      "Run only these checks: twice, process, save, rollback, memory, locale, vectors, "
                      "drawing, profiling, model",
                      Option::Count::any};
constexpr Option kAuditTimeout{kTimeout.names, "SECONDS",
                               "Fail a check that makes no progress for this long (default 60)"};

Result<ExitCode> run_audit(Invocation& call) {
    const Arguments& arguments = call.arguments();
    const std::vector<std::string_view> ways = arguments.listed(kWay);
    AuditOptions options{.play_words = spell_play(arguments, kPlay), .checks = {ways.begin(), ways.end()}};
    REDOUBT_TRY_ASSIGN(options.limits, parse_limits(arguments));
    REDOUBT_TRY_ASSIGN(options.play, parse_play_options(call));
    REDOUBT_TRY_ASSIGN(const AuditResult result, audit(options, call.context()));
    const ExitCode code = exit_code_for(!result.has_failed());
    return call.answer(result.is_interrupted ? ExitCode::interrupted : code, report::forms_of(result));
}

}  // namespace

Subcommand audit_command() {
    return {
        "audit",
        "Look for nondeterminism, by playing the same input under different conditions",
        "redoubt audit meadow --bot greedy",
        {{"Options", {kPlay, kWay, kJobs, kAuditTimeout, kMemoryLimit}}, game_options(), override_options()},
        run_audit,
        report::reopen<AuditResult, report::forms_of>};
}

}  // namespace redoubt::cli
