#include <algorithm>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "report/play_text.hpp"
#include "report/results.hpp"
#include "sim/interface/time.hpp"

namespace redoubt::report {
namespace {

constexpr std::size_t kMostDiffLines = 12;

std::string after_colon(std::string_view message) { return message.empty() ? "" : ": " + printable(message); }

std::string describe_unmatched_commands(const DiffResult& result, TickRate rate) {
    const std::int64_t count = result.differing_commands;
    if (count <= 0) return {};
    const std::span shown = std::span(result.commands).last(std::min(result.commands.size(), kMostDiffLines));
    std::string text =
        fmt::format("{} given in only one of the two plays{}:\n", counted(count, "command"),
                    count > std::ssize(shown) ? fmt::format("; the last {} are", shown.size()) : "");
    for (const auto& [only_in, command] : shown)
        text += fmt::format("  {}: {}\n", only_in == "a" ? "A" : "B", describe_command(command, rate));
    return text;
}

std::string describe_diff(const DiffResult& result, TickRate rate) {
    std::string text = fmt::format("A is {}, and B is {}{}\n", printable(result.a), printable(result.b),
                                   result.same_game ? "" : "; they play different maps, levels or configs");
    if (const auto& [status, tick, message] = result.divergence; tick)
        text += fmt::format("first difference at {}{}{}\n", describe_tick(*tick, rate),
                            status == Status::crash ? ", where B crashes" : "", after_colon(message));
    else
        text += fmt::format("no difference: the states are equal from tick {} to {}\n", result.from.raw,
                            describe_tick(result.to, rate));
    text += describe_differences(result.state.differences, "in A", "in B", "  ", kMostDiffLines) +
            describe_unmatched_commands(result, rate);
    return text + describe_written(result.pictures);
}

std::string describe_audit_check(const AuditCheck& check, TickRate rate) {
    constexpr std::size_t kMostCalls = 6;
    const std::string name = printable(check.name);
    if (!check.failure)
        return fmt::format("  {:<12}{:<9}{}\n", name, to_string(check.status), printable(check.detail));
    const auto& [tick, message, state, stack, output] = *check.failure;
    return fmt::format(
        "  {:<12}{:<9}{}{}{}\n{}", name, "FAILED", to_string(check.status),
        tick ? " at " + describe_tick(*tick, rate) : "", after_colon(message),
        state ? describe_differences(state->differences, "in the normal run", "in this check", "    ",
                                     kMostDiffLines)
              : describe_evidence(FailureDetails{.stack = stack, .output = output}, kMostCalls, rate));
}

std::string describe_audit(const AuditResult& result, TickRate rate) {
    std::string text = "determinism checks of " + printable(result.game);
    if (result.ticks > 0)
        text += fmt::format(" ({}, {})", counted(result.ticks, "tick"), counted(result.commands, "command"));
    text += ":\n";
    for (const AuditCheck& check : result.checks) text += describe_audit_check(check, rate);
    const auto passed = std::ranges::count(result.checks, Status::passed, &AuditCheck::status);
    const auto skipped = std::ranges::count(result.checks, Status::skipped, &AuditCheck::status);
    return text + fmt::format("{} passed, {} failed, {} skipped\n", counted(passed, "check"),
                              std::ssize(result.checks) - passed - skipped, skipped);
}

}  // namespace

Forms forms_of(const DiffResult& result) {
    return plain_forms(result, describe_diff, {result.divergence.status});
}

Forms forms_of(const AuditResult& result) { return plain_forms(result, describe_audit); }

}  // namespace redoubt::report
