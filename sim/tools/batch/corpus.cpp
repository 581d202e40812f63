#include "sim/tools/batch/corpus.hpp"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <deque>
#include <filesystem>
#include <fstream>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <tuple>

#include <unistd.h>

#include "core/io/file.hpp"
#include "core/io/text.hpp"
#include "sim/replay/format/replay.hpp"
#include "sim/tools/batch/path_text.hpp"

namespace redoubt {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostListBytes = std::size_t{256} << 20;

/// Reading a replay and setting its game up take about as long as playing this many ticks.
constexpr std::int64_t kTicksPerFile = 1000;

Result<std::string> read_standard_input() {
    std::string bytes;
    std::string chunk(std::size_t{1} << 16, '\0');
    while (const std::size_t got = std::fread(chunk.data(), 1, chunk.size(), stdin)) {
        bytes.append(chunk, 0, got);
        if (bytes.size() > kMostListBytes)
            return Diagnostic{"limit", "the list on standard input is larger than the limit of 256 MiB"};
    }
    if (std::ferror(stdin) != 0) return cannot_read("standard input", last_error());
    if (bytes.starts_with(R"({"format")"))
        return usage_error("standard input takes a list of paths, not a replay; name the file instead");
    return bytes;
}

/// One way to spell a file.
struct PathAlias {
    bool is_link;
    std::string absolute;  ///< With its links kept, since where they lead may differ between machines.
    std::string path;

    auto operator<=>(const PathAlias&) const = default;
};

/// Gathers files, and keeps each once.
class ReplaySearch {
public:
    /// The files among `paths` and the replays under its folders, in order. None if not one of them exists.
    Result<std::vector<PathAlias>> run(std::span<const std::string> paths) && {
        for (const std::string& name : paths) {
            const fs::path path(name);
            if (fs::is_directory(path, ignored_)) {
                folders_.push_back(path);
                continue;
            }
            const fs::file_status status = fs::symlink_status(path, ignored_);
            has_found_any_ |= status.type() != fs::file_type::not_found;
            keep(path, resolved_folder(path.parent_path()), fs::is_symlink(status));
        }
        std::ranges::sort(folders_);
        while (!folders_.empty()) REDOUBT_TRY(search_next());
        std::vector<PathAlias> files;
        if (!has_found_any_) return files;
        for (auto& [real, file] : files_) files.push_back(std::move(file));
        std::ranges::sort(files, {},
                          [](const PathAlias& file) { return std::tie(file.absolute, file.path); });
        return files;
    }

private:
    Result<> search_next() {
        const fs::path folder = std::move(folders_.front());
        folders_.pop_front();
        const fs::path& real = resolved_folder(folder);
        if (!searched_.insert(real.native()).second) return {};
        std::error_code error;
        std::vector<fs::directory_entry> inner;
        for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
            std::error_code unknown;
            if (at->is_directory(unknown)) {
                inner.push_back(*at);
            } else if (is_replay(*at)) {
                has_found_any_ = true;
                keep(at->path(), real, at->is_symlink(unknown));
            } else if (unknown == std::errc::permission_denied) {
                return cannot_read(at->path(), unknown);
            }
        }
        if (error)
            return Diagnostic{
                "cannot-read", "cannot search the folder: " + to_lower(error.message()), {folder}};

        // Links wait until last, so that a folder goes by its own name if it can be reached by that.
        std::ranges::sort(inner);
        for (const fs::directory_entry& entry : inner)
            entry.is_symlink(error) ? folders_.push_back(entry.path()) : folders_.push_front(entry.path());
        return {};
    }

    /// A link that leads nowhere counts whatever its name, since it may stand for a whole folder of replays.
    bool is_replay(const fs::directory_entry& entry) {
        if (entry.is_symlink(ignored_) && !entry.exists(ignored_)) return true;
        return to_lower(entry.path().native()).ends_with(".replay") && !entry.is_other(ignored_);
    }

