#include "sim/interface/hash.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <span>

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace redoubt {
namespace {

static_assert(std::endian::native == std::endian::little, "the words must be swapped before they are hashed");

Hash hash_of_hashes(std::span<const Hash> words) { return XXH3_64bits(words.data(), words.size_bytes()); }

}  // namespace

Hash StateHash::whole() const {
    std::vector<Hash> words(sections.size());
    std::ranges::transform(sections, words.begin(), &SectionHash::hash);
    return hash_of_hashes(words);
}

Hash hash_text(std::string_view text, Hash seed) {
    return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

Hash hash_input(Hash earlier, Tick tick, std::string_view command) {
    return hash_of_hashes(std::array{earlier, static_cast<Hash>(tick.raw), hash_text(command)});
}

std::string to_hex(Hash hash) { return fmt::format("{:016x}", hash); }

std::optional<Hash> parse_hex(std::string_view text) {
    Hash hash = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 16 || std::from_chars(end - text.size(), end, hash, 16).ptr != end)
        return std::nullopt;
    return hash;
}

}  // namespace redoubt
