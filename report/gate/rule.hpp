#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "report/gate/figures.hpp"

// The rule that tells a change from noise.
namespace redoubt::report {

/// How far a figure may rise.
struct Thresholds {
    double time_percent = 10;
    double exact_percent = 0;  ///< For counters and bytes.
};

/// In the order in which a reader wants to hear of them. Only `worse` fails.
enum class Finding : std::uint8_t { worse, too_noisy, better, added, gone, same, too_small };

/// "worse", "too_noisy", "better", "new", "gone", "same" or "too_small".
std::string_view name_of(Finding finding);

/// Two readings of one subject.
struct Round {
    const Reading* before;
    const Reading* after;
};

/// Whether the side before was measured at another time, or turn by turn with the side after.
enum class Pairing : std::uint8_t { baseline, turns };

/// What became of one figure.
struct Change {
    const Figure* before;  ///< Null if it is new.
    const Figure* after;   ///< Null if it is gone.
    Finding finding;

    /// After over before, with the machine's part taken out of a time. There is none if it was 0 before.
    std::optional<double> ratio{};
    double low = 1;  ///< The least and the most that noise leaves open for the ratio of a time.
    double high = 1;

    const Figure& figure() const { return after != nullptr ? *after : *before; }
};

/// What became of one figure of the side after, over one or more rounds.
Change change_in(std::span<const Round> rounds, const Figure& figure, Pairing pairing, Thresholds thresholds);

/// Every figure of a subject over one or more rounds, by its finding and then by the size of its change.
std::vector<Change> changes_in(std::span<const Round> rounds, Pairing pairing, Thresholds thresholds);

/// Writes `before`, `after`, `change_percent`, a time's `low_percent` and `high_percent`, and `verdict`.
void write_change(json::Writer& out, const Change& change);

void write_thresholds(json::Writer& out, Thresholds thresholds);

}  // namespace redoubt::report
