#include "report/batch/forms.hpp"

#include <algorithm>
#include <functional>

#include <fmt/ranges.h>

#include "core/io/text.hpp"
#include "report/escape.hpp"
#include "report/play_text.hpp"
#include "sim/interface/time.hpp"

// A batch as people read it, in a terminal or as Markdown.
namespace redoubt::report {
namespace {

using console::Ink;

/// How much of a batch a form has room for.
struct ListLimits {
    std::size_t groups;
    std::size_t evidence_lines;
    std::size_t others;  ///< The replays that a group names besides its example.
    std::size_t list_items;
};
constexpr ListLimits kTerminal{20, 4, 3, 10};
constexpr ListLimits kMarkdown{50, 8, 50, 50};

/// Some replays under a title, each with a remark.
struct ReplayList {
    std::string title;  ///< With none of the user's text.
    std::vector<std::pair<std::string, std::string>> items{};
    std::int64_t left_out = 0;

    /// Adds an item that stands for `count` replays, unless there are `most` already.
    void add(std::size_t most, const BatchRow& row, std::string remark = {}, std::int64_t count = 1) {
        if (items.size() < most)
            items.emplace_back(printable(row.replay.file), std::move(remark));
        else
            left_out += count;
    }
};

/// What a list says of a replay, or nothing if the replay is not on it.
using Remark = std::optional<std::string>;

Remark listed_if(bool condition) { return condition ? Remark("") : std::nullopt; }
Remark if_fixed(const BatchRow& row) { return listed_if(row.fixed); }
Remark if_updated(const BatchRow& row) {
    return listed_if(row.replay.verification && row.replay.verification->updated);
}

Remark if_map_changed(const BatchRow& row) {
    const std::optional<Verification>& verification = row.replay.verification;
    return listed_if(verification && verification->changed &&
                     std::ranges::count(*verification->changed, "map") > 0);
}

Remark if_outcome_changed(TickRate rate, const BatchRow& row) {
    if (!row.has_outcome_changed()) return std::nullopt;
    return fmt::format("{} -> {} at {}", printable(row.changes()->previous.outcome),
                       to_string(row.replay.summary->outcome), describe_tick(row.replay.summary->tick, rate));
}

Remark if_home_hp_moved(const BatchRow& row) {
    if (!row.has_home_hp_moved()) return std::nullopt;
    return fmt::format("{} -> {}", *row.changes()->previous.home_hp, row.replay.summary->score->home_hp);
}

Remark if_newly_refused(TickRate rate, const BatchRow& row) {
    const PlayChanges* changes = row.changes();
    if (!changes || changes->newly_refused <= 0) return std::nullopt;
    std::string remark = counted(changes->newly_refused, "command");
    if (!changes->newly_refused_commands.empty())
        remark += (changes->newly_refused == 1 ? ", at " : ", first at ") +
                  describe_command(changes->newly_refused_commands.front(), rate);
    return remark;
}

Remark if_unplayed(const BatchRow& row) {
    const std::int64_t count = row.replay.summary ? row.replay.summary->unplayed : 0;
    return count > 0 ? Remark(counted(count, "command")) : std::nullopt;
}

/// The known failures, those that now pass, what --update rewrote and what a changed game did, where there
/// is any. Each has `most` items at the most, but all that now pass are named.
std::vector<ReplayList> replay_lists(const BatchResult& batch, std::size_t most, TickRate rate) {
    std::vector<ReplayList> lists{{fmt::format("Known failures ({})", batch.totals.known_failures)}};
    for (const FailureGroup& group : finished_groups(batch, true)) {
        const std::string others =
            group.others.empty() ? "" : fmt::format(" (and {} like it)", group.others.size());
        lists[0].add(most, *group.example, printable(group.example->cause) + others, group.count());
    }
    const auto add_list = [&](std::string_view title, const std::function<Remark(const BatchRow&)>& remark_on,
                              std::size_t room) {
        ReplayList& list = lists.emplace_back();
        for (const BatchRow& row : batch.rows) {
            if (const Remark remark = remark_on(row)) list.add(room, row, *remark);
        }
        list.title = fmt::format("{} ({})", title, std::ssize(list.items) + list.left_out);
    };
    add_list("Known failures that now pass; remove them from the list", if_fixed, batch.rows.size());
    add_list("Updated", if_updated, most);
    add_list("Plays on a changed map", if_map_changed, most);
    add_list("Outcomes that changed", std::bind_front(if_outcome_changed, rate), most);
    add_list("Home hp that moved", if_home_hp_moved, most);
    add_list("Plays with commands now refused", std::bind_front(if_newly_refused, rate), most);
    add_list("Plays that ended before their last commands", if_unplayed, most);
    std::erase_if(lists, [](const ReplayList& list) { return list.items.empty(); });
    return lists;
}

/// "176,496 ticks".
std::string counted_in_thousands(std::int64_t count, std::string_view noun) {
    std::string text = counted(count, noun);
    for (std::size_t digits = text.find(' '); count > 0 && digits > 3;) text.insert(digits -= 3, 1, ',');
    return text;
}

std::string_view verdict_word(const BatchResult& batch) {
    if (batch.interrupted) return "INTERRUPTED";
    return batch.is_ok() ? "passed" : "FAILED";
}

/// "9 of 30 replays passed, 21 failed (shard 1 of 4)".
std::string describe_counts(const BatchResult& batch) {
    const BatchTotals& totals = batch.totals;
    const std::int64_t unfinished = std::ranges::count_if(batch.rows, &BatchRow::is_unfinished);
    std::string text =
        fmt::format("{} of {} passed, {} failed", totals.passed, counted(totals.total, "replay"),
                    std::max(totals.failed, unfinished) - unfinished);
    if (unfinished > 0) text += fmt::format(", {} skipped", unfinished);
    if (totals.known_failures > 0) text += ", " + counted(totals.known_failures, "known failure");
    if (batch.shard)
        text += fmt::format(" (shard {} of {})", batch.shard->index, batch.shard->count);
    else if (totals.total < batch.corpus.total)
        text += fmt::format(" (a part of {})", counted(batch.corpus.total, "replay"));
    return text;
}

/// A line or two on how much was checked, and how long it took.
std::vector<std::string> describe_effort(const BatchResult& batch) {
    const BatchTotals& totals = batch.totals;
    std::vector<std::string> lines;
    if (totals.changes)
        lines.push_back(fmt::format("{} compared with the recording, {} changed",
                                    counted(totals.changes->compared, "outcome"), totals.changes->flipped));
    lines.push_back(fmt::format("{} played and {} checked in {:.2f} s",
                                counted_in_thousands(totals.ticks, "tick"),
                                counted_in_thousands(totals.checked, "checkpoint"), batch.timing.seconds));
    if (const std::int64_t count = totals.without_expectations; count > 0)
        lines.back() +=
            fmt::format("; {} {} no expectation", counted(count, "replay"), count == 1 ? "carries" : "carry");
    return lines;
}

std::string describe_group(const FailureGroup& group, console::Style style, TickRate rate) {
    const BatchRow& example = *group.example;
    const std::string others = join_first(
        group.others, kTerminal.others, [](const BatchRow* other) { return printable(other->replay.file); });
    return fmt::format(
        "{}: {}\n  {}\n{}  rerun: {}\n{}\n",
        style.paint(Ink::bold_red, fmt::format("{} x {}", group.count(), describe_kind(example))),
        printable(example.replay.file), describe_failure(example.failure(), rate),
        describe_evidence(example.failure(), kTerminal.evidence_lines, rate), printable(example.rerun),
        others.empty() ? others : "  also:  " + others + '\n');
}

/// The failures by cause, what else changed, and last the summary.
std::string batch_text(const BatchResult& batch, const ResultHeader& header, console::Style style) {
    const TickRate rate = header.tick_rate();
    const std::vector<FailureGroup> groups = finished_groups(batch);
    const std::size_t shown = std::min(groups.size(), kTerminal.groups);
    std::string text;
    for (const FailureGroup& group : std::span(groups).first(shown))
        text += describe_group(group, style, rate);
    if (const std::span rest = std::span(groups).subspan(shown); !rest.empty()) {
        std::int64_t failures = 0;
        for (const FailureGroup& group : rest) failures += group.count();
        text += fmt::format("and {} of {}; -o FILE.html and --json have them all\n\n",
                            counted(failures, "more failure"), counted(std::ssize(rest), "other cause"));
    }
    for (const ReplayList& list : replay_lists(batch, kTerminal.list_items, rate)) {
        text += style.paint(Ink::bold, list.title) + '\n';
        for (const auto& [file, remark] : list.items)
            text += fmt::format("  {}{}{}\n", file, remark.empty() ? "" : ": ", remark);
        text += list.left_out > 0 ? fmt::format("  and {} more\n\n", list.left_out) : "\n";
    }
    return text +
           fmt::format("{}: {}\n{}\n",
                       style.paint(batch.is_ok() ? Ink::bold_green : Ink::bold_red, verdict_word(batch)),
                       describe_counts(batch), fmt::join(describe_effort(batch), "\n"));
}

std::string markdown_list(const ReplayList& list) {
    std::string text;
    for (const auto& [file, remark] : list.items)
        text +=
            fmt::format("- {}{}\n", markdown_code(file), remark.empty() ? "" : ": " + markdown_code(remark));
    if (list.left_out > 0) text += fmt::format("- and {} more\n", list.left_out);
    return text + '\n';
}

std::string markdown_group(const FailureGroup& group, TickRate rate) {
    const BatchRow& example = *group.example;
    const FailureDetails& failure = example.failure();
    std::string text =
        fmt::format("### {} x {}\n\n{}: {}\n\n{}\n{}\n", group.count(), markdown_code(describe_kind(example)),
                    group.others.empty() ? "Replay" : "Shortest replay", markdown_code(example.replay.file),
                    markdown_block(describe_failure(failure, rate) + '\n' +
                                   describe_evidence(failure, kMarkdown.evidence_lines, rate)),
                    markdown_block(printable(example.rerun) + '\n'));
    if (group.others.empty()) return text;
    ReplayList list{counted(std::ssize(group.others), "other replay")};
    for (const BatchRow* other : group.others) list.add(kMarkdown.others, *other);
    return text +
           fmt::format("<details><summary>{}</summary>\n\n{}</details>\n\n", list.title, markdown_list(list));
}

/// As GitHub and GitLab render it, with the summary first.
std::string batch_markdown(const BatchResult& batch, const ResultHeader& header, std::size_t most_bytes) {
    std::string text =
        fmt::format("## Replays {}\n\n**{}**\n\n", verdict_word(batch), describe_counts(batch));
    for (const GameNote& note : game_notes(header))
        text += fmt::format("{}: {}\n\n", note.label, markdown_code(note.text));
    text += fmt::format("{}. Build {}.\n\n", fmt::join(describe_effort(batch), ". "),
                        markdown_code(header.build));

    std::vector<std::string> sections;
    const std::vector<FailureGroup> groups = finished_groups(batch);
    for (const FailureGroup& group : std::span(groups).first(std::min(groups.size(), kMarkdown.groups)))
        sections.push_back(markdown_group(group, header.tick_rate()));
    if (const std::int64_t rest = std::ssize(groups) - std::ssize(sections); rest > 0)
        sections.push_back(
            fmt::format("And {}, which the HTML report has.\n\n", counted(rest, "other cause")));
    for (const ReplayList& list : replay_lists(batch, kMarkdown.list_items, header.tick_rate()))
        sections.push_back(fmt::format("### {}\n\n{}", list.title, markdown_list(list)));
    return markdown_within(most_bytes, std::move(text), sections);
}

Page batch_page(const BatchResult& batch, const ResultHeader& /*header*/) {
    const std::string_view word = batch.is_ok() ? "Passed" : "Failed";
    return {"batch", fmt::format("{}: {} of {} replays passed.", batch.interrupted ? "Interrupted" : word,
                                 batch.totals.passed, batch.totals.total)};
}

}  // namespace

std::vector<FailureGroup> finished_groups(const BatchResult& batch, bool known) {
    std::vector<FailureGroup> groups = batch.groups();
    std::erase_if(groups, [&](const FailureGroup& group) {
        return group.example->known != known || group.example->is_unfinished();
    });
    return groups;
}

std::string describe_kind(const BatchRow& row) {
    return fmt::format("{}{}{}", to_string(row.status()), row.place.empty() ? "" : " in ",
                       printable(row.place));
}

Forms forms_of(const BatchResult& batch) {
    return {.members = [&batch](json::Writer& out) { BatchResult::fields(batch, json::FieldWriter{out}); },
            .text = std::bind_front(batch_text, std::cref(batch)),
            .page = std::bind_front(batch_page, std::cref(batch)),
            .markdown = std::bind_front(batch_markdown, std::cref(batch)),
            .tests = std::bind_front(batch_tests, std::cref(batch)),
            .github_annotations = std::bind_front(github_annotations, std::cref(batch))};
}

}  // namespace redoubt::report
