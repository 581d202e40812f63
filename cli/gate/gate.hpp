#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "cli/subcommand.hpp"

// The way out for the subcommands that measure: it compares their result with an earlier one or another
// build's, and stamps it for a trend.
namespace redoubt::cli {

/// What a subcommand measures. Counters and bytes are exact, and need no options about noise.
enum class Figures : std::uint8_t { exact_only, with_times };

/// `--baseline`, `--against`, and the options that say how to judge and report the comparison.
OptionGroup gate_options(Figures figures);

/// What one round of measuring found.
struct Measurement {
    bool is_ok;          ///< Whether the subcommand's own checks held.
    ResultWriter write;  ///< It owns what it writes.
};

struct Measurable {
    std::vector<OptionGroup> groups;  ///< The options that another build needs to measure the same.
    std::function<Result<Measurement>()> measure;
};

/// Checks the gate's options and the outputs before any long work, measures, judges and answers. The inputs
/// must be known by then.
Result<ExitCode> measure_and_judge(Invocation& call, const Measurable& work);

}  // namespace redoubt::cli
