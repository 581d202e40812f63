#include "report/gate/rule.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "report/gate/timing.hpp"

namespace redoubt::report {
namespace {

Change exact_change(const Figure& before, const Figure& after, double percent) {
    Change change{&before, &after, Finding::same};
    if (before.value > 0) change.ratio = after.value / before.value;
    if (before.value == after.value) change.ratio = 1;
    const double difference = std::abs(after.value - before.value);
    if (difference > before.grain && difference * 100 > before.value * percent)
        change.finding = after.value > before.value ? Finding::worse : Finding::better;
    return change;
}

/// What rose from nothing, such as a leak, comes first. Then the parts come before their total, since they
/// say where to look.
auto place_of(const Change& change) {
    const Figure& figure = change.figure();
    const bool is_quiet = change.finding >= Finding::same;
    const double moved = change.before != nullptr && change.ratio && !is_quiet
                             ? std::abs(*change.ratio - 1) * change.before->value
                             : figure.value;
    const bool is_from_nothing = change.finding == Finding::worse && !change.ratio;
    return std::tuple(change.finding, !is_from_nothing, (figure.kind == kTotal) != is_quiet, figure.unit,
                      -moved, std::string_view(figure.name));
}

/// A time gets two decimals, and the smallest change of an exact figure must still show.
double percent_of(double ratio, const Figure& figure) {
    const double scale = figure.is_time() ? 1e2 : 1e10;
    return std::round((ratio - 1) * 100 * scale) / scale + 0.0;
}

}  // namespace

std::string_view name_of(Finding finding) {
    constexpr std::array<std::string_view, 7> kNames{"worse", "too_noisy", "better",   "new",
                                                     "gone",  "same",      "too_small"};
    return kNames[static_cast<std::size_t>(finding)];
}

Change change_in(std::span<const Round> rounds, const Figure& figure, Pairing pairing,
                 Thresholds thresholds) {
    std::vector<Round> complete;
    std::ranges::copy_if(rounds, std::back_inserter(complete), [&](Round round) {
        return round.before->find(figure) != nullptr && round.after->find(figure) != nullptr;
    });
    if (complete.empty()) return {nullptr, &figure, Finding::added};
    if (figure.is_time()) return time_change(complete, figure, pairing, thresholds.time_percent);
    return exact_change(*complete.front().before->find(figure), figure, thresholds.exact_percent);
}

std::vector<Change> changes_in(std::span<const Round> rounds, Pairing pairing, Thresholds thresholds) {
    REDOUBT_ASSERT(!rounds.empty());
    const auto [before, after] = rounds.front();
    std::vector<Change> changes;
    changes.reserve(after->figures.size());
    for (const Figure& figure : after->figures)
        changes.push_back(change_in(rounds, figure, pairing, thresholds));
    for (const Figure& figure : before->figures) {
        if (after->find(figure) == nullptr) changes.push_back({&figure, nullptr, Finding::gone});
    }
    std::ranges::sort(changes, {}, place_of);
    return changes;
}

void write_change(json::Writer& out, const Change& change) {
    const Figure& figure = change.figure();
    change.before != nullptr ? out.member("before", change.before->value) : out.key("before").null();
    change.after != nullptr ? out.member("after", change.after->value) : out.key("after").null();
    out.key("change_percent");
    change.ratio ? out.value(percent_of(*change.ratio, figure)) : out.null();
    if (change.ratio && figure.is_time()) {
        out.member("low_percent", percent_of(change.low, figure));
        out.member("high_percent", percent_of(change.high, figure));
    }
    out.member("verdict", name_of(change.finding));
}

void write_thresholds(json::Writer& out, Thresholds thresholds) {
    out.key("thresholds").object([&] {
        out.member("time_percent", thresholds.time_percent);
        out.member("exact_percent", thresholds.exact_percent);
    });
}

}  // namespace redoubt::report
