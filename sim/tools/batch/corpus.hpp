#pragma once

#include <span>

#include "sim/tools/batch/result.hpp"

namespace redoubt {

/// The replays of a batch.
struct Corpus {
    struct Entry {
        std::string path;
        std::int64_t ticks = 0;  ///< How long its file says it is, or 0.
    };

    /// Each once, in an order that is the same on every machine, wherever the files lie.
    std::vector<Entry> entries;

    /// Changes with the names and contents of the files, but not with the folder that holds them all.
    std::string id;

    CorpusIdentity identity() const { return {id, static_cast<int>(entries.size())}; }
};

/// The files that `paths` name, and the .replay files anywhere under the folders among them. "-", or no path
/// at all, stands for a list of paths on standard input. Finding none is an error, and so is a folder
/// with none.
Result<Corpus> find_corpus(std::span<const std::string> paths);

/// What can be told of a file without parsing it.
struct FileDigest {
    std::int64_t ticks = 0;  ///< How long it says it is, if it is a replay, or 0.
    std::uint64_t hash = 0;  ///< Of all its bytes.
};

/// Takes a bounded time whatever the file holds. One that is not a readable, regular file tells nothing.
FileDigest digest_file(const std::string& path);

inline constexpr int kMostShards = 10'000;

/// Reads "I/N".
Result<Shard> parse_shard(std::string_view text);

/// The indices of a shard's entries, in order. The shards of a corpus have about as many ticks each.
std::vector<std::size_t> entries_of(const Corpus& corpus, const Shard& shard);

}  // namespace redoubt
