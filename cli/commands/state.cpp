#include "sim/tools/state/state.hpp"

#include <fmt/format.h>

#include "cli/play_options.hpp"
#include "report/results.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kSave{"--save", "FILE", "Also write a saved game, which 'run --load' continues"};
constexpr Option kHashes{"--hashes", "", "Print the hash of every tick up to then, in place of the state"};

Result<ExitCode> state(Invocation& call) {
    const Arguments& arguments = call.arguments();
    StateOptions options{.save = arguments.text(kSave), .hashes = arguments.has(kHashes)};
    REDOUBT_TRY_ASSIGN(options.play, parse_play_options(call));
    REDOUBT_TRY_ASSIGN(options.at, parse_one_moment(call, kAt));
    REDOUBT_TRY_ASSIGN(const StateResult result, take_state(options, call.context()));

    if (options.hashes && !arguments.has(kJson)) {
        std::string lines;
        for (const auto& [tick, hash] : result.hashes) lines += fmt::format("{} {}\n", tick.raw, hash);
        REDOUBT_TRY(print(lines));
    }
    call.stdout_mode = options.hashes ? Invocation::StdoutMode::none : Invocation::StdoutMode::json;
    return call.answer(report::forms_of(result));
}

}  // namespace

Subcommand state_command() {
    return {"state",
            "Print the whole game state at one tick as JSON, or save the game",
            "redoubt state win.replay --at 1:10 --save middle.save",
            {{"Options", {kPlay, kAt, kSave, kHashes, kAnswerTimeout, kSimMemoryLimit}},
             game_options(),
             override_options()},
            state,
            report::reopen<StateResult, report::forms_of>};
}

}  // namespace redoubt::cli
