#include "sim/tools/memory/memory.hpp"

#include "cli/measure_options.hpp"
#include "cli/pool_options.hpp"
#include "report/measure/forms.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kMaxBytes{"--max-bytes", "SIZE", "Fail if a play's peak memory is above this, such as 64M"};

Result<ExitCode> report_memory(Invocation& call) {
    measure::MemoryOptions options;
    REDOUBT_TRY_ASSIGN(options.max_bytes, call.arguments().parsed(kMaxBytes, parse_bytes));
    REDOUBT_TRY_ASSIGN(options.measure,
                       parse_measure_options(call, measure_options({{"Options", {kPlays}}})));
    REDOUBT_TRY_ASSIGN(const measure::MemoryResult result, track_memory(options, call.context()));
    return call.answer(exit_code_for(result.passed()), report::forms_of(result));
}

}  // namespace

Subcommand memory_command() {
    return {"memory",
            "Show where memory goes, find leaks, and compare with a baseline",
            "redoubt memory meadow --bot greedy -o out/memory.html",
            measure_options({{"Options", {kPlays, kMaxBytes}}, gate_options(Measures::exact_figures)}),
            report_memory,
            report::reopen<measure::MemoryResult, report::forms_of>,
            {".html", ".md"}};
}

}  // namespace redoubt::cli
