#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/math/tick.hpp"

namespace redoubt {

using Hash = std::uint64_t;

struct SectionHash {
    std::string_view name;  ///< It lasts until its simulation next changes.
    Hash hash;

    bool operator==(const SectionHash&) const = default;
};

/// A hash for each section of a state, such as a list of entities. Sections may come and go during a play, if
/// the hash of one that stays shows it.
struct StateHash {
    std::vector<SectionHash> sections;

    /// The one `hash` of the state.
    Hash whole() const;
};

Hash hash_text(std::string_view text, Hash seed = 0);

/// The running hash of a play's input after one more command, in its canonical text. It starts at 0.
Hash hash_input(Hash earlier, Tick tick, std::string_view command);

/// Sixteen lower-case digits, and back.
std::string to_hex(Hash hash);
std::optional<Hash> parse_hex(std::string_view text);

}  // namespace redoubt
