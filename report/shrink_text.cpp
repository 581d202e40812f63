#include <fmt/format.h>

#include "core/io/text.hpp"
#include "report/play_text.hpp"
#include "report/results.hpp"

namespace redoubt::report {
namespace {

std::string describe_play_size(const PlaySize& size) {
    std::string text = counted(size.commands, "command") + ", " + counted(size.ticks.raw, "tick");
    if (size.waves) text += ", " + counted(*size.waves, "wave");
    if (size.spawn_entries) text += ", " + counted(*size.spawn_entries, "enemy spawn");
    return text;
}

/// A play's failure, then the lines of `sizes`, the start of its script, and how to run it.
std::string describe_shrunk_play(const ShrunkPlay& play, std::string_view sizes, TickRate rate) {
    constexpr std::size_t kMostCommands = 12;
    std::string text =
        fmt::format("failure: {}, {}\n  {}\n", to_string(play.verdict.status),
                    describe_failure(play.verdict.failure.value_or(FailureDetails{}), rate), sizes);
    if (!play.script.empty()) text += "  as a script:\n";
    const std::size_t listed = std::min(play.script.size(), kMostCommands);
    for (const std::string& line : std::span(play.script).first(listed))
        text += fmt::format("    {}\n", printable(line));
    if (listed < play.script.size()) text += fmt::format("    and {} more\n", play.script.size() - listed);
    return text + fmt::format("  rerun: {}\n", printable(play.rerun));
}

std::string describe_shrink(const ShrinkResult& result, TickRate rate) {
    const std::string sizes = fmt::format("before: {}\n  after:  {}", describe_play_size(result.before),
                                          describe_play_size(result.shrunk.size));
    return fmt::format("{}wrote {}, the smallest failing replay found in {}{}\n",
                       describe_shrunk_play(result.shrunk, sizes, rate), printable(result.output),
                       counted(result.trials, "run"),
                       result.interrupted ? "; the search was interrupted, so a smaller one may exist" : "");
}

std::string describe_fuzz(const FuzzResult& result, TickRate rate) {
    std::string text;
    for (const FuzzFinding& finding : result.findings)
        text +=
            fmt::format("found in {} and shrunk to {}{}\n{}\n", counted(finding.count, "game"),
                        printable(finding.file), finding.is_new ? "" : " (already there, so not overwritten)",
                        describe_shrunk_play(finding.shrunk, describe_play_size(finding.shrunk.size), rate));
    const char* verdict = result.findings.empty() ? "passed" : "FAILED";
    return text + fmt::format("{}: {} in {} of {} ({} and {}, of which the game refused {})\n",
                              result.interrupted ? "INTERRUPTED" : verdict,
                              counted(std::ssize(result.findings), "distinct failure"),
                              counted(result.runs, "game"), printable(result.game),
                              counted(result.ticks.raw, "tick"), counted(result.commands, "command"),
                              result.refused);
}

}  // namespace

Forms forms_of(const ShrinkResult& result) { return plain_forms(result, describe_shrink, {}, result.file); }

Forms forms_of(const FuzzResult& result) { return plain_forms(result, describe_fuzz); }

}  // namespace redoubt::report