    void keep(const fs::path& path, const fs::path& real_folder, bool is_link) {
        const fs::path real =
            is_link ? resolved(real_folder / path.filename()) : real_folder / path.filename();
        PathAlias alias{is_link, (here_ / path).lexically_normal(), path};
        const auto [kept, is_new] = files_.try_emplace(real.native(), alias);
        if (!is_new && alias < kept->second) kept->second = std::move(alias);
    }

    fs::path resolved(const fs::path& path) const {
        std::error_code error;
        const fs::path real = fs::weakly_canonical(here_ / path, error);
        return error ? here_ / path : real;
    }

    const fs::path& resolved_folder(const fs::path& folder) {
        const auto [known, is_new] = real_folders_.try_emplace(folder.native());
        if (is_new) known->second = resolved(folder);
        return known->second;
    }

    std::error_code ignored_;
    fs::path here_ = fs::current_path(ignored_);
    std::deque<fs::path> folders_;
    std::set<std::string> searched_;
    std::map<std::string, fs::path> real_folders_;
    std::map<std::string, PathAlias> files_;  ///< By their real paths.
    bool has_found_any_ = false;
};

Corpus corpus_of(std::span<const PathAlias> files) {
    // The files are sorted, so the folder that holds the first and the last holds them all.
    const std::string_view first = files.front().absolute;
    const auto shared = std::ranges::mismatch(first, files.back().absolute).in1 - first.begin();
    const std::size_t folder_size = first.substr(0, shared).rfind('/') + 1;
    Corpus corpus;
    std::uint64_t id = 0;
    for (const PathAlias& file : files) {
        const FileDigest digest = digest_file(file.path);
        id = hash_text(to_hex(digest.hash) + file.absolute.substr(folder_size), id);
        corpus.entries.push_back({file.path, digest.ticks});
    }
    corpus.id = to_hex(id);
    return corpus;
}

/// The paths of the command line, with those on standard input if it asks for them.
Result<std::vector<std::string>> all_paths(std::span<const std::string> named) {
    std::vector<std::string> paths(named.begin(), named.end());
    if (!named.empty() && std::erase(paths, "-") == 0) return paths;
    REDOUBT_TRY_ASSIGN(std::string bytes, read_standard_input());
    REDOUBT_TRY_ASSIGN(const std::vector<std::string> listed, parse_path_list(std::move(bytes)));
    paths.insert(paths.end(), listed.begin(), listed.end());
    return paths;
}

Diagnostic nothing_found(std::span<const std::string> paths) {
    std::error_code ignored;
    std::string reason = "none of the paths is a file, or a folder with a .replay file in it";
    if (paths.empty() || (paths.size() == 1 && paths[0] == "-")) {
        reason = "the list on standard input names no file that exists";
    } else if (paths.size() == 1) {
        reason =
            quote(paths[0]) + (fs::exists(paths[0], ignored) ? " holds no .replay file" : " does not exist");
    }
    return {"nothing-to-check", "found no replays: " + reason};
}

constexpr std::int64_t kHeadBytes = 1024;
constexpr std::int64_t kBlockBytes = std::int64_t{64} * 1024;
constexpr std::int64_t kTailBytes = 4 * kBlockBytes;

/// The number after the first `key`, or 0.
std::int64_t number_after(std::string_view text, std::string_view key) {
    const std::size_t at = text.find(key);
    if (at == std::string_view::npos) return 0;
    text = trim(text.substr(at + key.size()));
    std::int64_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return std::clamp<std::int64_t>(number, 0, kMaxTick.raw);
}

/// Goes by the last line that opens with a whole tick.
std::int64_t ticks_of(std::string_view head, std::string_view tail) {
    const std::size_t at = tail.substr(0, tail.rfind(',')).rfind("\n{\"tick\":");
    // A game that prints its own lines may order and space their keys otherwise.
    if (at == std::string_view::npos) {
        tail.remove_prefix(std::min(tail.find('\n'), tail.size()));
        return number_after(tail.substr(std::min(tail.rfind("\"tick\":"), tail.size())), "\"tick\":");
    }
    const std::string_view record = tail.substr(at);
    const std::int64_t end = number_after(record, "\"tick\":");
    // The start of a saved game lies deep in the header, but the count of checkpoints gives the length to
    // within one interval.
    const std::int64_t covered =
        number_after(record, "\"checkpoints\":") * number_after(head, "\"checkpoint_every\":");
    return covered > 0 ? std::min(end, covered) : end;
}

}  // namespace

