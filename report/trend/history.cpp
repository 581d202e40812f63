#include "report/trend/history.hpp"

#include <algorithm>
#include <array>

namespace redoubt::report {
namespace {

/// A change of a time must show in this many results, so that a spike is not taken for one.
constexpr std::size_t kReach = 3;

bool has_moved(Finding finding) { return finding == Finding::worse || finding == Finding::better; }

/// A part of a series over which the figure went one way.
struct Stretch {
    std::size_t from;
    std::size_t to;
    Finding direction;
    bool is_step;
};

/// Compares one figure between places of a series.
struct FigureSeries {
    std::span<const Observation> series;
    const Figure& figure;
    Thresholds thresholds;

    /// A place past the end stands for the last.
    Round round(std::size_t from, std::size_t to) const {
        return {series[from].reading, series[std::min(to, series.size() - 1)].reading};
    }

    Change change(std::span<const Round> rounds) const {
        return change_in(rounds, *rounds.front().after->find(figure), Pairing::baseline, thresholds);
    }
    Change change(std::size_t from, std::size_t to) const { return change(std::array{round(from, to)}); }

    Movement movement(std::size_t from, std::size_t to) const {
        return {series[from].point, series[to].point, change(from, to)};
    }

    /// A time has stepped only if pairs of results further out to both sides agree.
    std::optional<Stretch> step_to(std::size_t at) const {
        const Finding direction = change(at - 1, at).finding;
        if (!has_moved(direction)) return std::nullopt;
        std::array<Round, kReach> rounds{};
        for (std::size_t i = 0; i < kReach; ++i) rounds[i] = round(at - std::min(i + 1, at), at + i);
        if (figure.is_time() && change(rounds).finding != direction) return std::nullopt;
        return Stretch{at - 1, at, direction, true};
    }

    /// Whether the figure has left the level that it had at `level`, however gradually.
    std::optional<Stretch> drift_to(std::size_t at, std::size_t level) const {
        const Finding direction = change(level, at).finding;
        if (!has_moved(direction)) return std::nullopt;
        for (std::size_t i = 1; i < kReach && figure.is_time(); ++i) {
            if (change(level, at + i).finding != direction) return std::nullopt;
        }
        // It began at the last result that had not gone that way at all.
        const auto has_begun = [&](std::size_t place) {
            const double ratio = change(level, place).ratio.value_or(1);
            return direction == Finding::worse ? ratio > 1 : ratio < 1;
        };
        std::size_t from = at - 1;
        while (from > level && has_begun(from)) --from;
        return Stretch{from, at, direction, false};
    }
};

}  // namespace

History history_of(std::span<const Observation> series, const Figure& figure, Thresholds thresholds) {
    if (series.size() < 2) return {};
    const FigureSeries values{series, figure, thresholds};
    History history{.overall = values.movement(0, series.size() - 1)};

    // Stretches that go on the same way are joined. Whatever is then more than one step is a drift.
    std::vector<Stretch> stretches;
    for (std::size_t at = 1; at < series.size(); ++at) {
        Stretch* const last = stretches.empty() ? nullptr : &stretches.back();
        std::optional<Stretch> next = values.step_to(at);
        if (next) history.steps.push_back(values.movement(at - 1, at));
        if (!next) next = values.drift_to(at, last ? last->to : 0);
        if (!next) continue;
        if (last && last->to == next->from && last->direction == next->direction)
            *last = {last->from, at, last->direction, false};
        else
            stretches.push_back(*next);
    }
    for (const Stretch& stretch : stretches) {
        const Movement whole = values.movement(stretch.from, stretch.to);
        if (!stretch.is_step && has_moved(whole.change.finding)) history.drifts.push_back(whole);
    }
    return history;
}

}  // namespace redoubt::report
