#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/interface/status.hpp"
#include "sim/legacy/difference.hpp"

namespace redoubt::inline legacy {

struct Failure {
    Status status;
    Tick tick;
    std::string message;

    // For a desync.
    std::optional<Tick> last_good_tick{};      ///< Of the last checkpoint that matched.
    std::vector<std::string_view> sections{};  ///< Those whose hashes differ.
    std::optional<Tick> fields_tick{};         ///< Of the next snapshot, from which `fields` come.
    std::vector<RawDifference> fields{};       ///< With `a` as recorded and `b` as played.

    std::string expectation{};  ///< The one that failed, if any, as a line of a script.
};

/// The failure at the earlier tick counts first.
inline bool counts_before(const Failure& a, const Failure& b) {
    return std::pair(a.tick.raw, a.status) < std::pair(b.tick.raw, b.status);
}

inline void keep_first(std::optional<Failure>& kept, Failure failure) {
    if (!kept || counts_before(failure, *kept)) kept = std::move(failure);
}

}  // namespace redoubt::inline legacy