Result<Corpus> find_corpus(std::span<const std::string> paths) {
    if (paths.empty() && isatty(STDIN_FILENO) != 0)
        return usage_error("name the replays or their folders, or pipe in a list of them");
    REDOUBT_TRY_ASSIGN(const std::vector<std::string> all, all_paths(paths));
    REDOUBT_TRY_ASSIGN(const std::vector<PathAlias> files, ReplaySearch().run(all));
    if (files.empty()) return nothing_found(paths);
    // Whoever names a folder believes that its replays are checked.
    for (const std::string& path : all) {
        if (std::error_code ignored; all.size() == 1 || !fs::is_directory(path, ignored)) continue;
        REDOUBT_TRY_ASSIGN(const std::vector<PathAlias> within, ReplaySearch().run({&path, 1}));
        if (within.empty())
            return Diagnostic{"nothing-to-check",
                              "this folder holds no .replay file; if that is expected, do not name it",
                              {path}};
    }
    return corpus_of(files);
}

Result<Shard> parse_shard(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, '/');
    const std::optional<std::int64_t> index = parts.size() == 2 ? parse_integer(parts[0]) : std::nullopt;
    const std::optional<std::int64_t> count = parts.size() == 2 ? parse_integer(parts[1]) : std::nullopt;
    if (!index || !count) return usage_error("expected I/N, such as 2/8, not {}", quote(text));
    if (*count < 1 || *count > kMostShards)
        return usage_error("there can be 1 to {} shards, not {}", kMostShards, *count);
    if (*index < 1 || *index > *count)
        return usage_error("the shards are numbered from 1 to {}, so there is no shard {}", *count, *index);
    return Shard{static_cast<int>(*index), static_cast<int>(*count)};
}

// Each replay, from the longest down, goes to the shard that has least so far.
std::vector<std::size_t> entries_of(const Corpus& corpus, const Shard& shard) {
    std::vector<std::size_t> longest_first(corpus.entries.size());
    std::iota(longest_first.begin(), longest_first.end(), 0);
    std::ranges::sort(longest_first, {},
                      [&](std::size_t i) { return std::pair(-corpus.entries[i].ticks, i); });

    using Load = std::pair<std::int64_t, int>;
    std::priority_queue<Load, std::vector<Load>, std::greater<>> loads;
    for (int index = 1; index <= shard.count; ++index) loads.emplace(0, index);
    std::vector<std::size_t> chosen;
    for (const std::size_t entry : longest_first) {
        const auto [ticks, index] = loads.top();
        loads.pop();
        loads.emplace(ticks + corpus.entries[entry].ticks + kTicksPerFile, index);
        if (index == shard.index) chosen.push_back(entry);
    }
    std::ranges::sort(chosen);
    return chosen;
}

FileDigest digest_file(const std::string& path) {
    // Merely opening a pipe would take its writer's data from the worker that is to read it.
    std::error_code is_not_regular;
    const auto size = static_cast<std::int64_t>(std::filesystem::file_size(path, is_not_regular));
    if (is_not_regular) return {};
    std::ifstream file(path, std::ios::binary);
    if (!file) return {};
    const auto read = [&](std::int64_t offset, std::int64_t most) {
        std::string bytes(std::min(most, size - offset), '\0');
        bytes.resize(file.seekg(offset).read(bytes.data(), std::ssize(bytes)).gcount());
        return bytes;
    };
    std::uint64_t hash = size;
    // A file past the limit is unreadable whatever follows.
    for (std::int64_t at = 0; at < std::min<std::int64_t>(size, kMaxReplayBytes); at += kBlockBytes)
        hash = hash_text(read(at, kBlockBytes), hash);
    return {ticks_of(read(0, kHeadBytes), read(size - std::min(size, kTailBytes), kTailBytes)), hash};
}

}  // namespace redoubt
