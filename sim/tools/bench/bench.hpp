#pragma once

#include <array>

#include "sim/tools/bench/result.hpp"
#include "sim/tools/gate/gate.hpp"
#include "sim/tools/play/options.hpp"

namespace redoubt::measure {

inline constexpr std::array<std::string_view, 5> kBenchSuites{"alloc", "collision", "sim", "render", "tools"};

struct BenchOptions {
    std::vector<std::string> suites{};  ///< Any of kBenchSuites, or "all".
    bool is_quick = false;
    std::string filter{};               ///< A regular expression for the names of the cases.
    std::optional<PlayOptions> play{};  ///< It adds the workloads that are made of its entities.
    GateOptions gate{};
};

/// Runs the cases in `redoubt-bench`, so that this program never loads Google Benchmark or a peer. Each case
/// has a process to itself, and so a heap that no other has used.
Result<BenchResult> run_benchmarks(const BenchOptions& options, ToolContext& context);

}  // namespace redoubt::measure
