#include <algorithm>
#include <span>
#include <vector>

#include <fmt/format.h>

#include "report/batch/cause.hpp"
#include "report/play_text.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::report {
namespace {

std::string joined(Node words) {
    std::string text;
    words.for_each_item([&](Node word) { text += (text.empty() ? "" : ", ") + word.text(); });
    return text;
}

std::string describe_desync(Node failure, std::size_t most) {
    std::string text;
    if (failure["last_good_tick"])
        text +=
            fmt::format("  last good checkpoint: {}\n", describe_tick({failure["last_good_tick"].integer()}));
    if (failure["sections"].size() > 0)
        text += fmt::format("  sections that differ: {}\n", joined(failure["sections"]));

    const Node fields = failure["fields"];
    if (fields.size() > 0)
        text += fmt::format("  fields that differ at {}, recorded against played:\n",
                            describe_tick({failure["fields_tick"].integer()}));
    else if (failure["fields_tick"])
        text += fmt::format("  no field differs from the states that were recorded from {} on\n",
                            describe_tick({failure["fields_tick"].integer()}));
    std::size_t shown = 0;
    fields.for_each_item([&](Node field) {
        const auto side = [&](std::string_view key) {
            return field[key].text().empty() ? "none" : field[key].text();
        };
        if (shown++ < most)
            text += fmt::format("    {}: {} against {}\n", field["path"].text(), side("a"), side("b"));
    });
    if (fields.size() > most) text += "    and more, which --json lists\n";
    return text;
}

bool is_in_library(Node frame) { return !is_our_call(frame); }

std::string describe_stack_frame(Node frame) {
    const std::string name = frame["function"] ? frame["function"].text() : "?";
    if (!frame["file"]) return fmt::format("{} ({})", name, frame["address"].text());
    return fmt::format("{} ({}{}{})", name, frame["file"].text(), frame["line"] ? ":" : "",
                       frame["line"].text());
}

/// Calls within libraries would crowd out those that tell where the bug is, so they show only if a stack has
/// none of ours.
std::string describe_stack(Node stack, std::size_t most) {
    std::vector<Node> frames;
    stack.for_each_item([&](Node frame) { frames.push_back(frame); });
    if (!std::ranges::all_of(frames, is_in_library)) std::erase_if(frames, is_in_library);
    std::string text;
    for (std::size_t at = 0; at < std::min(frames.size(), most); ++at)
        text += fmt::format("    {} {}\n", at == 0 ? "in" : "by", describe_stack_frame(frames[at]));
    return text;
}

std::string describe_checks(Node result) {
    constexpr std::size_t kMostFields = 12;
    constexpr std::size_t kMostFailures = 10;
    if (result["failure"]) {
        const std::vector<Node> failures = failures_of(result);
        std::string text;
        for (const Node one : std::span(failures).first(std::min(failures.size(), kMostFailures))) {
            text +=
                fmt::format("{} {} at {}: {}\n{}", text.empty() ? "FAILED," : "and also",
                            one["status"].text(), describe_tick({one["failure"]["tick"].integer()}),
                            one["failure"]["message"].text(), describe_desync(one["failure"], kMostFields));
        }
        if (failures.size() > kMostFailures)
            text += fmt::format("and {} more, which --json lists\n", failures.size() - kMostFailures);
        return text;
    }
    const std::int64_t expectations = result["expectations"].integer();
    std::string checks = expectations > 0 ? counted(expectations, "expectation") + " held" : "";
    if (const Node checked = result["checked"]; checked && !result["updated"]) {
        const std::string hashes = checked.integer() > 0
                                       ? counted(checked.integer(), "checkpoint") + " matched"
                                       : "no hashes compared";
        checks = hashes + (checks.empty() ? "" : ", ") + checks;
    }
    return checks.empty() ? "" : fmt::format("passed: {}\n", checks);
}

}  // namespace

std::string describe_play(Node result) {
    const std::string outcome = result["outcome"].text();
    std::string text = fmt::format("{}: {} at {}, in wave {} of {}{}\n", result["game"].text(),
                                   outcome == "running" ? "still running" : outcome,
                                   describe_tick({result["tick"].integer()}), result["wave"].text(),
                                   result["waves"].text(), result["cheated"] ? ", with cheats" : "");
    text += fmt::format("home hp {}, coins {}, kills {}, leaks {}, refused {}, hash {}\n",
                        result["home_hp"].text(), result["coins"].text(), result["kills"].text(),
                        result["leaks"].text(), result["refused"].text(), result["hash"].text());
    if (const std::int64_t unplayed = result["unplayed"].integer(); unplayed > 0)
        text += fmt::format("the play did not reach {}\n", counted(unplayed, "command"));
    if (result["changed"].size() > 0)
        text += fmt::format("changed since the recording: {}\n", joined(result["changed"]));
    if (const Node previous = result["previous"])
        text += fmt::format("as recorded: {} at {}, home hp {}\n", previous["outcome"].text(),
                            describe_tick({previous["tick"].integer()}), previous["home_hp"].text());
    text += describe_newly_refused(result);
    if (result["sim_seconds"]) text += fmt::format("simulated in {} s\n", result["sim_seconds"].text());
    if (result["recorded"]) text += fmt::format("recorded {}\n", result["recorded"].text());
    if (result["updated"]) text += fmt::format("updated {}\n", result["file"].text());
    return text + describe_checks(result);
}

std::string describe_evidence(Node failure, std::size_t most) {
    return describe_desync(failure, most) + describe_stack(failure["stack"], most);
}

std::string describe_command(Node command) {
    return fmt::format("{} {}{}{}", describe_tick({command["tick"].integer()}), command["do"].text(),
                       command["reason"] ? ": " : "", command["reason"].text());
}

std::string describe_newly_refused(Node result) {
    const std::int64_t count = result["newly_refused"].integer();
    if (count <= 0) return {};
    const Node listed = result["newly_refused_commands"];
    std::string text = fmt::format("  {} now refused:\n", counted(count, "command"));
    listed.for_each_item([&](Node command) { text += fmt::format("    {}\n", describe_command(command)); });
    if (count > std::ssize(listed)) text += fmt::format("    and {} more\n", count - std::ssize(listed));
    return text;
}

}  // namespace redoubt::report
