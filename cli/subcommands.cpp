#include "cli/subcommand.hpp"

namespace redoubt::cli {

// Each is in the file of its name, under commands/.
Subcommand check_command();
Subcommand run_command();
Subcommand replay_command();
Subcommand info_command();
Subcommand state_command();
Subcommand shot_command();
Subcommand video_command();
Subcommand compare_command();
Subcommand diff_command();
Subcommand audit_command();
Subcommand debug_command();
Subcommand batch_command();
Subcommand shrink_command();
Subcommand fuzz_command();
Subcommand profile_command();
Subcommand memory_command();
Subcommand bench_command();
Subcommand balance_command();
Subcommand report_command();

std::vector<Subcommand> all_subcommands() {
    return {check_command(),  run_command(),   replay_command(),  info_command(),  state_command(),
            shot_command(),   video_command(), compare_command(), diff_command(),  audit_command(),
            shrink_command(), fuzz_command(),  debug_command(),   batch_command(), profile_command(),
            memory_command(), bench_command(), balance_command(), report_command()};
}

OptionGroup common_options() { return {"Output", {kOutput, kJson, kVerbose, kQuiet, kLogFilter, kLogFile}}; }

}  // namespace redoubt::cli
