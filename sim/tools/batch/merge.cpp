#include "sim/tools/batch/merge.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include <fmt/ranges.h>

#include "core/io/shell.hpp"
#include "core/io/text.hpp"

namespace redoubt {
namespace {

constexpr double kMostSeconds = 1e9;
constexpr int kMostJobs = 1'000'000;
constexpr std::string_view kPartialAdvice = "; add --partial to report on the rest";

/// Each shard once, by its index.
using Shards = std::map<int, SavedBatch>;

Shard shard_of(const SavedBatch& saved) { return saved.result.shard.value_or(Shard{}); }

Diagnostic damaged(const SavedBatch& saved, std::string_view what) {
    return {"bad-result", fmt::format("this result is damaged: {}", what), {saved.file}};
}

bool is_plausible(const BatchRow& row, const CorpusIdentity& corpus) {
    // The bound is far more than any true count, and little enough that the sum of millions fits.
    const auto is_count = [](std::int64_t n) {
        return n >= 0 && n <= std::numeric_limits<std::int32_t>::max();
    };
    const std::optional<PlaySummary>& summary = row.replay.summary;
    const std::optional<Verification>& verification = row.replay.verification;
    return row.index >= 0 && row.index < corpus.total && !row.replay.file.empty() &&
           (!summary || (is_count(summary->tick.raw) && is_count(summary->unplayed))) &&
           (!verification || (is_count(verification->start_tick.raw) && is_count(verification->checked)));
}

/// What the shards of one batch have in common, and the value of each in words.
auto setup_of(const SavedBatch& saved) {
    const auto& [id, total] = saved.result.corpus;
    const Shard shard = shard_of(saved);
    return std::to_array<std::pair<std::string_view, std::string>>({
        {"builds", shell_word(saved.header.build)},
        {"sets of replays", fmt::format("{} with id {}", counted(total, "replay"), shell_word(id))},
        {"options", saved.result.options.empty() ? "none" : "'" + shell_line(saved.result.options) + "'"},
        {"shard counts", std::to_string(shard.count)},
        {"builds", "a program with hash " + shell_word(shard.program)},
        {"limits, override files or known failures", "hash " + shell_word(shard.inputs)},
    });
}

Result<> check_same_batch(const SavedBatch& first, const SavedBatch& other) {
    const auto firsts = setup_of(first);
    const auto others = setup_of(other);
    const auto [there, here] = std::ranges::mismatch(firsts, others);
    if (here == others.end()) return {};
    return Diagnostic{"shards-differ",
                      fmt::format("shards of different {} cannot be merged: {} here, but {} in {}",
                                  here->first, here->second, there->second, printable(first.file)),
                      {other.file}};
}

/// A task of a cluster can run twice, so a shard may be repeated as long as it says the same.
Result<> add_shard(Shards& shards, SavedBatch saved) {
    if (!shards.empty()) REDOUBT_TRY(check_same_batch(shards.begin()->second, saved));
    const Shard shard = shard_of(saved);
    const auto earlier = shards.find(shard.index);
    if (earlier == shards.end())
        shards.emplace(shard.index, std::move(saved));
    else if (json::to_text(earlier->second.result.rows) != json::to_text(saved.result.rows))
        return Diagnostic{
            "shards-disagree",
            fmt::format("shard {} of {} is also in {}, with other results; remove one of the two",
                        shard.index, shard.count, printable(earlier->second.file)),
            {saved.file}};
    return {};
}

Result<> check_all_finished(const Shards& shards) {
    constexpr std::int64_t kMostNamed = 20;
    const int count = shard_of(shards.begin()->second).count;
    for (const auto& [index, saved] : shards) {
        if (saved.result.interrupted && saved.result.shard)
            return Diagnostic{
                "interrupted-shard",
                fmt::format("shard {} of {} was interrupted; run it again{}", index, count, kPartialAdvice),
                {saved.file}};
    }
    const std::int64_t missing = count - std::ssize(shards);
    if (missing == 0) return {};
    std::vector<int> named;
    for (int index = 1; std::ssize(named) < std::min(missing, kMostNamed); ++index) {
        if (!shards.contains(index)) named.push_back(index);
    }
    const std::string more = missing > kMostNamed ? fmt::format(" and {} more", missing - kMostNamed) : "";
    return Diagnostic{"missing-shard", fmt::format("{} {}{} of {} {} missing{}",
                                                   missing == 1 ? "shard" : "shards", fmt::join(named, ", "),
                                                   more, count, missing == 1 ? "is" : "are", kPartialAdvice)};
}

Result<BatchResult> join_shards(Shards& shards) {
    const BatchResult& first = shards.begin()->second.result;
    BatchResult whole;
    whole.corpus = first.corpus;
    whole.options = first.options;
    if (shards.size() == 1 && first.shard && first.shard->count > 1) whole.shard = first.shard;
    std::set<std::int64_t> indices;
    for (auto& [index, saved] : shards) {
        BatchTiming& timing = saved.result.timing;
        whole.interrupted = whole.interrupted || saved.result.interrupted;
        whole.timing.seconds = std::clamp(timing.seconds, whole.timing.seconds, kMostSeconds);
        whole.timing.jobs += std::clamp(timing.jobs, 0, kMostJobs - whole.timing.jobs);
        timing.row_seconds.resize(saved.result.rows.size());
        for (auto seconds = timing.row_seconds.begin(); BatchRow & row : saved.result.rows) {
            if (!indices.insert(row.index).second)
                return damaged(saved,
                               fmt::format("the replay with index {} is in another shard too", row.index));
            row.seconds = std::clamp(*seconds++, 0.0, kMostSeconds);
            whole.rows.push_back(std::move(row));
        }
    }
    std::ranges::sort(whole.rows, {}, &BatchRow::index);
    summarize(whole);
    return whole;
}

}  // namespace

bool is_batch(const StoredResult& stored) {
    const Result<ResultHeader> header = stored.read<ResultHeader>();
    return header &&
           (header->command == "batch" || (header->command == "report" && !stored.json().find("trend")));
}

Result<SavedBatch> read_saved_batch(const StoredResult& stored) {
    REDOUBT_TRY(check_result(stored));
    REDOUBT_TRY_ASSIGN(ResultHeader header, stored.read<ResultHeader>());
    if (!is_batch(stored))
        return Diagnostic{"not-a-shard",
                          fmt::format("this is a result of {}, and only the shards of a batch can be merged",
                                      quote(header.command)),
                          {stored.name()}};
    REDOUBT_TRY_ASSIGN(BatchResult result, stored.read<BatchResult>());
    SavedBatch saved{stored.name(), std::move(header), std::move(result)};

    const BatchResult& batch = saved.result;
    const Shard shard = shard_of(saved);
    if (batch.corpus.total < 1) return damaged(saved, "'corpus' has no 'total'");
    if (shard.index < 1 || shard.index > shard.count)
        return damaged(saved, "'shard' is not an 'index' from 1 to its 'count'");
    if (batch.totals.total != std::ssize(batch.rows))
        return damaged(saved, "'total' is not the number of its 'results'");
    std::set<std::int64_t> indices;
    for (std::size_t at = 0; at < batch.rows.size(); ++at) {
        if (!is_plausible(batch.rows[at], batch.corpus) || !indices.insert(batch.rows[at].index).second)
            return damaged(saved, fmt::format("item {} of 'results' is not a replay of this batch", at + 1));
    }
    return saved;
}

Result<BatchResult> merge_shards(std::vector<SavedBatch> shards, MissingShards missing) {
    REDOUBT_ASSERT(!shards.empty());
    Shards by_index;
    for (SavedBatch& saved : shards) REDOUBT_TRY(add_shard(by_index, std::move(saved)));
    if (missing == MissingShards::refuse) REDOUBT_TRY(check_all_finished(by_index));
    REDOUBT_TRY_ASSIGN(BatchResult batch, join_shards(by_index));
    if (missing == MissingShards::allow || std::ssize(batch.rows) == batch.corpus.total) return batch;
    return Diagnostic{"missing-shard",
                      fmt::format("the results cover only {} of the batch's {}{}", batch.rows.size(),
                                  counted(batch.corpus.total, "replay"), kPartialAdvice)};
}

}  // namespace redoubt
