#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/math/tick.hpp"
#include "sim/interface/outcome.hpp"
#include "sim/interface/state.hpp"

namespace redoubt {

/// How a check of a play came out. Within one tick, the first of these counts.
enum class Status : std::uint8_t {
    passed,
    desync,
    expectation,
    invariant,
    truncated,
    unreadable,
    unsupported,
    crash,
    timeout,
    out_of_memory,
    skipped,
};

constexpr std::array<std::string_view, 11> names_of(Status /*any*/) {
    return {"passed",      "desync", "expectation", "invariant",     "truncated", "unreadable",
            "unsupported", "crash",  "timeout",     "out_of_memory", "skipped"};
}

/// Where a play departed from its recording.
struct Desync {
    std::optional<Tick> last_good_tick{};    ///< Of the last checkpoint that matched.
    std::vector<std::string> sections{};     ///< Those whose hashes differ.
    std::optional<Tick> differences_tick{};  ///< Of the next snapshot, from which the differences come.
    std::vector<Difference> differences{};   ///< With `a` as recorded and `b` as played.

    static void fields(auto& self, auto&& field) {
        field("last_good_tick", self.last_good_tick);
        field("sections", self.sections);
        field("fields_tick", self.differences_tick);
        field("fields", self.differences);
    }
};

/// A check of a play that did not hold.
struct Failure {
    Status status;
    Tick tick;
    std::string message;
    std::string expectation{};  ///< The one that failed, if any, as a line of a script.
    std::optional<Desync> desync{};
};

/// These words are in the message of an expectation whose tick is outside the play.
inline constexpr std::string_view kNeverCameDue = "never came due";

/// These words begin the message of a desync whose differences come from a state line, and not a snapshot.
inline constexpr std::string_view kOfStateLine = "the state line";

/// The failure at the earlier tick counts first.
inline bool counts_before(const Failure& a, const Failure& b) {
    return std::pair(a.tick.raw, a.status) < std::pair(b.tick.raw, b.status);
}

}  // namespace redoubt
