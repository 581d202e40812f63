#include "cli/subcommand.hpp"

namespace redoubt::cli {

std::vector<Subcommand> all_subcommands() {
    return {check_command(),  run_command(),   replay_command(),  info_command(),  state_command(),
            shot_command(),   video_command(), compare_command(), diff_command(),  audit_command(),
            shrink_command(), fuzz_command(),  debug_command(),   batch_command(), profile_command(),
            memory_command(), bench_command(), balance_command(), report_command()};
}

OptionGroup common_options() { return {"Output", {kOutput, kJson, kVerbose, kQuiet, kLogFilter, kLogFile}}; }

}  // namespace redoubt::cli
