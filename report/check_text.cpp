#include <map>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "report/play_text.hpp"
#include "report/results.hpp"
#include "sim/interface/time.hpp"

namespace redoubt::report {
namespace {

std::string describe_problems(const CheckResult& result) {
    std::multimap<std::size_t, std::string> in_order;
    const auto add = [&](const ListedProblem& problem, Severity severity) {
        const Position where{problem.file.value_or(""), problem.line.value_or(0), problem.column.value_or(0),
                             problem.excerpt, problem.excerpt_column};
        in_order.emplace(problem.order, to_compiler_style({printable(problem.code), problem.message, where,
                                                           severity, problem.output}));
    };
    for (const ListedProblem& error : result.errors) add(error, Severity::error);
    for (const ListedProblem& warning : result.warnings) add(warning, Severity::warning);
    return join(in_order, "", [](const auto& problem) { return problem.second + '\n'; });
}

std::string describe_level(const CheckedLevel& level) {
    if (!level.length) return fmt::format("{}: has errors, so it cannot be played\n", printable(level.path));
    const auto [factor, ticks, ticks_at_factor_1] = *level.length;
    std::string text = fmt::format(
        "{}: {} x {} tiles, {}, {}; a win takes at least {} with spawn_gap_factor {}{}, if no wave is called "
        "early\n",
        printable(level.path), level.width, level.height, counted(level.waves, "wave"),
        counted(level.spawns, "enemy spawn"), clock_time({ticks}, {}), factor,
        factor == 1 ? "" : fmt::format(" ({} with 1)", clock_time({ticks_at_factor_1}, {})));
    if (!level.needs_allow.empty())
        text += fmt::format(
            "  To play it without the keys that Redoubt does not read, use --allow {} or rules.ignore.\n",
            join(level.needs_allow, ",", printable));
    return text;
}

std::string describe_simulation(const CheckedSimulation& simulation) {
    if (simulation.passed.empty()) return {};
    std::string text =
        printable(fmt::format("{} (rules {}) was played for {} with {}. Nothing went wrong when",
                              simulation.name, simulation.rules, counted(simulation.ticks.raw, "tick"),
                              counted(simulation.commands, "command"))) +
        '\n';
    for (const std::string& activity : simulation.passed) text += fmt::format("  {}\n", printable(activity));
    if (simulation.commands == 0)
        text += "No command was tried; give --script FILE, or list 'commands' in the answer to 'describe'.\n";
    return text;
}

std::string describe_check(const CheckResult& result, const ResultHeader& header) {
    const std::string text = describe_problems(result) + join(result.levels, "", describe_level) +
                             describe_written(result.pictures) +
                             (result.simulation ? describe_simulation(*result.simulation) : "");

    std::string checked;
    const auto add = [&](const auto& things, std::string_view noun) {
        if (!things.empty()) checked += (checked.empty() ? " in " : ", ") + counted(std::ssize(things), noun);
    };
    add(result.levels, "level");
    add(result.scripts, "script");
    add(result.replays, "replay");
    add(result.skins, "skin");
    return text + fmt::format("{}: {} and {}{}{}\n", header.ok ? "passed" : "FAILED",
                              counted(std::ssize(result.errors), "error"),
                              counted(std::ssize(result.warnings), "warning"),
                              result.allowed > 0 ? fmt::format(" (--allow hid {})", result.allowed) : "",
                              checked);
}

}  // namespace

Forms forms_of(const CheckResult& result) { return plain_forms(result, describe_check); }

}  // namespace redoubt::report
