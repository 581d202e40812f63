#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sim/village/rules/units.hpp"

namespace redoubt::inline legacy {}
namespace redoubt {
struct World;
}
namespace redoubt::inline legacy {

using Hash = std::uint64_t;

/// A hash for each section of a state: its count plus the wrapping sum, over its entities, of XXH3 of their
/// fields as 64-bit little-endian integers. So neither layout nor storage order matters.
struct StateHash {
    static constexpr std::array<std::string_view, 6> kSections{"game",    "enemies", "towers",
                                                               "bullets", "drops",   "hero"};

    std::array<Hash, kSections.size()> sections{};

    /// The one `hash` of the state.
    Hash whole() const;
};

StateHash hash_of(const World& world);

/// The running hash of a play's input after one more command, in its canonical text. It starts at 0.
Hash hash_input(Hash earlier, Tick tick, std::string_view command);

/// Sixteen lower-case digits, and back.
std::string to_hex(Hash hash);
std::optional<Hash> parse_hex(std::string_view text);

}  // namespace redoubt::inline legacy
