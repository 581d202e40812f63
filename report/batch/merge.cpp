#include "report/batch/merge.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::report {
namespace {

/// Far more than any true count, and little enough that the sum of millions fits.
constexpr std::int64_t kLargestCount = std::numeric_limits<std::int32_t>::max();
constexpr double kMostSeconds = 1e9;
constexpr int kMostJobs = 1'000'000;

/// One shard as it was read.
struct Part {
    const StoredResult* file;
    Batch batch;  ///< Without its rows.
    std::map<std::int64_t, BatchRow> rows{};

    Shard shard() const { return batch.shard.value_or(Shard{}); }
};

std::string json_of(Node node) {
    std::string text;
    json::Writer out(text);
    node.write(out);
    return text;
}

bool is_count(Node node) { return node.integer() >= 0 && node.integer() <= kLargestCount; }

/// Whether it is there, and a whole number from `least` to `most`.
bool is_between(Node node, std::int64_t least, std::int64_t most) {
    return json_of(node) == std::to_string(std::clamp(node.integer(), least, std::max(least, most))) &&
           least <= most;
}

double seconds_of(Node node) { return std::clamp(node.number(), 0.0, kMostSeconds); }

bool is_row(Node row, std::int64_t corpus_size) {
    return is_between(row["index"], 0, corpus_size - 1) && !row["file"].raw().empty() &&
           !row["status"].raw().empty() && is_count(row["tick"]) && is_count(row["start_tick"]) &&
           is_count(row["checked"]) && is_count(row["unplayed"]);
}

Result<> read_rows(Part& part) {
    const Node root = part.file->root();
    std::vector<Node> rows;
    root["results"].for_each_item([&](Node row) { rows.push_back(row); });
    if (!is_between(root["total"], std::ssize(rows), std::ssize(rows)))
        return damaged(*part.file, "'total' is not the number of its 'results'");
    std::vector<double> seconds;
    root["timing"]["result_seconds"].for_each_item([&](Node each) { seconds.push_back(seconds_of(each)); });
    seconds.resize(rows.size());
    for (std::size_t at = 0; at < rows.size(); ++at) {
        if (!is_row(rows[at], part.batch.corpus_size) ||
            !part.rows.emplace(rows[at]["index"].integer(), BatchRow{json_of(rows[at]), seconds[at]}).second)
            return damaged(*part.file,
                           fmt::format("item {} of 'results' is not a replay of its corpus", at + 1));
    }
    return {};
}

Result<Part> read_part(const StoredResult& file) {
    REDOUBT_TRY(check_result(file));
    const Node root = file.root();
    if (!is_batch(root))
        return Diagnostic{"not-a-shard",
                          fmt::format("this is a result of {}, and only the shards of a batch can be merged",
                                      quote(root["command"].raw())),
                          {file.name()}};
    if (!is_between(root["corpus"]["total"], 1, kLargestCount))
        return damaged(file, "'corpus' has no 'total'");
    Part part{
        &file,
        {.corpus_id = std::string(root["corpus"]["id"].raw()),
         .corpus_size = root["corpus"]["total"].integer(),
         .interrupted = static_cast<bool>(root["interrupted"]),
         .seconds = seconds_of(root["timing"]["seconds"]),
         .jobs = static_cast<int>(std::clamp<std::int64_t>(root["timing"]["jobs"].integer(), 0, kMostJobs))}};
    root["options"].for_each_item([&](Node word) { part.batch.options.emplace_back(word.raw()); });
    root["overrides"].for_each_item([&](Node word) { part.batch.overrides.emplace_back(word.raw()); });
    if (const Node shard = root["shard"]) {
        if (!is_between(shard["count"], 1, kLargestCount) ||
            !is_between(shard["index"], 1, shard["count"].integer()))
            return damaged(file, "'shard' is not an 'index' from 1 to its 'count'");
        part.batch.shard = {static_cast<int>(shard["index"].integer()),
                            static_cast<int>(shard["count"].integer())};
        part.batch.setup = {shard["program"].text(), shard["inputs"].text()};
    }
    REDOUBT_TRY(read_rows(part));
    return part;
}

std::string describe_build(const Part& part) { return quote(part.file->root()["build"].raw()); }

std::string describe_corpus(const Part& part) {
    return fmt::format("{} with id {}", counted(part.batch.corpus_size, "replay"),
                       quote(part.batch.corpus_id));
}

std::string describe_options(const Part& part) {
    std::string words;
    for (const std::string& word : part.batch.options) words += (words.empty() ? "" : " ") + word;
    return words.empty() ? "none" : '\'' + printable(words) + '\'';
}

std::string describe_count(const Part& part) { return std::to_string(part.shard().count); }

std::string describe_program(const Part& part) { return "a program with hash " + part.batch.setup.program; }
std::string describe_inputs(const Part& part) { return "hash " + part.batch.setup.inputs; }

Result<> check_same_batch(const Part& first, const Part& part) {
    const auto differ = [&](std::string_view what, std::string (*describe)(const Part&)) {
        return Diagnostic{"shards-differ",
                          fmt::format("shards of different {} cannot be merged: {} here, but {} in {}", what,
                                      describe(part), describe(first), printable(first.file->name())),
                          {part.file->name()}};
    };
    if (part.file->root()["build"].raw() != first.file->root()["build"].raw())
        return differ("builds", describe_build);
    if (part.batch.corpus_id != first.batch.corpus_id || part.batch.corpus_size != first.batch.corpus_size)
        return differ("corpora", describe_corpus);
    if (part.batch.options != first.batch.options) return differ("options", describe_options);
    if (part.shard().count != first.shard().count) return differ("shard counts", describe_count);
    if (part.batch.setup.program != first.batch.setup.program) return differ("builds", describe_program);
    if (part.batch.setup.inputs != first.batch.setup.inputs)
        return differ("limits, override files or known failures", describe_inputs);
    return {};
}

/// A task of a cluster can run twice, so a shard may be repeated as long as it says the same.
Result<> check_repeat(const Part& earlier, const Part& part) {
    const auto same = [](const auto& a, const auto& b) { return a.second.result == b.second.result; };
    if (std::ranges::equal(earlier.rows, part.rows, same)) return {};
    return Diagnostic{"shards-disagree",
                      fmt::format("shard {} of {} is also in {}, with other results; remove one of the two",
                                  part.shard().index, part.shard().count, printable(earlier.file->name())),
                      {part.file->name()}};
}

/// Each shard once, by its index.
using Parts = std::map<int, Part>;

Result<Parts> read_parts(std::span<const StoredResult> results) {
    if (results.empty()) return Diagnostic{"missing-shard", "there are no results to merge"};
    Parts parts;
    for (const StoredResult& file : results) {
        REDOUBT_TRY_ASSIGN(Part part, read_part(file));
        if (!parts.empty()) REDOUBT_TRY(check_same_batch(parts.begin()->second, part));
        const int index = part.shard().index;
        if (parts.contains(index))
            REDOUBT_TRY(check_repeat(parts.at(index), part));
        else
            parts.emplace(index, std::move(part));
    }
    return parts;
}

Result<> check_all_finished(const Parts& parts) {
    for (const auto& [index, part] : parts) {
        if (part.batch.interrupted && part.batch.shard)
            return Diagnostic{
                "interrupted-shard",
                fmt::format("shard {} of {} was interrupted; run it again", index, part.shard().count),
                {part.file->name()}};
    }
    return {};
}

Result<> check_none_missing(const Parts& parts) {
    constexpr int kMostNamed = 20;
    const int count = parts.begin()->second.shard().count;
    const std::int64_t missing = count - std::ssize(parts);
    if (missing == 0) return {};
    std::string names;
    for (int index = 1, named = 0; named < std::min<std::int64_t>(missing, kMostNamed); ++index) {
        if (!parts.contains(index)) names += fmt::format("{}{}", named++ > 0 ? ", " : "", index);
    }
    if (missing > kMostNamed) names += fmt::format(" and {} more", missing - kMostNamed);
    return Diagnostic{"missing-shard", missing == 1
                                           ? fmt::format("shard {} of {} is missing", names, count)
                                           : fmt::format("shards {} of {} are missing", names, count)};
}

Result<Batch> join(Parts parts) {
    Batch whole = parts.begin()->second.batch;
    if (parts.size() > 1 || parts.begin()->second.shard().count == 1) whole.shard.reset();
    whole.jobs = 0;
    std::map<std::int64_t, BatchRow> rows;
    for (auto& [index, part] : parts) {
        whole.interrupted = whole.interrupted || part.batch.interrupted;
        whole.seconds = std::max(whole.seconds, part.batch.seconds);
        whole.jobs = std::min(whole.jobs + part.batch.jobs, kMostJobs);
        rows.merge(part.rows);
        if (!part.rows.empty())
            return damaged(*part.file, fmt::format("the replay with index {} is in another shard too",
                                                   part.rows.begin()->first));
    }
    for (auto& [index, row] : rows) whole.rows.push_back(std::move(row));
    return whole;
}

}  // namespace

Result<Batch> merge_shards(std::span<const StoredResult> results) {
    REDOUBT_TRY_ASSIGN(Parts parts, read_parts(results));
    REDOUBT_TRY(check_all_finished(parts));
    REDOUBT_TRY(check_none_missing(parts));
    REDOUBT_TRY_ASSIGN(Batch batch, join(std::move(parts)));
    if (std::ssize(batch.rows) == batch.corpus_size) return batch;
    return Diagnostic{"missing-shard", fmt::format("the results cover only {} of the batch's {}",
                                                   batch.rows.size(), counted(batch.corpus_size, "replay"))};
}

Result<Batch> merge_some_shards(std::span<const StoredResult> results) {
    REDOUBT_TRY_ASSIGN(Parts parts, read_parts(results));
    return join(std::move(parts));
}

}  // namespace redoubt::report
