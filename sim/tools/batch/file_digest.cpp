#include <algorithm>
#include <charconv>
#include <filesystem>
#include <fstream>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/io/text.hpp"
#include "sim/replay/format/replay.hpp"
#include "sim/tools/batch/corpus.hpp"

namespace redoubt {
namespace {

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
    const std::string_view record = tail.substr(std::min(at, tail.size()));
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
    for (std::int64_t at = 0; at < std::min<std::int64_t>(size, kMaxReplayBytes); at += kBlockBytes) {
        const std::string block = read(at, kBlockBytes);
        hash = XXH3_64bits_withSeed(block.data(), block.size(), hash);
    }
    return {ticks_of(read(0, kHeadBytes), read(size - std::min(size, kTailBytes), kTailBytes)), hash};
}

}  // namespace redoubt
