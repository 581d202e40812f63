#include "report/play_text.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "report/results.hpp"
#include "sim/tools/cause.hpp"

namespace redoubt::report {
namespace {

std::string describe_desync(const FailureDetails& failure, std::size_t most, TickRate rate) {
    const Desync& desync = *failure.desync;
    const std::string_view source = failure.message.starts_with(kOfStateLine) ? kOfStateLine : "the snapshot";
    const std::vector<Difference>& differences = desync.differences;
    const std::string snapshot = describe_tick(desync.differences_tick.value_or(Tick{}), rate);
    std::string text;
    if (desync.last_good_tick)
        text +=
            fmt::format("  last checkpoint that matched: {}\n", describe_tick(*desync.last_good_tick, rate));
    if (!desync.sections.empty())
        text += fmt::format("  parts of the state that differ: {}\n", join(desync.sections, ", ", printable));
    if (!differences.empty())
        text += fmt::format("  fields that differ in {} of {}:\n", source, snapshot);
    else if (desync.differences_tick)
        text += fmt::format("  no field differs in the recording's snapshots from {} on\n", snapshot);
    return text + describe_differences(differences, "recorded", "now", "    ", most);
}

std::string describe_stack_call(const StackCall& call) {
    const std::string line = call.file && call.line ? fmt::format(":{}", *call.line) : "";
    return printable(
        fmt::format("{} ({}{})", call.function.value_or("?"), call.file.value_or(call.address), line));
}

/// Calls within libraries would crowd out those that tell where the bug is, so they show only if a stack has
/// none of ours.
std::string describe_stack(std::vector<StackCall> stack, std::size_t most) {
    const auto is_foreign = [](const StackCall& call) { return !is_our_call(call); };
    if (!std::ranges::all_of(stack, is_foreign)) std::erase_if(stack, is_foreign);
    std::string text;
    for (std::size_t at = 0; at < std::min(stack.size(), most); ++at)
        text += fmt::format("    {} {}\n", at == 0 ? "in" : "by", describe_stack_call(stack[at]));
    return text;
}

std::string describe_failed_checks(std::span<const Verdict> failures, TickRate rate) {
    constexpr std::size_t kMostFields = 12;
    constexpr std::size_t kMostFailures = 10;
    std::string text;
    for (const Verdict& verdict : failures.first(std::min(failures.size(), kMostFailures))) {
        const FailureDetails failure = verdict.failure.value_or(FailureDetails{});
        text +=
            fmt::format("{} {}{} {}\n", text.empty() ? "FAILED," : "also FAILED,", to_string(verdict.status),
                        failure.tick ? " at" : ":", describe_failure(failure, rate));
        if (failure.desync) text += describe_desync(failure, kMostFields, rate);
        if (failure.message.find(kNeverCameDue) != std::string::npos)
            text += "  that time is outside the play, so the expectation could not be checked\n";
    }
    if (failures.size() > kMostFailures)
        text += fmt::format("and {} more, which --json lists\n", failures.size() - kMostFailures);
    return text;
}

/// `hashes` tells what was compared with a recording, if anything.
std::string describe_passed_checks(const PlaySummary& summary, std::string_view hashes = {}) {
    std::vector<std::string> checks;
    if (!hashes.empty()) checks.emplace_back(hashes);
    if (summary.expectations > 0) checks.push_back(counted(summary.expectations, "expectation") + " met");
    return checks.empty() ? "" : fmt::format("passed: {}\n", join(checks, ", ", printable));
}

std::string describe_changed_game(const Verification& verification, TickRate rate) {
    std::string text;
    if (verification.changed && !verification.changed->empty())
        text +=
            fmt::format("changed since the recording: {}\n", join(*verification.changed, ", ", printable));
    if (!verification.changes) return text;
    const Ending& previous = verification.changes->previous;
    text += fmt::format("when recorded: {} at {}", printable(previous.outcome),
                        describe_tick(previous.tick, rate));
    if (previous.home_hp) text += fmt::format(", home hp {}", *previous.home_hp);
    return text + '\n' + describe_newly_refused(*verification.changes, rate);
}

std::string describe_summary(const PlaySummary& summary, TickRate rate) {
    std::string text =
        fmt::format("{}: {} at {}", printable(summary.game),
                    summary.outcome == Outcome::running ? "still running" : to_string(summary.outcome),
                    describe_tick(summary.tick, rate));
    if (const std::optional<Score>& score = summary.score)
        text += fmt::format(
            ", in wave {}{}{}\nhome hp {}, coins {}, kills {}, leaks {} (enemies that reached home), ",
            score->wave, score->wave > score->waves ? "" : fmt::format(" of {}", score->waves),
            score->cheated ? ", with cheats" : "", score->home_hp, score->coins, score->kills, score->leaks);
    else
        text += '\n';
    text += fmt::format("state hash {}\n", printable(summary.hash));
    if (summary.refused > 0)
        text += fmt::format("the game refused {}\n", counted(summary.refused, "command"));
    if (summary.unplayed > 0)
        text += fmt::format("the play stopped with {} still to come\n", counted(summary.unplayed, "command"));
    return text;
}

std::string describe_replay(const ReplayResult& replay, const ResultHeader& header) {
    const TickRate rate = header.tick_rate();
    const Verification verification = replay.verification.value_or(Verification{});
    // The result has the ignored keys itself, so its header has them only when it is read back.
    std::string text =
        header.ignored_keys.empty() ? describe_game_notes({.ignored_keys = replay.ignored_keys}) : "";
    if (replay.summary) text += describe_summary(*replay.summary, rate);
    text += describe_changed_game(verification, rate);
    if (verification.updated) text += fmt::format("updated {}\n", printable(replay.file));
    if (!replay.verdict.passed() || !replay.summary)
        return text + describe_failed_checks(failures_of(replay), rate);
    std::string hashes = verification.changed ? "the state was not compared with the recorded hashes"
                                              : "the play ends as recorded, with no checkpoint to compare";
    if (verification.checked > 0)
        hashes = "the state matched the recording at " + counted(verification.checked, "checkpoint");
    return text + describe_passed_checks(*replay.summary, verification.updated ? "" : hashes);
}

std::string describe_run(const RunResult& run, TickRate rate) {
    const auto& [summary, verdict] = run.play;
    std::string text = describe_summary(summary, rate);
    if (run.sim_seconds) text += fmt::format("simulated in {} s\n", *run.sim_seconds);
    if (run.recorded) text += fmt::format("recorded {}\n", printable(*run.recorded));
    return text +
           (verdict.passed() ? describe_passed_checks(summary) : describe_failed_checks({&verdict, 1}, rate));
}

std::string describe_play(const PlayResult& play, TickRate rate) {
    return describe_run({.play = play}, rate);
}

}  // namespace

std::string describe_written(std::span<const std::string> paths) {
    return join(paths, "", [](const std::string& path) { return "wrote " + printable(path) + '\n'; });
}

std::string describe_differences(std::span<const Difference> differences, std::string_view a_label,
                                 std::string_view b_label, std::string_view indent, std::size_t most) {
    std::string text;
    for (const auto& [path, a, b] : differences.first(std::min(differences.size(), most)))
        text += fmt::format("{}{}: {} {}, {} {}\n", indent, printable(path), a.exact_text(), a_label,
                            b.exact_text(), b_label);
    if (differences.size() > most) text += fmt::format("{}and more, which --json lists\n", indent);
    return text;
}

std::string describe_failure(const FailureDetails& failure, TickRate rate) {
    return (failure.tick ? describe_tick(*failure.tick, rate) + ": " : "") + printable(failure.message);
}

std::string describe_evidence(const FailureDetails& failure, std::size_t most, TickRate rate) {
    return (failure.desync ? describe_desync(failure, most, rate) : "") +
           describe_stack(failure.stack, most) + describe_output(failure.output, "  ");
}

std::string describe_command(const GivenCommand& command, TickRate rate) {
    return printable(fmt::format("{} {}{}{}", describe_tick(command.tick, rate), command.text,
                                 command.refusal.empty() ? "" : ": ", command.refusal));
}

std::string describe_newly_refused(const PlayChanges& changes, TickRate rate) {
    if (changes.newly_refused <= 0) return {};
    std::string text = fmt::format("  {} accepted when recorded, but refused now:\n",
                                   counted(changes.newly_refused, "command"));
    for (const GivenCommand& command : changes.newly_refused_commands)
        text += fmt::format("    {}\n", describe_command(command, rate));
    if (const std::int64_t more = changes.newly_refused - std::ssize(changes.newly_refused_commands);
        more > 0)
        text += fmt::format("    and {} more\n", more);
    return text;
}

Forms forms_of(const FaultResult& result) {
    const auto describe = [](const FaultResult& fault, TickRate rate) {
        std::string text = describe_failed_checks({&fault.verdict, 1}, rate) +
                           describe_output(fault.verdict.failure->output, "  ");
        if (!fault.repro) return text;
        return text + fmt::format("The replay was saved as {}\nTo play it again: {}\n",
                                  printable(*fault.repro), fault.rerun);
    };
    return plain_forms(result, describe, result.verdict);
}

Forms forms_of(const PlayResult& result) { return plain_forms(result, describe_play, result.verdict); }

Forms forms_of(const RunResult& result) { return plain_forms(result, describe_run, result.play.verdict); }

Forms forms_of(const ReplayResult& result) {
    return plain_forms(result, describe_replay, result.verdict, result.file);
}

Forms forms_of(const StateResult& result) {
    const auto describe = [](const StateResult& state, TickRate rate) {
        return describe_play(state.play, rate);
    };
    Forms forms = plain_forms(result, describe, result.play.verdict);
    forms.members = [&result, others = forms.members](json::Writer& out) {
        others(out);
        write_members(out, result.state);
    };
    return forms;
}

}  // namespace redoubt::report
