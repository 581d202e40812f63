#include "report/batch/wording.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "report/play_text.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::report {
namespace {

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

Remark if_outcome_changed(const BatchRow& row) {
    if (!row.has_outcome_changed()) return std::nullopt;
    return fmt::format("{} -> {} at {}", to_string(row.changes()->previous.outcome),
                       to_string(row.replay.summary->outcome), describe_tick(row.replay.summary->tick));
}

Remark if_home_hp_moved(const BatchRow& row) {
    if (!row.has_home_hp_moved()) return std::nullopt;
    return fmt::format("{} -> {}", *row.changes()->previous.home_hp, row.replay.summary->score->home_hp);
}

Remark if_newly_refused(const BatchRow& row) {
    const PlayChanges* changes = row.changes();
    if (!changes || changes->newly_refused <= 0) return std::nullopt;
    std::string remark = counted(changes->newly_refused, "command");
    if (!changes->newly_refused_commands.empty())
        remark += (changes->newly_refused == 1 ? ", at " : ", first at ") +
                  describe_command(changes->newly_refused_commands.front());
    return remark;
}

Remark if_unplayed(const BatchRow& row) {
    const std::int64_t count = row.replay.summary ? row.replay.summary->unplayed : 0;
    return count > 0 ? Remark(counted(count, "command")) : std::nullopt;
}

/// Lists the replays that `remark_on` has something for. Its title gets their number.
ReplayList list_replays(const BatchResult& batch, std::string_view title,
                        Remark (*remark_on)(const BatchRow&), std::size_t most) {
    ReplayList list;
    for (const BatchRow& row : batch.rows) {
        const Remark remark = remark_on(row);
        if (remark && list.items.size() < most)
            list.items.push_back({printable(row.replay.file), *remark});
        else if (remark)
            ++list.left_out;
    }
    list.title = fmt::format("{} ({})", title, std::ssize(list.items) + list.left_out);
    return list;
}

ReplayList list_known_failures(const BatchResult& batch, std::size_t most) {
    ReplayList list{fmt::format("Known failures ({})", batch.totals.known_failures)};
    for (const FailureGroup& group : batch.groups) {
        if (!group.known || batch.rows[group.example_row].is_unfinished()) continue;
        const std::string others = group.count > 1 ? fmt::format(" (and {} like it)", group.count - 1) : "";
        if (list.items.size() < most)
            list.items.push_back({printable(group.example), printable(group.cause) + others});
        else
            list.left_out += group.count;
    }
    return list;
}

/// "176,496 ticks".
std::string counted_in_thousands(std::int64_t count, std::string_view noun) {
    std::string text = counted(count, noun);
    for (std::size_t digits = text.find(' '); count > 0 && digits > 3;) text.insert(digits -= 3, 1, ',');
    return text;
}

}  // namespace

std::vector<FailureGroup> new_failure_groups(const BatchResult& batch) {
    std::vector<FailureGroup> groups = batch.groups;
    std::erase_if(groups, [&](const FailureGroup& group) {
        return group.known || batch.rows[group.example_row].is_unfinished();
    });
    return groups;
}

std::string describe_kind(const BatchRow& row) {
    return fmt::format("{}{}{}", to_string(row.status()), row.place.empty() ? "" : " in ",
                       printable(row.place));
}

std::vector<ReplayList> replay_lists(const BatchResult& batch, std::size_t most) {
    std::vector<ReplayList> lists{
        list_known_failures(batch, most),
        list_replays(batch, "Known failures that now pass; remove them from the list", if_fixed,
                     batch.rows.size()),
        list_replays(batch, "Updated", if_updated, most),
        list_replays(batch, "Plays on a changed map", if_map_changed, most),
        list_replays(batch, "Outcomes that changed", if_outcome_changed, most),
        list_replays(batch, "Home hp that moved", if_home_hp_moved, most),
        list_replays(batch, "Plays with commands now refused", if_newly_refused, most),
        list_replays(batch, "Plays that ended before their last commands", if_unplayed, most)};
    std::erase_if(lists, [](const ReplayList& list) { return list.items.empty(); });
    return lists;
}

std::string_view verdict_word(const BatchResult& batch) {
    if (batch.interrupted) return "INTERRUPTED";
    return batch.is_ok() ? "passed" : "FAILED";
}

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

std::vector<std::string> describe_effort(const BatchResult& batch) {
    const BatchTotals& totals = batch.totals;
    std::vector<std::string> lines;
    if (totals.changes)
        lines.push_back(fmt::format("{} compared with the recording, {} changed",
                                    counted(totals.changes->compared, "outcome"), totals.changes->flipped));
    lines.push_back(fmt::format("{} played and {} checked in {:.2f} s; {} {} no expectation",
                                counted_in_thousands(totals.ticks, "tick"),
                                counted_in_thousands(totals.checked, "checkpoint"), batch.timing.seconds,
                                counted(totals.without_expectations, "replay"),
                                totals.without_expectations == 1 ? "carries" : "carry"));
    return lines;
}

}  // namespace redoubt::report
