#include "report/batch/markdown.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "report/batch/digest.hpp"
#include "report/escape.hpp"
#include "report/game_notes.hpp"
#include "report/markdown.hpp"
#include "report/play_text.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::report {
namespace {

constexpr std::size_t kMostSections = 50;
constexpr std::size_t kMostQuotedLines = 8;
constexpr std::size_t kMostItems = 50;

std::string list_of(std::span<const Listing::Item> items, std::size_t left_out) {
    std::string text;
    for (const auto& [file, remark] : items)
        text +=
            fmt::format("- {}{}\n", markdown_code(file), remark.empty() ? "" : ": " + markdown_code(remark));
    if (left_out > 0) text += fmt::format("- and {} more\n", left_out);
    return text + '\n';
}

std::string others_of(std::span<const Node> others) {
    if (others.empty()) return {};
    std::vector<Listing::Item> items;
    for (const Node other : others.first(std::min(others.size(), kMostItems)))
        items.push_back({other["file"].text(), ""});
    return fmt::format("<details><summary>{}</summary>\n\n{}</details>\n\n",
                       counted(std::ssize(others), "other replay"),
                       list_of(items, others.size() - items.size()));
}

std::string section_of(const FailureGroup& group) {
    const Node example = group.example;
    return fmt::format(
        "### {} x {}\n\n{}: {}\n\n{}\n{}\n{}", group.count(), markdown_code(describe_kind(example)),
        group.others.empty() ? "Replay" : "Shortest replay", markdown_code(example["file"].raw()),
        markdown_block(describe_failure(example) + '\n' +
                       describe_evidence(example["failure"], kMostQuotedLines)),
        markdown_block(example["rerun"].text() + '\n'), others_of(group.others));
}

std::vector<std::string> sections_of(Node batch) {
    std::vector<std::string> sections;
    const std::vector<FailureGroup> groups = failure_groups(batch, Novelty::fresh);
    for (const FailureGroup& group : std::span(groups).first(std::min(groups.size(), kMostSections)))
        sections.push_back(section_of(group));
    if (groups.size() > kMostSections)
        sections.push_back(fmt::format("And {}, which the HTML report has.\n\n",
                                       counted(std::ssize(groups) - std::ssize(sections), "other cause")));
    for (const Listing& listing : listings_of(batch, kMostItems))
        sections.push_back(
            fmt::format("### {}\n\n{}", listing.title, list_of(listing.items, listing.left_out)));
    return sections;
}

}  // namespace

std::string batch_markdown(Node batch, std::size_t most_bytes) {
    std::string text = fmt::format("## Replays {}\n\n**{}**\n\n", verdict_of(batch), describe_counts(batch));
    for (const GameNote& note : game_notes(batch))
        text += fmt::format("{}: {}\n\n", note.label, markdown_code(note.text));
    for (const std::string& line : describe_effort(batch)) text += line + ". ";
    text += fmt::format("Build {}.\n\n", markdown_code(batch["build"].raw()));
    return markdown_within(most_bytes, std::move(text), sections_of(batch));
}

}  // namespace redoubt::report
