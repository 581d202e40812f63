#include "cli/gate/turns.hpp"

#include <span>

#include <fmt/format.h>

#include "cli/reports.hpp"
#include "core/io/text.hpp"
#include "core/process/exit_code.hpp"
#include "core/process/process.hpp"
#include "report/result.hpp"
#include "sim/tools/logs.hpp"

namespace redoubt::cli {
namespace {

Result<report::StoredResult> ask(const std::string& program, std::span<const std::string> words) {
    std::vector<std::string> line{program};
    line.insert(line.end(), words.begin(), words.end());
    line.emplace_back(kJson.name());

    // An interrupt ends it before us. Only the verdict belongs in the summary of a CI step.
    Interrupts interrupts;
    REDOUBT_TRY_ASSIGN(ProcessEnd end, run_process(line, {.interrupts = &interrupts,
                                                          .hidden_variables = "GITHUB_",
                                                          .most_bytes = kMostResultBytes,
                                                          .joins_our_group = true}));
    interrupts.pass_on();
    Result<report::StoredResult> result = report::StoredResult::of(program, std::move(end.out));
    const bool has_run = end.exit_code <= static_cast<int>(ExitCode::check_failed);
    if (has_run && result && result->root()["command"].raw() == words.front()) {
        REDOUBT_TRY(report::check_result(*result));
        return result;
    }
    std::string said = result ? result->root()["error"]["message"].text() : "";
    if (said.empty()) said = printable(split(trim(end.err), '\n').back());
    return Diagnostic{"other-build",
                      fmt::format("{} did not answer '{} --json' as redoubt does: it exited with {}{}{}",
                                  printable(program), words.front(), end.exit_code,
                                  said.empty() ? "" : " and said: ", said)};
}

bool goes_on(const Errand& errand, const report::Comparison& comparison) {
    return errand.rounds ? comparison.rounds() < *errand.rounds : comparison.wants_another_round();
}

}  // namespace

Result<> compare_builds(const std::string& other, const Errand& errand, report::Comparison& comparison) {
    REDOUBT_TRY_ASSIGN(const std::string ours, own_executable());
    do {
        // Each goes first in turn, so that a machine that is warming up or slowing down favours neither.
        const bool is_other_first = comparison.rounds() % 2 == 0;
        kCliLog(log::Level::info, "round {} against {}", comparison.rounds() + 1, other);
        REDOUBT_TRY_ASSIGN(const report::StoredResult first,
                           ask(is_other_first ? other : ours, errand.words));
        REDOUBT_TRY_ASSIGN(const report::StoredResult second,
                           ask(is_other_first ? ours : other, errand.words));
        REDOUBT_TRY(is_other_first ? comparison.add_round(first.root(), second.root())
                                   : comparison.add_round(second.root(), first.root()));
    } while (goes_on(errand, comparison));
    return {};
}

Result<> compare_with_baseline(report::Node baseline, report::Node measured, const Errand& errand,
                               report::Comparison& comparison) {
    REDOUBT_TRY(comparison.add_round(baseline, measured));
    while (goes_on(errand, comparison)) {
        kCliLog(log::Level::info, "round {} against the baseline", comparison.rounds() + 1);
        REDOUBT_TRY_ASSIGN(const std::string ours, own_executable());
        REDOUBT_TRY_ASSIGN(const report::StoredResult again, ask(ours, errand.words));
        REDOUBT_TRY(comparison.add_round(baseline, again.root()));
    }
    return {};
}

}  // namespace redoubt::cli
