#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "report/result.hpp"

namespace redoubt::report {

/// Part `index`, from 1, of a corpus that is split into `count`.
struct Shard {
    int index = 1;
    int count = 1;

    bool operator==(const Shard&) const = default;
};

/// What the shards of a batch must have in common besides their corpus and options, as hashes.
struct Setup {
    std::string program{};
    /// The limits, and the contents of the overrides' files and of the known failures.
    std::string inputs{};
};

/// One replay of a batch.
struct BatchRow {
    std::string result;  ///< As a JSON object.
    double seconds = 0;
};

/// What a batch found, whether it ran here or is put together from shards. Its totals and groups follow.
struct Batch {
    std::string corpus_id{};
    std::int64_t corpus_size = 0;  ///< In replays, of all shards together.
    std::optional<Shard> shard{};
    Setup setup{};                         ///< Only that of a shard is written.
    std::vector<std::string> options{};    ///< The words of the command line that can change a verdict.
    std::vector<std::string> overrides{};  ///< Those among them that change the games.
    bool interrupted = false;
    double seconds = 0;
    int jobs = 0;
    std::vector<BatchRow> rows{};  ///< By their `index`.
};

/// Whether every replay passed or is a known failure.
bool is_ok(const Batch& batch);

/// Whether a result says anything about the build, rather than about its file.
bool was_played(Node result);

/// Overrides or expectations that fit no replay of a whole batch are the user's mistake, and no failure.
Result<> check_something_fits(const Batch& batch);

/// Writes the members of a batch's result.
void write_batch(json::Writer& out, const Batch& batch);

}  // namespace redoubt::report
