#include "cli/balance/sweep.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "cli/arguments.hpp"
#include "core/io/text.hpp"

namespace redoubt::cli {
namespace {

constexpr std::size_t kMostAxes = 2;
constexpr std::size_t kMostPoints = 1000;

Diagnostic too_many_points() {
    return usage_error(fmt::format("a sweep has at most {} points; take larger steps", kMostPoints));
}

Result<std::vector<double>> parse_numbers(std::string_view text, char separator) {
    std::vector<double> numbers;
    for (const std::string_view part : split(text, separator)) {
        const std::optional<double> number = parse_number(trim(part));
        if (!number) return usage_error(fmt::format("expected a number, not {}", quote(part)));
        numbers.push_back(*number);
    }
    return numbers;
}

Result<std::vector<double>> count_up(double from, double to, double step) {
    if (step <= 0 || to < from)
        return usage_error("FROM:TO:STEP counts up, so TO is at least FROM and STEP above 0");
    // 0.1:0.3:0.1 must end on 0.3, whichever way the sum rounds.
    const double steps = std::floor((to - from) / step + 1e-9);
    if (steps >= kMostPoints) return too_many_points();
    std::vector<double> values;
    for (int i = 0; i <= static_cast<int>(steps); ++i)
        values.push_back(parse_number(fmt::format("{:.12g}", from + step * i)).value_or(from));
    return values;
}

}  // namespace

Result<SweepAxis> parse_sweep_axis(std::string_view text) {
    const Diagnostic malformed = usage_error(fmt::format(
        "expected KEY=FROM:TO:STEP or KEY=A,B,C, as in enemy.goblin.hp=200:800:50, not {}", quote(text)));
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) return malformed;
    SweepAxis axis{std::string(trim(text.substr(0, equals))), {}};
    const std::string_view values = text.substr(equals + 1);
    if (values.find(':') == std::string_view::npos) {
        REDOUBT_TRY_ASSIGN(axis.values, parse_numbers(values, ','));
        std::ranges::sort(axis.values);
        axis.values.erase(std::ranges::unique(axis.values).begin(), axis.values.end());
        return axis;
    }
    REDOUBT_TRY_ASSIGN(const std::vector<double> range, parse_numbers(values, ':'));
    if (range.size() != 3) return malformed;
    REDOUBT_TRY_ASSIGN(axis.values, count_up(range[0], range[1], range[2]));
    return axis;
}

Result<Sweep> Sweep::over(const Game& game, std::vector<SweepAxis> axes) {
    if (axes.size() > kMostAxes) return usage_error("a sweep goes over one or two keys");
    Sweep sweep;
    sweep.axes_ = std::move(axes);
    if (sweep.points() > kMostPoints) return too_many_points();
    for (std::size_t point = 0; point < sweep.points(); ++point) {
        REDOUBT_TRY_ASSIGN(const Game changed, sweep.game_at(game, point));
        // A key has many spellings. Two settings touch the same value if their order matters.
        Overrides reversed = sweep.overrides_at(point);
        std::ranges::reverse(reversed.settings);
        if (reversed.settings.size() > 1 && patch_game(game, reversed).game != changed)
            return usage_error(fmt::format("{} is swept twice", quote(sweep.axes_.back().key)));
    }
    return sweep;
}

std::size_t Sweep::points() const {
    std::size_t count = axes_.empty() ? 0 : 1;
    for (const SweepAxis& axis : axes_) count *= axis.values.size();
    return count;
}

std::vector<double> Sweep::values_at(std::size_t point) const {
    std::vector<double> values(axes_.size());
    for (std::size_t i = axes_.size(); i-- > 0; point /= axes_[i].values.size())
        values[i] = axes_[i].values[point % axes_[i].values.size()];
    return values;
}

Overrides Sweep::overrides_at(std::size_t point) const {
    Overrides overrides;
    for (const double value : values_at(point))
        overrides.settings.push_back(fmt::format("{}={}", axes_[overrides.settings.size()].key, value));
    return overrides;
}

Result<Game> Sweep::game_at(const Game& game, std::size_t point) const {
    LoadedGame patched = patch_game(game, overrides_at(point));
    if (patched.game) return *std::move(patched.game);
    Diagnostic error = *std::ranges::find(patched.diagnostics, Severity::error, &Diagnostic::severity);
    error.where = {};
    return error;
}

}  // namespace redoubt::cli
