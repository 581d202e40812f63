#include "report/batch/forms.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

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

/// The first few of some replays, under a title that holds none of the user's text.
struct ReplayList {
    std::string_view title;
    std::size_t most_items;
    std::vector<std::array<std::string, 3>> items{};  ///< Each a file, a remark and a command to watch it.
    std::int64_t total = 0;
    std::int64_t left_out = 0;

    /// Adds an item that stands for `count` replays.
    void add(const BatchRow& row, std::string remark = {}, std::int64_t count = 1, std::string watch = {}) {
        total += count;
        if (items.size() < most_items)
            items.push_back({printable(row.replay.file), std::move(remark), std::move(watch)});
        else
            left_out += count;
    }
};

std::string describe_refusals(const PlayChanges& changes, TickRate rate) {
    std::string count = counted(changes.newly_refused, "command");
    if (changes.newly_refused_commands.empty()) return count;
    return count + (changes.newly_refused == 1 ? ", at " : ", first at ") +
           describe_command(changes.newly_refused_commands.front(), rate);
}

/// What a changed game did, what --update rewrote, and the known failures. All that now pass are named.
std::vector<ReplayList> replay_lists(const BatchResult& batch, std::size_t most, TickRate rate) {
    ReplayList flipped{"Outcomes that flipped", most};
    ReplayList moved{"Plays that end with more or less home hp", most};
    ReplayList refused{"Plays with commands that the game now refuses", most};
    ReplayList cut_short{"Plays that ended before their last commands", most};
    ReplayList remapped{"Plays on a changed map", most};
    ReplayList updated{"Files that were updated", most};
    ReplayList known{"Known failures", most};
    ReplayList fixed{"Known failures that now pass; remove them from the list", batch.rows.size()};
    for (const FailureGroup& group : finished_groups(batch, true)) {
        const std::string others =
            group.others.empty() ? "" : fmt::format(" (and {} like it)", group.others.size());
        known.add(*group.example, printable(group.example->cause) + others, group.count());
    }
    for (const BatchRow& row : batch.rows) {
        if (row.fixed) fixed.add(row);
        if (!row.replay.summary || !row.replay.verification) continue;
        const PlaySummary& now = *row.replay.summary;
        const Verification& check = *row.replay.verification;
        if (now.unplayed > 0) cut_short.add(row, counted(now.unplayed, "command") + " left");
        if (check.changed && std::ranges::count(*check.changed, "map") > 0) remapped.add(row);
        if (check.updated) updated.add(row);
        if (!check.changes) continue;
        if (row.has_outcome_changed())
            flipped.add(row,
                        fmt::format("{} -> {} at {}", printable(check.changes->previous.outcome),
                                    to_string(now.outcome), describe_tick(now.tick, rate)),
                        1, printable(row.watch));
        if (row.has_home_hp_moved())
            moved.add(row, fmt::format("{} -> {}", *check.changes->previous.home_hp, now.score->home_hp));
        if (check.changes->newly_refused > 0) refused.add(row, describe_refusals(*check.changes, rate));
    }
    std::vector lists{flipped, moved, refused, cut_short, remapped, updated, known, fixed};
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

/// "7 of 16 outcomes flipped", between two marks. Nothing unless outcomes were compared with recorded ones.
std::string describe_flips(const BatchResult& batch, std::string_view before, std::string_view after) {
    const std::optional<ChangeTotals>& changes = batch.totals.changes;
    if (!changes) return {};
    return fmt::format("{}{} of {} flipped{}", before, changes->flipped,
                       counted(changes->compared, "outcome"), after);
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
        text += fmt::format(" (only a part of the {})", counted(batch.corpus.total, "replay"));
    return text;
}

std::string describe_effort(const BatchResult& batch) {
    const std::int64_t bare = batch.totals.without_expectations;
    const std::int64_t cheats = std::ranges::count_if(batch.rows, [](const BatchRow& row) {
        return row.replay.summary && row.replay.summary->score.value_or(Score{}).cheated;
    });
    return fmt::format(
        "Played {} and compared {} with the recorded state in {:.2f} s.{}{}",
        counted_in_thousands(batch.totals.ticks, "tick"),
        counted_in_thousands(batch.totals.checked, "checkpoint"), batch.timing.seconds,
        bare > 0 ? fmt::format(" {} had no expectations to check.", counted(bare, "replay")) : "",
        cheats > 0 ? fmt::format(" {} used cheats.", counted(cheats, "replay")) : "");
}

std::string describe_group(const FailureGroup& group, console::Style style, TickRate rate) {
    const BatchRow& example = *group.example;
    const std::string others = join_first(
        group.others, kTerminal.others, [](const BatchRow* other) { return printable(other->replay.file); });
    return fmt::format(
        "{}: {}\n  {}\n{}  rerun: {}\n{}\n",
        style.paint(Ink::bold_red,
                    fmt::format("{} failed ({})", counted(group.count(), "replay"), describe_kind(example))),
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
        text += fmt::format("and {} of {}; -o FILE.html and --json list them all\n\n",
                            counted(failures, "more failure"), counted(std::ssize(rest), "other cause"));
    }
    for (const ReplayList& list : replay_lists(batch, kTerminal.list_items, rate)) {
        text += style.paint(Ink::bold, fmt::format("{} ({})", list.title, list.total)) + '\n';
        for (const auto& [file, remark, watch] : list.items)
            text += fmt::format("  {}{}{}\n{}", file, remark.empty() ? "" : ": ", remark,
                                watch.empty() ? "" : "    watch: " + watch + '\n');
        text += list.left_out > 0 ? fmt::format("  and {} more\n\n", list.left_out) : "\n";
    }
    return text +
           fmt::format("{}\n{}: {}{}\n", describe_effort(batch),
                       style.paint(batch.is_ok() ? Ink::bold_green : Ink::bold_red, verdict_word(batch)),
                       describe_flips(batch, "", "; "), describe_counts(batch));
}

std::string markdown_list(const ReplayList& list) {
    std::string text;
    for (const auto& [file, remark, watch] : list.items)
        text +=
            fmt::format("- {}{}{}\n", markdown_code(file), remark.empty() ? "" : ": " + markdown_code(remark),
                        watch.empty() ? "" : ". To watch it: " + markdown_code(watch));
    if (list.left_out > 0) text += fmt::format("- and {} more\n", list.left_out);
    return text + '\n';
}

std::string markdown_group(const FailureGroup& group, TickRate rate) {
    const BatchRow& example = *group.example;
    const FailureDetails& failure = example.failure();
    std::string text =
        fmt::format("### {} failed: {}\n\n{}: {}\n\n{}\n{}\n", counted(group.count(), "replay"),
                    markdown_code(describe_kind(example)),
                    group.others.empty() ? "Replay" : "Shortest replay", markdown_code(example.replay.file),
                    markdown_block(describe_failure(failure, rate) + '\n' +
                                   describe_evidence(failure, kMarkdown.evidence_lines, rate)),
                    markdown_block(printable(example.rerun) + '\n'));
    if (group.others.empty()) return text;
    ReplayList list{{}, kMarkdown.others};
    for (const BatchRow* other : group.others) list.add(*other);
    return text + fmt::format("<details><summary>{}</summary>\n\n{}</details>\n\n",
                              counted(list.total, "other replay"), markdown_list(list));
}

/// As GitHub and GitLab render it, with the summary first.
std::string batch_markdown(const BatchResult& batch, const ResultHeader& header, std::size_t most_bytes) {
    std::string text = fmt::format("## Replays {}{}\n\n**{}**\n\n", verdict_word(batch),
                                   describe_flips(batch, ": ", ""), describe_counts(batch));
    for (const GameNote& note : game_notes(header))
        text += fmt::format("{}: {}\n\n", note.label, markdown_code(note.text));
    text += fmt::format("{} Build {}.\n\n", describe_effort(batch), markdown_code(header.build));

    std::vector<std::string> sections;
    const std::vector<FailureGroup> groups = finished_groups(batch);
    for (const FailureGroup& group : std::span(groups).first(std::min(groups.size(), kMarkdown.groups)))
        sections.push_back(markdown_group(group, header.tick_rate()));
    if (const std::int64_t rest = std::ssize(groups) - std::ssize(sections); rest > 0)
        sections.push_back(
            fmt::format("And {}, which the HTML report lists.\n\n", counted(rest, "other cause")));
    for (const ReplayList& list : replay_lists(batch, kMarkdown.list_items, header.tick_rate()))
        sections.push_back(fmt::format("### {} ({})\n\n{}", list.title, list.total, markdown_list(list)));
    return markdown_within(most_bytes, std::move(text), sections);
}

Page batch_page(const BatchResult& batch, const ResultHeader& /*header*/) {
    const std::string_view word = batch.is_ok() ? "Passed" : "Failed";
    return {"batch", fmt::format("{}{}: {}.", describe_flips(batch, "", ". "),
                                 batch.interrupted ? "Interrupted" : word, describe_counts(batch))};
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
