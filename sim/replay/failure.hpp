#pragma once

#include <optional>
#include <string>
#include <utility>

#include "sim/interface/desync.hpp"
#include "sim/interface/status.hpp"

namespace redoubt {

/// A check of a play that did not hold.
struct Failure {
    Status status;
    Tick tick;
    std::string message;
    std::string expectation{};  ///< The one that failed, if any, as a line of a script.
    std::optional<Desync> desync{};
};

/// The failure at the earlier tick counts first.
inline bool counts_before(const Failure& a, const Failure& b) {
    return std::pair(a.tick.raw, a.status) < std::pair(b.tick.raw, b.status);
}

}  // namespace redoubt
