#include "report/markdown.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "report/batch/wording.hpp"
#include "report/escape.hpp"
#include "report/play_text.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::report {
namespace {

constexpr std::size_t kMostSections = 50;
constexpr std::size_t kMostQuotedLines = 8;
constexpr std::size_t kMostItems = 50;

std::string markdown_list(const ReplayList& list) {
    std::string text;
    for (const auto& [file, remark] : list.items)
        text +=
            fmt::format("- {}{}\n", markdown_code(file), remark.empty() ? "" : ": " + markdown_code(remark));
    if (list.left_out > 0) text += fmt::format("- and {} more\n", list.left_out);
    return text + '\n';
}

std::string folded_others(const BatchResult& batch, std::span<const std::size_t> others) {
    if (others.empty()) return {};
    ReplayList list{counted(std::ssize(others), "other replay")};
    for (const std::size_t row : others.first(std::min(others.size(), kMostItems)))
        list.items.push_back({batch.rows[row].replay.file, ""});
    list.left_out = std::ssize(others) - std::ssize(list.items);
    return fmt::format("<details><summary>{}</summary>\n\n{}</details>\n\n", list.title, markdown_list(list));
}

std::string section_of(const BatchResult& batch, const FailureGroup& group) {
    const BatchRow& example = batch.rows[group.example_row];
    const FailureDetails& failure = example.failure();
    return fmt::format(
        "### {} x {}\n\n{}: {}\n\n{}\n{}\n{}", group.count, markdown_code(describe_kind(example)),
        group.count == 1 ? "Replay" : "Shortest replay", markdown_code(group.example),
        markdown_block(describe_failure(failure) + '\n' + describe_evidence(failure, kMostQuotedLines)),
        markdown_block(printable(group.rerun) + '\n'), folded_others(batch, group.other_rows));
}

std::vector<std::string> sections_of(const BatchResult& batch) {
    std::vector<std::string> sections;
    const std::vector<FailureGroup> groups = new_failure_groups(batch);
    for (const FailureGroup& group : std::span(groups).first(std::min(groups.size(), kMostSections)))
        sections.push_back(section_of(batch, group));
    if (groups.size() > kMostSections)
        sections.push_back(fmt::format("And {}, which the HTML report has.\n\n",
                                       counted(std::ssize(groups) - std::ssize(sections), "other cause")));
    for (const ReplayList& list : replay_lists(batch, kMostItems))
        sections.push_back(fmt::format("### {}\n\n{}", list.title, markdown_list(list)));
    return sections;
}

}  // namespace

std::string batch_markdown(const BatchResult& batch, const ResultHeader& header, std::size_t most_bytes) {
    std::string text =
        fmt::format("## Replays {}\n\n**{}**\n\n", verdict_word(batch), describe_counts(batch));
    for (const GameNote& note : game_notes(header))
        text += fmt::format("{}: {}\n\n", note.label, markdown_code(note.text));
    for (const std::string& line : describe_effort(batch)) text += line + ". ";
    text += fmt::format("Build {}.\n\n", markdown_code(header.build));
    return markdown_within(most_bytes, std::move(text), sections_of(batch));
}

}  // namespace redoubt::report
