#include "sim/tools/batch/file_digest.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string_view>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/io/text.hpp"
#include "sim/replay/format/replay.hpp"

namespace redoubt {
namespace {

constexpr off_t kHeadBytes = 1024;
constexpr off_t kTailBytes = 4096;
constexpr off_t kLongTailBytes = off_t{256} * 1024;

std::string read_at(int file, off_t offset, off_t size) {
    std::string bytes(size, '\0');
    bytes.resize(std::max<ssize_t>(pread(file, bytes.data(), bytes.size(), offset), 0));
    return bytes;
}

std::string read_tail(int file, off_t file_size, off_t size) {
    return read_at(file, std::max<off_t>(file_size - size, 0), std::min(size, file_size));
}

/// A file past the limit is unreadable whatever follows.
std::uint64_t hash_of_bytes(int file, off_t size) {
    std::array<char, std::size_t{64} * 1024> block;  // NOLINT(*-member-init): it is filled before it is read.
    std::uint64_t hash = size;
    for (off_t at = 0; at < std::min<off_t>(size, kMaxReplayBytes); at += std::ssize(block)) {
        const ssize_t got = pread(file, block.data(), block.size(), at);
        hash = XXH3_64bits_withSeed(block.data(), std::max<ssize_t>(got, 0), hash);
    }
    return hash;
}

/// The number after the first `key`, or 0.
std::int64_t number_after(std::string_view text, std::string_view key) {
    const std::size_t at = text.find(key);
    if (at == std::string_view::npos) return 0;
    text = trim(text.substr(at + key.size()));
    std::int64_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return std::clamp<std::int64_t>(number, 0, kMaxTick.raw);
}

/// The text from the last line that opens with a whole tick.
std::string_view last_record(std::string_view tail) {
    const std::size_t at = tail.substr(0, tail.rfind(',')).rfind("\n{\"tick\":");
    return at == std::string_view::npos ? std::string_view() : tail.substr(at);
}

std::int64_t ticks_of(std::string_view head, std::string_view record) {
    const std::int64_t end = number_after(record, "\"tick\":");
    // The start of a saved game lies deep in the header, but the count of checkpoints gives the length to
    // within one interval.
    const std::int64_t covered =
        number_after(record, "\"checkpoints\":") * number_after(head, "\"checkpoint_every\":");
    return covered > 0 ? std::min(end, covered) : end;
}

}  // namespace

FileDigest digest_file(const std::string& path) {
    // Merely opening a pipe would take its writer's data from the worker that is to read it.
    struct stat status{};
    if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
    const int file = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) return {};
    const std::string head = read_at(file, 0, kHeadBytes);
    std::string tail = read_tail(file, status.st_size, kTailBytes);
    if (last_record(tail).empty()) tail = read_tail(file, status.st_size, kLongTailBytes);
    const std::uint64_t hash = hash_of_bytes(file, status.st_size);
    close(file);
    return {ticks_of(head, last_record(tail)), hash};
}

}  // namespace redoubt
