#include "sim/tools/info/info.hpp"

#include "cli/sim_options.hpp"
#include "report/results.hpp"
#include "sim/attach/rules.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kFiles{"FILE", "", "Replays or saved games", Option::Count::at_least_one};
constexpr Option kExtract{"--extract", "DIR", "Write one replay's game files and script into this folder"};

Result<ExitCode> info(Invocation& call) {
    const InfoOptions options{
        call.arguments().texts(kFiles), call.arguments().text(kExtract),
        [](std::string rules) { return attach::rules_of(attach::Adapter::absent(std::move(rules))); }};
    REDOUBT_TRY_ASSIGN(const InfoResult result, describe_files(options, call.context()));
    return call.answer(result.error ? ExitCode::cannot_run : ExitCode::ok, report::forms_of(result));
}

}  // namespace

Subcommand info_command() {
    return {"info",
            "Describe replays and saved games without playing them",
            "redoubt info win.replay --extract win/",
            {{"Options", {kFiles, kExtract, kSim}}},
            info,
            report::reopen<InfoResult, report::forms_of>};
}

}  // namespace redoubt::cli
